import { CR, LF } from '../bytes';
import { ByteSink } from '../export/byteSink';
import { Findings, type Secret } from './findings';
import { TRIGGERED, withByte } from './triggers';

export type { Secret };

/** A longer line is searched in windows, which overlap so that a secret on the edge of one is whole in the next. */
export const WINDOW_BYTES = 32_768;
const OVERLAP_BYTES = 8192;

/** Finds what looks like a secret in one stream of bytes, however it is sliced. */
export class SecretScanner {
  readonly #findings = new Findings();
  /** In the order of the stream, and complete after `finish`. Ranges do not overlap. */
  readonly found: Secret[] = this.#findings.found;

  /** The part of the current line that came in earlier slices. It ends at `#offset`. */
  readonly #held = new ByteSink();
  #offset = 0;
  #recent = 0;
  #triggered = 0;
  /** What the window before triggered, which may lie in the overlap. */
  #triggeredBefore = 0;

  /** `offset` is the position of `bytes` in the stream. A jump in it ends the line. */
  push(bytes: Uint8Array, offset: number): void {
    if (offset !== this.#offset) {
      this.finish();
      this.#findings.jumpTo(offset);
    }
    for (let start = 0; start < bytes.length;) {
      const limit = Math.min(bytes.length, start + WINDOW_BYTES - this.#held.length);
      const end = this.#readLine(bytes, start, limit);
      if (end === limit) {
        this.#held.append(bytes.subarray(start, end));
        if (this.#held.length === WINDOW_BYTES) this.#slideWindow(offset + end);
        start = end;
        continue;
      }
      if (this.#held.length === 0) {
        if (this.#isWanted()) this.#search(bytes.subarray(start, end), offset + end);
      } else {
        this.#held.append(bytes.subarray(start, end));
        this.#searchHeld(offset + end);
      }
      this.#startLine();
      start = end + 1;
    }
    this.#offset = offset + bytes.length;
  }

  finish(): void {
    this.#searchHeld(this.#offset);
    this.#startLine();
  }

  /** Notes the triggers up to the end of the line or `limit`, and returns where it stopped. */
  #readLine(bytes: Uint8Array, start: number, limit: number): number {
    let recent = this.#recent;
    let triggered = this.#triggered;
    let at = start;
    for (; at < limit; at++) {
      const byte = bytes[at]!;
      if (byte <= CR && (byte === LF || byte === CR)) break;
      recent = withByte(recent, byte);
      triggered |= TRIGGERED[recent]!;
    }
    this.#recent = recent;
    this.#triggered = triggered;
    return at;
  }

  #isWanted(): boolean {
    return (this.#triggered | this.#triggeredBefore) !== 0 || this.#findings.wantsEveryLine;
  }

  #search(line: Uint8Array, end: number): void {
    if (line.length > 0) this.#findings.search(line, end - line.length, this.#triggered | this.#triggeredBefore);
  }

  #searchHeld(end: number): void {
    if (this.#isWanted()) this.#search(this.#held.bytes.subarray(0, this.#held.length), end);
  }

  #slideWindow(end: number): void {
    this.#searchHeld(end);
    this.#held.bytes.copyWithin(0, WINDOW_BYTES - OVERLAP_BYTES, WINDOW_BYTES);
    this.#held.length = OVERLAP_BYTES;
    this.#triggeredBefore = this.#triggered;
    this.#triggered = 0;
  }

  #startLine(): void {
    this.#held.length = this.#recent = this.#triggered = this.#triggeredBefore = 0;
  }
}
