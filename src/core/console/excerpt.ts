import { beginningOf, fitting, jsonLength } from '../attachments/fitting';
import { LIMITS } from '../limits';
import { masked } from '../secrets/masking';
import { matcherOf } from '../terminal/matcher';
import { grouped } from '../text';
import type { Excerpt, Excerpting } from './api';

/** What the rest of a result's JSON may take. */
const FRAME_CHARACTERS = 600;
const HEADING_ROWS = 200;

/** Masks come first, so that a search cannot guess at a secret. */
export const shownLines = (lines: string[], { isMasked }: Excerpting): string[] =>
  isMasked && lines.length > 0 ? masked(lines.join('\n')).split('\n') : lines;

export function testOf(pattern: string): (line: string) => boolean {
  const matcher = matcherOf({ query: pattern, kind: 'regex', matchCase: false });
  return (line) => matcher.test(line);
}

/** The tail of some lines, those from a line on, or those that match, as many as fit. */
export function excerptOf(all: string[], excerpting: Excerpting, fromLine?: number): Excerpt {
  const { find, context, characters } = excerpting;
  const lines = shownLines(all, excerpting);
  const room = Math.max(200, Math.min(LIMITS.consoleResultCharacters, characters - FRAME_CHARACTERS));
  const fit = (rows: string[]): string[] =>
    fitting(
      rows.map((row) => beginningOf(row, room - 4)),
      room,
    );
  const first = (fromLine ?? 1) - 1;

  if (find === undefined && fromLine === undefined) {
    const tail = fit(
      lines
        .slice(-room)
        .map((line) => (jsonLength(line) > room ? line.slice(-room / 2) : line))
        .toReversed(),
    ).toReversed();
    const output = tail.join('\n');
    const isWhole = tail.length === lines.length && tail[0] === lines[0];
    const cut = `Only the last ${grouped(tail.length)} lines fit. console.search has all of a command's output, without sending again.`;
    return { output, lines: lines.length, ...(!isWhole && { cut }) };
  }

  const test = find === undefined ? () => true : testOf(find);
  const hits = [...lines.keys()].filter((row) => row >= first && test(lines[row]!));
  const around = (hit: number): number[] =>
    find === undefined
      ? [hit]
      : [headingOf(lines, hit), ...Array.from({ length: 2 * context + 1 }, (_, i) => hit - context + i)];
  const rows = [...new Set(hits.slice(0, room).flatMap(around))]
    .filter((row) => row in lines)
    .toSorted((a, b) => a - b);
  const kept = fit(rows.map((row) => `${row + 1}\t${lines[row]}`));
  return {
    output: kept.join('\n'),
    lines: lines.length,
    ...(find !== undefined && { matches: hits.length }),
    ...(kept.length < rows.length && {
      cut: `There is more. Go on with console.search from line ${rows[kept.length]! + 1}.`,
    }),
  };
}

/** An indented line belongs to the last one that was not, as a counter does to its port. */
function headingOf(lines: string[], row: number): number {
  for (let above = row; above >= Math.max(0, row - HEADING_ROWS); above--) if (/^\S/.test(lines[above]!)) return above;
  return row;
}
