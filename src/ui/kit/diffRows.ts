import { diffArrays } from 'diff';
import { countOf, visible } from '../../core/text';

export interface DiffRow {
  kind: 'added' | 'removed' | 'same' | 'skipped';
  /** In the new text, or in the old one if it was removed. */
  line: number | undefined;
  text: string;
}

const CONTEXT_LINES = 3;
/** Comparing takes the square of this. Past it, all the old lines are shown as replaced. */
const MOST_EDITS = 2000;

/** Each with its ending, so that a change of only that still shows. */
const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];

/** Characters that could hide or reorder code are spelled out. */
const shown = (line: string): string =>
  line
    .replace(/^\uFEFF|\r?\n$|\r$/g, '')
    .split('\t')
    .map(visible)
    .join('\t');

export function diffRows(before: string, after: string): DiffRow[] {
  const [old, current] = [linesOf(before), linesOf(after)];
  const changes = diffArrays(old, current, { maxEditLength: MOST_EDITS }) ?? [
    { value: old, added: false, removed: true },
    { value: current, added: true, removed: false },
  ];
  let [oldLine, newLine] = [1, 1];
  return changes.flatMap(({ value, added, removed }, i): DiffRow[] => {
    const kind = added ? 'added' : removed ? 'removed' : 'same';
    const first = removed ? oldLine : newLine;
    if (!added) oldLine += value.length;
    if (!removed) newLine += value.length;
    const rows = (from: number, to: number): DiffRow[] =>
      value.slice(from, to).map((text, offset) => ({ kind, line: first + from + offset, text: shown(text) }));
    const head = i === 0 ? 0 : CONTEXT_LINES;
    const tail = i === changes.length - 1 ? 0 : CONTEXT_LINES;
    const skipped = value.length - head - tail;
    if (kind !== 'same' || skipped < 2) return rows(0, value.length);
    const gap: DiffRow = { kind: 'skipped', line: undefined, text: countOf(skipped, 'unchanged line') };
    return rows(0, head).concat(gap, rows(head + skipped, value.length));
  });
}
