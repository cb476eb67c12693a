// A file is masked whole, before it is paged or searched. A page could begin within a key, and a search could spell one out.
import { findSecrets } from '../secrets/findSecrets';
import { bytesOf, textOf } from '../text';

export const MASK = '[masked]';

/** The text in pieces, of which every second one is a secret. */
export function splitAtSecrets(text: string): string[] {
  const bytes = bytesOf(text);
  const cuts = [0, ...findSecrets(text).flatMap(({ start, end }) => [start, end])];
  return cuts.map((cut, i) => textOf(bytes.subarray(cut, cuts[i + 1])));
}

/** Every line keeps its number. */
export const masked = (text: string): string =>
  splitAtSecrets(text)
    .map((piece, i) => (i % 2 === 0 ? piece : MASK + piece.replace(/[^\n]+/g, '')))
    .join('');
