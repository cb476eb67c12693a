import { isLineEnd } from '../../bytes';
import { LIMITS } from '../../limits';
import type { Arrival, Interruption } from '../../decode/decoder';
import { textOf } from '../../text';
import type { Dialect } from './dialects';

/** The reply's bytes are [start, end) of the stream. */
export type Heard = { start: number; end: number; timeS: number } & (
  { kind: 'answer'; query: string; numbers: number[]; reply: string[] } | { kind: 'echo' | 'probe' | 'late' | 'other' }
);

const ECHOES_KEPT = 16;
const MOST_REPLY_LINES = 256;
const mayEndPrompt = (byte: number): boolean => '#$>]'.includes(String.fromCharCode(byte));

/**
 * Pairs replies with queries by their order alone, so that a capture pairs as it did live. A query counts only if no reply
 * was owed when it was sent. Otherwise the exchange is out of step, until the device has answered the dialect's probe.
 */
export class Exchange {
  /** The query that the next reply belongs to. */
  pending: string | undefined;
  private isProbing = false;
  private outgoing = '';
  private echoes: string[] = [];
  private line: number[] = [];
  private reply: string[] = [];
  private replyStart = 0;
  private isDamaged = false;

  constructor(
    readonly dialect: Dialect,
    private isSettled: boolean,
    private readonly listener: { heard(heard: Heard): void; unanswered?(query: string, timeS: number): void },
  ) {}

  /** The digits of an unfinished line would run into the next reply. */
  get isInStep(): boolean {
    return this.isSettled && !/\d/.test(textOf(Uint8Array.from(this.line)));
  }

  /** For a poll that has reason to think that a reply is on its way. */
  doubt(): void {
    this.isSettled = false;
  }

  sent(bytes: Uint8Array, timeS: number): void {
    const lines = (this.outgoing + textOf(bytes)).split(/[\r\n]/);
    this.outgoing = lines.pop()!.slice(-LIMITS.templateLength);
    for (const line of lines.map((each) => each.trim()).filter(Boolean)) {
      this.echoes = [...this.echoes.filter((each) => each !== line), line].slice(-ECHOES_KEPT);
      if (!this.dialect.isQuery(line)) continue;
      if (this.pending !== undefined) this.listener.unanswered?.(this.pending, timeS);
      this.isProbing = line.toUpperCase() === this.dialect.probe;
      this.pending = this.isInStep && !this.isProbing ? line : undefined;
      if (this.isInStep) [this.line, this.reply, this.isDamaged] = [[], [], false];
      this.isSettled = false;
    }
  }

  received({ bytes, offset, fromS, toS }: Arrival): void {
    const prompt = this.dialect.prompt?.codePointAt(0);
    for (const [i, byte] of bytes.entries()) {
      if (this.line.length + this.reply.length === 0) this.replyStart = offset + i;
      const timeS = fromS + ((toS - fromS) * (i + 1)) / bytes.length;
      if (isLineEnd(byte) || byte === prompt) this.endLine(offset + i, timeS);
      else if (this.line.length >= LIMITS.lineBytes) this.isDamaged = true;
      // An ELM327 may put a zero anywhere.
      else if (byte !== 0) this.line.push(byte);
      if (byte === prompt) this.take(this.dialect.prompt!, offset + i + 1, timeS);
      else if (mayEndPrompt(byte) && this.dialect.isPrompt?.(textOf(Uint8Array.from(this.line))))
        this.endLine(offset + i + 1, timeS);
    }
  }

  /** After a gap it starts in step, as it does at the start of an excerpt. A poll that doubts that probes first. */
  interrupt(interruption: Interruption): void {
    this.isDamaged = interruption === 'damaged' && (!this.isSettled || this.line.length > 0);
    if (interruption === 'damaged') return;
    [this.pending, this.outgoing, this.line, this.reply] = [undefined, '', [], []];
    this.isSettled = true;
  }

  private endLine(end: number, timeS: number): void {
    const line = textOf(Uint8Array.from(this.line.splice(0))).trim();
    if (line === '') return;
    if (!this.echoes.includes(line)) this.take(line, end, timeS);
    else if (this.reply.length === 0) this.listener.heard({ kind: 'echo', start: this.replyStart, end, timeS });
  }

  private take(line: string, end: number, timeS: number): void {
    const { dialect, pending: query, listener } = this;
    if (this.reply.push(line) > MOST_REPLY_LINES) this.reply.shift();
    if (!dialect.endsReply(line)) return;
    const place = { start: this.replyStart, end, timeS };
    const reply = this.reply.splice(0);
    const { isDamaged } = this;
    this.isDamaged = false;
    if (dialect.isPrompt ? query === undefined : this.isProbing && dialect.answersProbe(reply)) {
      this.isSettled = true;
      return listener.heard({ kind: 'probe', ...place });
    }
    const numbers = isDamaged ? dialect.isPrompt && [] : dialect.read(reply, query ?? '');
    if (!numbers) return listener.heard({ kind: 'other', ...place });
    this.pending = undefined;
    if (query !== undefined) this.isSettled = true;
    listener.heard(
      query === undefined ? { kind: 'late', ...place } : { kind: 'answer', query, numbers, reply, ...place },
    );
  }
}
