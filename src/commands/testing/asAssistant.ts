/** Runs commands as an assistant whose user agrees to everything, unless `caller` says otherwise. */
export const asAssistant =
  ({ registry }, caller = {}) =>
  (name, args = {}) =>
    registry.run(name, args, {
      turn: 'turn',
      attachments: [],
      resultCharacters: 12_000,
      permissions: () => ({ deviceControl: false }),
      consent: async () => true,
      approve: async () => true,
      ...caller,
    });
