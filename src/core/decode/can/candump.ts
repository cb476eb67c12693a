// The lines of can-utils' candump:
//   (1502984866.421964) can0 123#1122          with -l or -L; 123#R is remote, and 123##1 begins CAN FD
//   (000.000120)  can0  RX - -  123  [2] 11 22 on screen, where -t adds the time and -x the direction
import { LARGEST_EXTENDED_ID, LARGEST_STANDARD_ID } from '../../can/dbc';
import { CLASSIC_LENGTH } from '../../can/slcanCommands';
import { indexIn, TAB, twoDigitsAt } from '../protocols/ascii';
import { isDigit, POINT, POWERS_OF_TEN, ZERO } from '../text/numberBytes';
import type { CanFrame } from './canFrame';
import { afterHex, hexAt } from './canFrame';

export const [SPACE, HASH, OPEN_ROUND, OPEN_SQUARE] = [0x20, 0x23, 0x28, 0x5b];
const [CLOSE_ROUND, DASH, CAPITAL_X, UNDERSCORE, SMALL_R, OPEN_CURLY] = [0x29, 0x2d, 0x58, 0x5f, 0x72, 0x7b];
const ERROR_FLAG = 0x20_00_00_00;
const LONGEST_BUS_NAME = 32;
/** The year 10,000. A later stamp is damaged. */
const LATEST_S = 2.5e11;
const CALENDAR_LENGTH = '2017-08-17 15:47:46'.length;

const isBlank = (byte: number | undefined): boolean => byte === SPACE || byte === TAB;

function afterBlanks(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && isBlank(bytes[at])) at++;
  return at;
}

function afterWord(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && !isBlank(bytes[at])) at++;
  return at;
}

/** What stands between the brackets. */
function readStamp(bytes: Uint8Array, start: number, end: number, frame: CanFrame): boolean {
  let at = start;
  let whole = 0;
  if (bytes[start + 4] === DASH) {
    const two = (offset: number): number => twoDigitsAt(bytes, start + offset);
    whole = Date.UTC(100 * two(0) + two(2), two(5) - 1, two(8), two(11), two(14), two(17)) / 1000;
    at += CALENDAR_LENGTH;
  } else for (; at < end && isDigit(bytes[at]!); at++) whole = whole * 10 + (bytes[at]! - ZERO);
  const places = end - at - 1;
  if (bytes[at] !== POINT || places < 1 || places > 9 || !(whole < LATEST_S)) return false;
  let fraction = 0;
  for (at++; at < end && isDigit(bytes[at]!); at++) fraction = fraction * 10 + (bytes[at]! - ZERO);
  frame.stamp = bytes[start + 4] === DASH ? 'calendar' : 'seconds';
  frame.whole = whole;
  frame.nanos = fraction * POWERS_OF_TEN[9 - places]!;
  return at === end;
}

/** After the first #. A length code above 8 follows the data as _C, and a direction as a word of its own. */
function readLogged(bytes: Uint8Array, start: number, end: number, frame: CanFrame): boolean {
  const isFd = start < end && bytes[start] === HASH;
  if (start < end && (bytes[start]! | 0x20) === SMALL_R) {
    frame.kind = 'remote';
    return frame.readData(bytes, start, 2);
  }
  const dataStart = isFd ? start + 2 : start;
  const dataEnd = afterHex(bytes, isFd ? start + 1 : start, end);
  const digits = dataEnd - dataStart;
  if (digits % 2 !== 0 || digits > 2 * (isFd ? frame.data.length : CLASSIC_LENGTH)) return false;
  if (dataEnd < end && !isBlank(bytes[dataEnd]) && bytes[dataEnd] !== UNDERSCORE) return false;
  frame.length = digits / 2;
  return frame.readData(bytes, dataStart, 2);
}

/** From the bracket on. The data may be followed by its ASCII, or by ERRORFRAME. */
function readShown(bytes: Uint8Array, start: number, end: number, frame: CanFrame): boolean {
  const isRawCode = bytes[start] === OPEN_CURLY;
  if (start >= end || (bytes[start] !== OPEN_SQUARE && !isRawCode)) return false;
  const close = indexIn(bytes, bytes[start]! + 2, start, end);
  const digits = close - start - 1;
  const stated = digits === 2 ? twoDigitsAt(bytes, start + 1) : hexAt(bytes, start + 1, start + 2);
  const length = isRawCode ? Math.min(stated, CLASSIC_LENGTH) : stated;
  if (close === end || digits > 2 || !(length >= 0 && length <= frame.data.length)) return false;
  const dataStart = afterBlanks(bytes, close + 1, end);
  if (dataStart < end && bytes[dataStart] === SMALL_R) frame.kind = 'remote';
  else frame.length = length;
  const dataEnd = dataStart + 3 * frame.length - 1;
  if (frame.length > 0 && (dataEnd > end || (dataEnd < end && !isBlank(bytes[dataEnd])))) return false;
  for (let at = dataStart + 2; at < dataEnd; at += 3) if (bytes[at] !== SPACE) return false;
  return frame.readData(bytes, dataStart, 3);
}

/** The line is [start, end), without its end. */
export function parseCandump(bytes: Uint8Array, start: number, end: number, frame: CanFrame): boolean {
  let at = afterBlanks(bytes, start, end);
  frame.stamp = 'none';
  if (bytes[at] === OPEN_ROUND) {
    const close = indexIn(bytes, CLOSE_ROUND, at, end);
    if (close === end || !readStamp(bytes, at + 1, close, frame)) return false;
    at = afterBlanks(bytes, close + 1, end);
  }
  frame.busStart = at;
  frame.busEnd = afterWord(bytes, at, end);
  if (frame.busEnd - at > LONGEST_BUS_NAME) return false;
  at = afterBlanks(bytes, frame.busEnd, end);
  // RX or TX, then the two flags of CAN FD.
  if (bytes[at + 1] === CAPITAL_X)
    for (let word = 0; word < 3; word++) at = afterBlanks(bytes, afterWord(bytes, at, end), end);

  const idEnd = afterHex(bytes, at, end);
  frame.isExtended = idEnd - at === 8;
  if (idEnd === end || (!frame.isExtended && idEnd - at !== 3)) return false;
  const id = hexAt(bytes, at, idEnd);
  if (id > (frame.isExtended ? ERROR_FLAG | LARGEST_EXTENDED_ID : LARGEST_STANDARD_ID)) return false;
  frame.id = id & LARGEST_EXTENDED_ID;
  frame.idStart = at;
  frame.kind = id >= ERROR_FLAG ? 'error' : 'data';
  frame.length = 0;
  return bytes[idEnd] === HASH
    ? readLogged(bytes, idEnd + 1, end, frame)
    : readShown(bytes, afterBlanks(bytes, idEnd, end), end, frame);
}
