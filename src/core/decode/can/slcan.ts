// An adapter's lines: a letter, the id, a length code, the data, and perhaps four digits of milliseconds.
import { LARGEST_EXTENDED_ID, LARGEST_STANDARD_ID } from '../../can/dbc';
import { CLASSIC_LENGTH, FD_LENGTHS } from '../../can/slcanCommands';
import { isCapital } from '../protocols/ascii';
import type { CanFrame } from './canFrame';
import { hexAt } from './canFrame';

export const BELL = 0x07;
const [T, R, D, B] = [0x74, 0x72, 0x64, 0x62];
export const FRAME_LETTERS = [T, R, D, B].flatMap((letter) => [letter, letter & ~0x20]);
const STAMP_DIGITS = 4;

/** The line is [start, end), without its end. */
export function parseSlcan(bytes: Uint8Array, start: number, end: number, frame: CanFrame): boolean {
  const letter = bytes[start]! | 0x20;
  const isFd = letter === D || letter === B;
  if (letter !== T && letter !== R && !isFd) return false;
  const isExtended = isCapital(bytes[start]!);
  const codeAt = start + (isExtended ? 9 : 4);
  if (codeAt >= end) return false;
  const id = hexAt(bytes, start + 1, codeAt);
  const code = hexAt(bytes, codeAt, codeAt + 1);
  if (id < 0 || code < 0 || id > (isExtended ? LARGEST_EXTENDED_ID : LARGEST_STANDARD_ID)) return false;
  frame.length = letter === R ? 0 : isFd ? FD_LENGTHS[code]! : Math.min(code, CLASSIC_LENGTH);
  const stampAt = codeAt + 1 + 2 * frame.length;
  if (end !== stampAt && end !== stampAt + STAMP_DIGITS) return false;
  frame.id = id;
  frame.isExtended = isExtended;
  frame.kind = letter === R ? 'remote' : 'data';
  frame.stamp = end === stampAt ? 'none' : 'adapter';
  frame.whole = hexAt(bytes, stampAt, end);
  frame.busStart = frame.busEnd = start;
  frame.idStart = start + 1;
  return frame.whole >= 0 && frame.readData(bytes, codeAt + 1, 2);
}

const STATUS_FLAGS = [
  'receive queue full',
  'transmit queue full',
  'error warning',
  'data overrun',
  '',
  'error passive',
  'arbitration lost',
  'bus error',
];

/** What a line that is no frame means, if an adapter says such things. */
export function adapterReply(line: string): string | undefined {
  if (/^[zZ]$/.test(line)) return 'The adapter took a frame to send.';
  if (/^(?:[Vv][\da-fA-F]{4}|N\w{4})$/.test(line)) return "The adapter's version or serial number.";
  if (!/^F[\da-fA-F]{2}$/.test(line)) return undefined;
  const flags = STATUS_FLAGS.filter((flag, bit) => flag && parseInt(line.slice(1), 16) & (1 << bit));
  return `The adapter's status: ${flags.join(', ') || 'no errors'}.`;
}
