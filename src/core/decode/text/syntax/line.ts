import type { Stamp } from '../../../series/clock';

export type DecimalMark = '.' | ',';

export interface PrintedStamp extends Stamp {
  /** Its seconds are this, plus each part's number times its weight. */
  baseS: number;
  /** Where its changing numbers stand in the line. Nothing, if they do not simply add up. */
  parts: { start: number; end: number; weightS: number }[] | undefined;
}

/** A number or a gap (NaN), and where it stands in the line's text. */
export interface Value {
  value: number;
  unit: string;
  start: number;
  end: number;
}

export interface Field extends Value {
  label: string;
  /** What tells this label from the same one elsewhere: a log tag, or the `Gyro` of `Gyro: x=1`. */
  scope: string;
  /** Set where a line carries several samples, each with a time of its own. */
  stamp?: PrintedStamp;
}

export type Cell = ({ kind: 'number' | 'empty' } & Value) | { kind: 'text'; text: string } | { kind: 'stamp' };

interface DataLine {
  stamp?: PrintedStamp | undefined;
  /** The mark that its numbers use, or nothing if other digits in the same places could read differently. */
  templateMark: DecimalMark | undefined;
  /** Where a log prefix has digits that change from line to line and are not data. */
  counters?: [start: number, end: number][];
}

export interface LabelledLine extends DataLine {
  kind: 'labelled';
  /** `words` has no colon or equals sign, so it is only data if it keeps coming. */
  style: 'pairs' | 'words' | 'json' | 'teleplot';
  fields: Field[];
  /** `A0,A1` could also be this. The lines after it decide. */
  header?: HeaderLine | undefined;
}

export interface RowLine extends DataLine {
  kind: 'row';
  cells: Cell[];
  separator: string;
  endsInSeparator: boolean;
  /** A log tag before the row. */
  scope: string;
}

export interface HeaderLine {
  kind: 'header';
  columns: { name: string; unit: string }[];
  separator: string;
}

/** A name on a line of its own, for the indented lines or bare numbers under it. */
interface HeadingLine {
  kind: 'heading';
  name: string;
}

export interface OtherLine {
  kind: 'blank' | 'noise' | 'text' | 'rejected';
  reason: string;
}

export type ParsedLine = LabelledLine | RowLine | HeaderLine | HeadingLine | OtherLine;

export const other = (kind: OtherLine['kind'], reason: string): OtherLine => ({ kind, reason });

/** Runs a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The position after whatever a sticky pattern matches there. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** Parts of a line are blanked, never removed, so that every value keeps its position. */
export const blanks = (part: string): string => ' '.repeat(part.length);
