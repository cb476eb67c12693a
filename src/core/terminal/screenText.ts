// oxlint-disable no-control-regex -- this file is about control codes
import type { CaptureEvent } from '../capture/format';
import type { RawNote } from '../engine/rawLog';
import { grouped, textOf, visible } from '../text';
import { TRANSFER_EVENTS } from '../transfer/files';
import type { TerminalTail } from './api';
import { CodeFilter } from './codeFilter';
import { SOFT_RESET, startsAfresh } from './lastingCodes';
import { endsLine } from './plainText';

export interface Display {
  /** `lf`: LF begins a new line. `any`: so does CR. `strict`: LF only moves down, as on a VT100. */
  newline: 'lf' | 'any' | 'strict';
  timestamps: boolean;
  localEcho: boolean;
  /** Each line is a broker's message: a topic, a payload and any notes, with tabs between. */
  showsTopics?: boolean;
}

const SOFT_COLOR = '\u001B[0;90m';
const RECORD_COLORS = ['\u001B[34m', '\u001B[39m', '\u001B[90m'];
const QUERIES_AT_ONCE = 4;
const PIECE_BYTES = 4096;
const ONLY_COLORS = /^(?:\x1b\[[\d;:]*m)*[\r\n]*$/;
const SENT_CODE = /\r\n?|\n|\x1b[[O][0-?]*[@-~]|[\0-\x08\x0b-\x1f\x7f-\x9f]/g;

/** Saving the cursor saves the device's colours with it. */
const aside = (text: string): string => `\u001B7${SOFT_COLOR}${text}\u001B8`;

function coloredRecord(line: string): string {
  const fields = line.split('\t').map((field, i) => (RECORD_COLORS[i] ?? '') + field);
  return `${fields.join('\t')}\u001B[39m`;
}

function echoOf(code: string): string {
  if (endsLine(code.charCodeAt(0))) return '\r\n';
  if (code === '\b' || code === '\u007F') return '\b \b';
  return code.length === 1 && code < ' ' ? `^${String.fromCharCode(code.charCodeAt(0) + 0x40)}` : '';
}

/** Turns what a source received, sent and went through into what a terminal emulator is given. */
export class ScreenText {
  private decoder = new TextDecoder();
  private filter = new CodeFilter();
  /** Where the cursor is: on an empty line, at the start of a used one, or further on. */
  private cursor: 'fresh' | 'returned' | 'within' = 'fresh';
  private lastEnd = '';
  private lastError = '';
  private transfer: 'sending' | 'receiving' | undefined;

  constructor(
    private readonly display: Display,
    private readonly clockOf: (atMs: number) => string,
    private offset: number,
  ) {}

  /** Status queries are left out unless the bytes are live. */
  of(tail: TerminalTail, isLive: boolean): string {
    return [...this.piecesOf(tail, isLive)].join('');
  }

  /** The same a line or less at a time, so that the reader can pause between them. */
  *piecesOf(tail: TerminalTail, isLive: boolean): Generator<string> {
    const { bytes, notes } = tail;
    let at = 0;
    if (tail.offset > this.offset) yield this.skipped(tail);
    this.filter.queriesAllowed = isLive && tail.offset === this.offset ? QUERIES_AT_ONCE : 0;
    for (const note of notes) {
      const end = Math.max(at, note.offset - tail.offset);
      yield* this.received(tail, at, (at = end));
      yield this.noted(note, tail);
    }
    yield* this.received(tail, at, bytes.length);
    this.offset = tail.next.offset;
  }

  get isFullScreen(): boolean {
    return this.filter.isFullScreen;
  }

  private skipped({ offset, skippedCodes }: TerminalTail): string {
    this.decoder = new TextDecoder();
    this.transfer = undefined;
    const codes = this.filter.skip(skippedCodes);
    if (this.isFullScreen) return codes;
    const text = `── skipped ${grouped(offset - this.offset)} bytes here; search covers them ──`;
    // The erasing is for a screen so narrow that the text wraps.
    return `${codes}${this.freshLine()}${aside(text)}\r\n\u001B[K`;
  }

  private *received(tail: TerminalTail, from: number, to: number): Generator<string> {
    if (this.transfer === 'receiving') return;
    for (let start = from, end = from; start < to; start = end) {
      const limit = Math.min(to, start + PIECE_BYTES);
      while (end < limit && !endsLine(tail.bytes[end++]));
      const line = this.filter.push(this.decoder.decode(tail.bytes.subarray(start, end), { stream: true }));
      yield this.placed(line, tail, tail.timesS.get(start));
    }
  }

  /** `line` has at most one line end, as its last character. */
  private placed(line: string, { originMs }: TerminalTail, timeS: number | undefined): string {
    if (this.filter.isFullScreen) return line;
    const end = endsLine(line.charCodeAt(line.length - 1)) ? line.at(-1)! : '';
    let text = end ? line.slice(0, -1) : line;
    if (!ONLY_COLORS.test(text)) {
      if (this.cursor === 'fresh' && this.display.showsTopics) text = coloredRecord(text);
      if (this.cursor !== 'within' && this.display.timestamps && originMs !== undefined && timeS !== undefined)
        text = this.stamp(originMs + 1000 * timeS) + text;
      this.cursor = 'within';
      this.lastEnd = '';
    }
    return end ? text + this.lineEnd(end) : text;
  }

  private lineEnd(end: string): string {
    const { newline } = this.display;
    const isSecondHalf = newline === 'any' && this.lastEnd !== '' && this.lastEnd !== end;
    this.lastEnd = isSecondHalf ? '' : end;
    if (isSecondHalf) return '';
    if (end === '\r' && newline !== 'any') {
      if (this.cursor === 'within') this.cursor = 'returned';
      return end;
    }
    if (newline === 'strict' && this.cursor === 'within') return end;
    this.cursor = 'fresh';
    return '\r\n';
  }

  private stamp(atMs: number): string {
    const clock = this.clockOf(atMs);
    return `${aside(`${clock} `)}\u001B[${clock.length + 1}C`;
  }

  private noted(note: RawNote, tail: TerminalTail): string {
    if ('event' in note) return this.happened(note.event, note.offset, (tail.originMs ?? 0) + 1000 * note.timeS);
    if (!this.display.localEcho || this.transfer) return '';
    const lines = textOf(note.sent)
      .replace(SENT_CODE, echoOf)
      .split(/(?<=[\r\n])/);
    return lines.map((line) => this.placed(line, tail, note.timeS)).join('');
  }

  private happened({ kind, text }: CaptureEvent, offset: number, atMs: number): string {
    if (kind === 'withheld' || kind === 'marker' || (kind === 'connect' && offset === 0)) return '';
    // A wrong baud rate gives thousands of errors a second.
    if (kind === 'error' && text === this.lastError) return '';
    this.lastError = kind === 'error' ? text : '';
    if (text === TRANSFER_EVENTS.sending) this.transfer = 'sending';
    if (text === TRANSFER_EVENTS.receiving) this.transfer = 'receiving';
    if (text === TRANSFER_EVENTS.ended || kind === 'connect') this.transfer = undefined;
    const reset = startsAfresh(kind) ? this.restart() : '';
    return this.filter.isFullScreen ? '' : reset + this.notice(`${visible(text)} · ${this.clockOf(atMs)}`);
  }

  /** Returns the codes that take the emulator out of every mode. */
  restart(): string {
    this.decoder = new TextDecoder();
    this.filter = new CodeFilter();
    return SOFT_RESET;
  }

  private notice(text: string): string {
    return `${this.freshLine()}${SOFT_COLOR}── ${text} ──\u001B[0m\r\n`;
  }

  private freshLine(): string {
    const lead = this.cursor === 'fresh' ? '' : '\r\n';
    this.cursor = 'fresh';
    return lead;
  }
}
