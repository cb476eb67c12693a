// Works out a file's new text. A model sees line feeds and masked secrets, and the file keeps what it really has.
import { literally, plainLines } from '../attachments/lines';
import { findSecrets } from '../secrets/findSecrets';
import { MASK } from '../secrets/masking';
import { bytesOf, textOf } from '../text';

const LINE_END = /\r\n|\r|\n/g;

/** With the line ending that `file` uses most. */
function inStyleOf(file: string, text: string): string {
  const counts = new Map([['\n', 0]]);
  for (const [ending] of file.matchAll(LINE_END)) counts.set(ending, (counts.get(ending) ?? 0) + 1);
  const [usual] = [...counts].reduce((most, other) => (other[1] > most[1] ? other : most));
  return plainLines(text).replaceAll('\n', usual);
}

function refuseMask(text: string): void {
  if (text.includes(MASK))
    throw new Error(
      `${MASK} only stands for a secret, and must not be written in its place. Edit the text before or after it.`,
    );
}

export function rewritten(before: string, text: string): string {
  refuseMask(text);
  return (before.startsWith('\uFEFF') ? '\uFEFF' : '') + inStyleOf(before, text);
}

/** The text in pieces, of which every second one is a secret. */
function splitAtSecrets(text: string): string[] {
  const bytes = bytesOf(text);
  const cuts = [0, ...findSecrets(text).flatMap(({ start, end }) => [start, end])];
  return cuts.map((cut, i) => textOf(bytes.subarray(cut, cuts[i + 1])));
}

/** Secrets are never matched, so that an edit can neither change one nor guess at it. */
export function edited(before: string, edit: { old: string; new: string; all: boolean }): string {
  refuseMask(edit.old + edit.new);
  const old = plainLines(edit.old);
  const pattern = new RegExp(literally(old).replaceAll('\n', String.raw`(?:\r\n|\r(?!\n)|(?<!\r)\n)`), 'g');
  const replacement = inStyleOf(before, edit.new);
  let count = 0;
  const replace = (): string => {
    count++;
    return replacement;
  };
  const pieces = splitAtSecrets(before).map((piece, i) =>
    i % 2 === 0 && old ? piece.replace(pattern, replace) : piece,
  );
  if (count === 0)
    throw new Error('old: the file does not have that text. Read it again, and copy it exactly, with its indentation.');
  if (count > 1 && !edit.all)
    throw new Error(`old: that text occurs ${count} times. Include more of the lines around it, or set all.`);
  return pieces.join('');
}
