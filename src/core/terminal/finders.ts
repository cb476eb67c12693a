// Finds hits in one stretch of a capture.
import { hasAt } from '../bytes';
import { hexOf } from '../text';
import type { Hit, Pattern } from './api';
import { matcherOf } from './matcher';
import { endsLine, plainText } from './plainText';
import { parseHexBytes } from './typing';

const SHOWN_CHARACTERS = 400;
const SHOWN_BYTES_AROUND = 8;
/** A line too long for one stretch is searched in pieces that overlap by this much. */
const OVERLAP_BYTES = 1024;

/** Most hits are only counted, so the rest is worked out on demand. `offset` is within the stretch. */
export interface Find {
  offset: number;
  describe(): Pick<Hit, 'text' | 'match'>;
}

export interface Finder {
  /** How much of a stretch to search now if more follows, and how much of that is then done with. */
  cut(bytes: Uint8Array): { searched: number; done: number };
  /** How much of the last stretch could not be part of a hit that bytes yet to come complete or change. */
  settled(bytes: Uint8Array): number;
  find(bytes: Uint8Array): Find[];
}

/** UTF-16 reads well enough as UTF-8 once its zeros are gone with the control codes, and keeps its line ends in place. */
export const decoderFor = (encoding: string | undefined): TextDecoder =>
  new TextDecoder(encoding?.startsWith('utf-16') ? undefined : encoding);

export const finderFor = (pattern: Pattern, encoding: string | undefined): Finder =>
  pattern.kind === 'hex' ? byteFinder(parseHexBytes(pattern.query)) : lineFinder(pattern, decoderFor(encoding));

function byteFinder(wanted: Uint8Array): Finder {
  if (wanted.length === 0) throw new Error('Give the bytes as pairs of hex digits, such as a5 01.');
  const settled = (bytes: Uint8Array): number => Math.max(0, bytes.length - wanted.length + 1);
  // Horspool's table: how far to move on, by the last byte under the pattern.
  const steps = new Uint16Array(256).fill(wanted.length);
  for (const [i, byte] of wanted.subarray(0, -1).entries()) steps[byte] = wanted.length - 1 - i;
  const describe = (bytes: Uint8Array, at: number): ReturnType<Find['describe']> => {
    const from = Math.max(0, at - SHOWN_BYTES_AROUND);
    const text = hexOf(bytes.subarray(from, at + wanted.length + SHOWN_BYTES_AROUND));
    return { text, match: [3 * (at - from), 3 * (at - from + wanted.length) - 1] };
  };
  return {
    cut: (bytes) => ({ searched: bytes.length, done: settled(bytes) }),
    settled,
    find(bytes) {
      const finds: Find[] = [];
      for (let at = 0, last = wanted.length - 1; at + last < bytes.length; at += steps[bytes[at + last]!]!) {
        if (bytes[at + last] !== wanted[last] || !hasAt(bytes, at, wanted)) continue;
        const offset = at;
        finds.push({ offset, describe: () => describe(bytes, offset) });
      }
      return finds;
    },
  };
}

function lineFinder(pattern: Pattern, decoder: TextDecoder): Finder {
  const matcher = matcherOf(pattern);
  const settled = (bytes: Uint8Array): number => bytes.findLastIndex(endsLine) + 1;
  const describe = (line: string): ReturnType<Find['describe']> => {
    const [start, end] = matcher.locate(line);
    const from = end <= SHOWN_CHARACTERS ? 0 : Math.max(0, start - SHOWN_CHARACTERS / 8);
    const text = line.slice(from, from + SHOWN_CHARACTERS);
    return { text, match: [start - from, Math.min(end - from, text.length)] };
  };
  return {
    settled,
    cut(bytes) {
      const end = settled(bytes);
      return end > 0 ? { searched: end, done: end } : { searched: bytes.length, done: bytes.length - OVERLAP_BYTES };
    },
    find(bytes) {
      const text = plainText(decoder.decode(bytes, { stream: false }));
      const offsetOf = lineOffsets(text, bytes);
      const { candidates } = matcher;
      const finds: Find[] = [];
      candidates.lastIndex = 0;
      for (let found; (found = candidates.exec(text));) {
        let [start, end] = [found.index, found.index];
        while (start > 0 && !endsLine(text.charCodeAt(start - 1))) start--;
        while (end < text.length && !endsLine(text.charCodeAt(end))) end++;
        candidates.lastIndex = end + 1;
        const line = text.slice(start, end);
        if (matcher.test(line)) finds.push({ offset: offsetOf(start), describe: () => describe(line) });
      }
      return finds;
    },
  };
}

/** From where a line starts in the text to where it does in the bytes, which have the same line ends. Only forwards. */
function lineOffsets(text: string, bytes: Uint8Array): (start: number) => number {
  if (text.length === bytes.length) return (start) => start;
  let [index, offset] = [0, 0];
  return (start) => {
    for (; index < start; index++) if (endsLine(text.charCodeAt(index))) while (!endsLine(bytes[offset++]));
    return offset;
  };
}
