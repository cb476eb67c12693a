import { messageOf } from './text';

const MOST_LEVELS = 200;
const strictDecoder = new TextDecoder('utf-8', { fatal: true });

/** JSON of any depth can be parsed, but past a few thousand levels it can be neither stored nor written again. */
export const isTooDeep = (json: unknown, levels = MOST_LEVELS): boolean =>
  typeof json === 'object' &&
  json !== null &&
  (levels === 0 || Object.values(json).some((inner) => isTooDeep(inner, levels - 1)));

/** A file in another encoding is refused, since its names would be changed without a word. */
export function parseJsonFile(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(strictDecoder.decode(bytes));
  } catch (cause) {
    const isSyntax = cause instanceof SyntaxError;
    const why = isSyntax
      ? `It is damaged or cut short. ${messageOf(cause)}.`
      : 'It is not UTF-8. Save it again as UTF-8.';
    throw new Error(why, { cause });
  }
}
