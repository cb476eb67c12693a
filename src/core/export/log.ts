import { CR, LF } from '../bytes';
import { LIMITS } from '../limits';
import { bytesOf } from '../text';
import { ByteSink, putAscii } from './byteSink';
import { DateWriter, MOST_DATE_BYTES } from './dates';
import { appendEscaped } from './logText';
import { putDigits, putNumber } from './numbers';
import type { Origin } from './table';

type Mark = '\tRX\t' | '\tTX\t' | '\t--\t';

/** So that rounding cannot cut off the line whose time was asked for. */
const SLACK_S = 1e-9;

/** Writes a line for each line received or sent, and each event: the time, a tab, RX, TX or --, a tab, the text. */
export class LogWriter {
  readonly #sink = new ByteSink();
  readonly #dates: DateWriter | undefined;
  readonly #fromS: number;
  readonly #received = new Lines((...line) => this.#write('\tRX\t', ...line));
  readonly #sent = new Lines((...line) => this.#write('\tTX\t', ...line));

  /** Lines that ended before `fromS` are left out. */
  constructor(origin: Origin | undefined, fromS = -Infinity) {
    this.#fromS = fromS - SLACK_S;
    this.#dates = origin && new DateWriter(origin, 3);
  }

  /** Bytes that arrived evenly, the last of them at `toS`. A line has the time of the byte that ends it. */
  received(bytes: Uint8Array, fromS: number, toS: number): void {
    this.#received.push(bytes, fromS, toS);
  }

  /** A write is logged at once, even without a line ending, so that it comes before its answer. */
  sent(bytes: Uint8Array, timeS: number): void {
    this.#sent.push(bytes, timeS, timeS);
    this.#sent.flush();
  }

  event(text: string, timeS: number): void {
    const bytes = bytesOf(text);
    this.#write('\t--\t', bytes, 0, bytes.length, timeS);
  }

  /** The lines that are ready. */
  take(): Uint8Array<ArrayBuffer> {
    return this.#sink.take();
  }

  /** The rest, with any unfinished line. */
  finish(): Uint8Array<ArrayBuffer> {
    this.#received.flush();
    return this.take();
  }

  #write(mark: Mark, text: Uint8Array, start: number, end: number, timeS: number): void {
    if (timeS < this.#fromS) return;
    const sink = this.#sink;
    sink.reserve(MOST_DATE_BYTES + mark.length);
    const at = this.#dates?.put(sink.bytes, sink.length, timeS) ?? putSeconds(sink.bytes, sink.length, timeS);
    sink.length = putAscii(sink.bytes, at, mark);
    appendEscaped(sink, text, start, end);
    sink.appendAscii('\n');
  }
}

function putSeconds(bytes: Uint8Array, at: number, timeS: number): number {
  const ms = Math.round(Math.abs(timeS) * 1000);
  if (timeS < 0 && ms > 0) at = putAscii(bytes, at, '-');
  const wholeS = Math.floor(ms / 1000);
  at = putAscii(bytes, putNumber(bytes, at, wholeS), '.');
  return putDigits(bytes, at, ms - wholeS * 1000, 3);
}

type OnLine = (text: Uint8Array, start: number, end: number, timeS: number) => void;

/** Splits one direction of a link into lines, cutting any that is longer than the limit. */
class Lines {
  readonly #onLine: OnLine;
  readonly #unfinished = new ByteSink();
  #unfinishedS = 0;
  #isAfterCr = false;

  constructor(onLine: OnLine) {
    this.#onLine = onLine;
  }

  push(bytes: Uint8Array, fromS: number, toS: number): void {
    const timeOf = (count: number): number => fromS + ((toS - fromS) * count) / bytes.length;
    for (let start = 0; start < bytes.length;) {
      if (this.#isAfterCr) {
        this.#isAfterCr = false;
        if (bytes[start] === LF) start++;
        continue;
      }
      const limit = Math.min(bytes.length, start + LIMITS.lineBytes - this.#unfinished.length);
      let end = start;
      while (end < limit && bytes[end] !== LF && bytes[end] !== CR) end++;
      if (end === bytes.length) {
        this.#unfinished.append(bytes.subarray(start));
        this.#unfinishedS = toS;
        return;
      }
      this.#isAfterCr = bytes[end] === CR;
      const next = this.#isAfterCr || bytes[end] === LF ? end + 1 : end;
      if (this.#unfinished.length === 0) {
        this.#onLine(bytes, start, end, timeOf(next));
      } else {
        this.#unfinished.append(bytes.subarray(start, end));
        this.#unfinishedS = timeOf(next);
        this.flush();
      }
      start = next;
    }
  }

  flush(): void {
    const { bytes, length } = this.#unfinished;
    if (length > 0) this.#onLine(bytes, 0, length, this.#unfinishedS);
    this.#unfinished.length = 0;
  }
}
