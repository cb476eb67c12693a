/** Runs commands as an assistant whose user agrees to everything, unless `caller` says otherwise. */
export const asAssistant =
  ({ registry }, caller = {}) =>
  (name, args = {}) =>
    registry.run(name, args, {
      name: 'Assistant',
      turn: 'turn',
      signal: new AbortController().signal,
      attachments: [],
      resultCharacters: 12_000,
      permissions: () => ({ mode: 'ask', deviceControl: false, rules: [] }),
      consent: async () => true,
      approve: async () => {},
      ...caller,
    });
