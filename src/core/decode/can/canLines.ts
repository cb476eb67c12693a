import { CR, LF } from '../../bytes';
import type { Arrival } from '../decoder';
import { BELL } from './slcan';

/** More than the longest frame takes: 64 bytes on screen, with their ASCII. */
export const LONGEST_LINE = 512;

export const endsLine = (byte: number): boolean => byte <= CR && (byte === CR || byte === LF || byte === BELL);

/** The line is [start, end) of the bytes, without its end, and begins at `position` in the stream. */
export type LineSink = (bytes: Uint8Array, start: number, end: number, position: number, arrivalS: number) => void;

/** Splits a stream at CR, LF and the bell, which is a line of its own. Only a line that two reads share is copied. */
export class CanLines {
  private readonly held = new Uint8Array(LONGEST_LINE);
  /** It may be more than is held. */
  private heldLength = 0;
  private heldPosition = 0;
  private latestS = 0;
  private isDamaged = false;

  /** `cut` gets the beginning of a line that is too long, or lost some bytes. */
  constructor(
    private readonly whole: LineSink,
    private readonly cut: LineSink,
  ) {}

  push({ bytes, offset, fromS, toS }: Arrival): void {
    const secondsPerByte = (toS - fromS) / bytes.length;
    let start = 0;
    for (let at = 0; at < bytes.length; at++) {
      if (!endsLine(bytes[at]!)) continue;
      const arrivalS = fromS + (at + 1) * secondsPerByte;
      if (this.heldLength > 0 || this.isDamaged || at - start > LONGEST_LINE) {
        this.hold(bytes, start, at, offset);
        this.release(arrivalS);
      } else if (at > start) this.whole(bytes, start, at, offset + start, arrivalS);
      if (bytes[at] === BELL) this.whole(bytes, at, at + 1, offset + at, arrivalS);
      start = at + 1;
    }
    this.hold(bytes, start, bytes.length, offset);
    this.latestS = toS;
  }

  /** Bytes were lost here, so the line around this place cannot be trusted. */
  damage(): void {
    this.isDamaged = true;
  }

  /** A file's last line needs no line end. On a port, such a line was cut off. */
  end(isFile: boolean): void {
    this.isDamaged ||= !isFile;
    this.release(this.latestS);
  }

  private hold(bytes: Uint8Array, start: number, end: number, offset: number): void {
    const { held, heldLength } = this;
    if (heldLength === 0) this.heldPosition = offset + start;
    for (let at = start, to = heldLength; at < end && to < LONGEST_LINE;) held[to++] = bytes[at++]!;
    this.heldLength += end - start;
  }

  private release(arrivalS: number): void {
    const { held, heldLength, heldPosition } = this;
    const sink = this.isDamaged || heldLength > LONGEST_LINE ? this.cut : this.whole;
    this.heldLength = 0;
    this.isDamaged = false;
    if (heldLength > 0) sink(held, 0, Math.min(heldLength, LONGEST_LINE), heldPosition, arrivalS);
  }
}
