// CAN lines have no checksum, so their exact shape is the proof.
import { HASH, OPEN_SQUARE, parseCandump, SPACE } from '../can/candump';
import { CanFrame } from '../can/canFrame';
import { endsLine, LONGEST_LINE } from '../can/canLines';
import { FRAME_LETTERS, parseSlcan } from '../can/slcan';
import { hexDigit, textAt } from '../protocols/ascii';
import { isDigit } from '../text/numberBytes';
import type { Signature, Verdict } from './signatures';

const config = { kind: 'can' } as const;
/** A date, a bus, the direction and an id. */
const LONGEST_HEAD = 96;
const BOM_BYTES = 3;

/** An adapter answers a frame that it is given with z or Z. */
const isBetweenFrames = (byte: number): boolean => endsLine(byte) || (byte | 0x20) === 0x7a;

/** Past the bytes if the line goes on, and -1 if it is too long. */
function lineEndFrom(bytes: Uint8Array, from: number, isFinal: boolean): number {
  for (let at = from; at < from + LONGEST_LINE; at++) {
    if (at >= bytes.length) return isFinal ? at : Infinity;
    if (endsLine(bytes[at]!)) return at;
  }
  return -1;
}

export function canSignatures(): Signature[] {
  const frame = new CanFrame();
  const lineStartBefore = (bytes: Uint8Array, from: number): number => {
    let at = from;
    while (at > 0 && at > from - LONGEST_HEAD && !endsLine(bytes[at - 1]!)) at--;
    return at === 0 && bytes[0] === 0xef ? BOM_BYTES : at;
  };

  /** Two frames in a row, since a word such as d1230 is one. */
  function slcanLines(bytes: Uint8Array, start: number, isFinal: boolean): Verdict {
    if (start > 0 && !endsLine(bytes[start - 1]!)) return undefined;
    let at = start;
    for (let count = 0; count < 2; count++) {
      for (const limit = at + 8; at < limit && at < bytes.length && isBetweenFrames(bytes[at]!);) at++;
      const end = lineEndFrom(bytes, at, isFinal);
      if (end === Infinity) return 'undecided';
      // Rows such as T1230 and r2000, with no data, are as likely a device's own.
      if (end < 0 || !parseSlcan(bytes, at, end, frame) || (count === 0 && frame.length === 0)) return undefined;
      at = end;
    }
    return { start, end: Math.min(bytes.length, at + 1) };
  }

  function candumpLine(bytes: Uint8Array, at: number, isFinal: boolean): Verdict {
    let idEnd = at;
    while (bytes[idEnd - 1] === SPACE && idEnd > at - LONGEST_HEAD) idEnd--;
    for (let back = 1; back <= 3; back++) if (hexDigit(bytes[idEnd - back] ?? 0) < 0) return undefined;
    const end = lineEndFrom(bytes, at, isFinal);
    if (end === Infinity) return 'undecided';
    const start = lineStartBefore(bytes, at);
    if (end < 0 || !parseCandump(bytes, start, end, frame)) return undefined;
    // "adc 100 [2] 12 34" is no frame.
    const isTelling =
      /can/i.test(textAt(bytes, frame.busStart, frame.busEnd)) || (frame.stamp !== 'none' && bytes[at] === HASH);
    return isTelling ? { start, end: Math.min(bytes.length, end + 1) } : undefined;
  }

  return [
    {
      config,
      triggers: FRAME_LETTERS.filter((letter) => (letter | 0x20) !== 0x72),
      mayFollow: endsLine,
      mayPrecede: isDigit,
      judge: slcanLines,
    },
    { config, triggers: [HASH], mayFollow: (previous) => hexDigit(previous) >= 0, judge: candumpLine },
    {
      config,
      triggers: [OPEN_SQUARE],
      mayFollow: (previous) => previous === SPACE,
      mayPrecede: isDigit,
      judge: candumpLine,
    },
  ];
}
