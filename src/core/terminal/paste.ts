import type { Pacing } from '../project/terminal';
import { bytesOf, grouped, textOf } from '../text';
import type { Wire } from '../transfer/wire';
import { writeSteadily } from '../transfer/wire';
import { endsLine, plainText } from './plainText';

/** A shell's, a switch's, Python's second one, and Huawei's. A row of # is a progress bar. */
const USUAL_PROMPT = /(?:[>$]|(?<!#)#|\D%|^\.\.\.|^\[(?!confirm|ok\]|y(?:es)?\/)[~*]?[a-z][^\]]*\]) ?$/i;
const LONGEST_PROMPT = 200;
/** Output may pause on a character that prompts end in, but seldom for this long. */
const SETTLE_MS = 30;
/** Less is enough after the echo and then the very prompt that the line was sent at. */
const SURE_SETTLE_MS = 2;
const KEPT_REPLY_BYTES = 4096;

const linesOf = (bytes: Uint8Array): string[] => plainText(textOf(bytes)).split(/[\r\n]/);
const isUsualPrompt = (line: string): boolean => line.length <= LONGEST_PROMPT && USUAL_PROMPT.test(line);

/** Sends lines no faster than the device takes them. It stops, and does not guess, when the device stops answering. */
export class Paste {
  sentLines = 0;
  private readonly pace: Exclude<Pacing['pace'], 'auto'>;
  private lastPrompt: string | undefined;

  constructor(
    private readonly wire: Wire,
    private readonly lines: string[],
    private readonly pacing: Pacing,
  ) {
    const shown = linesOf(wire.before).at(-1)!;
    if (isUsualPrompt(shown)) this.lastPrompt = shown;
    this.pace = pacing.pace !== 'auto' ? pacing.pace : this.lastPrompt || pacing.prompt ? 'prompt' : 'delay';
  }

  async run(): Promise<void> {
    const { wire, lines, pace, pacing } = this;
    for (const line of lines) {
      wire.discard();
      const onSent = (done: number): void => wire.report((this.sentLines + done) / lines.length);
      if (pace === 'echo' || pacing.characterDelayMs > 0) await this.type(line, onSent);
      else await writeSteadily(wire, bytesOf(line), (count) => onSent(Math.min(1, count / line.length)));
      if (++this.sentLines === lines.length) return;
      if (pace === 'prompt') await this.awaitPrompt(line.trim());
      else await wire.pause(pacing.lineDelayMs);
    }
  }

  private async type(line: string, onSent: (done: number) => void): Promise<void> {
    const { wire, pace, pacing } = this;
    for (const { 0: key, index } of line.matchAll(/\r\n|[^]/gu)) {
      const bytes = bytesOf(key);
      wire.discard();
      const isPassword = await wire.write(bytes);
      if (pace === 'echo' && !isPassword) await this.awaitEcho(bytes.at(-1)!);
      if (pacing.characterDelayMs > 0) await wire.pause(pacing.characterDelayMs);
      onSent(index / line.length);
    }
  }

  /** A tab or another control comes back in whatever form the device likes. */
  private async awaitEcho(sent: number): Promise<void> {
    const isEcho = (byte: number): boolean => (endsLine(sent) ? endsLine(byte) : byte === sent || sent < 0x20);
    const next = this.wire.reader(1000 * this.pacing.timeoutS);
    for (let byte = await next(); byte === undefined || !isEcho(byte); byte = await next())
      if (byte === undefined)
        throw new Error(`Line ${grouped(this.sentLines + 1)} was not echoed. Pace by prompt or by delay instead.`);
  }

  private async awaitPrompt(sent: string): Promise<void> {
    const { wire, pacing } = this;
    let reply: number[] = [];
    for (let isChecked = true; ;) {
      const settleMs = this.endsAsBefore(reply, sent) ? SURE_SETTLE_MS + wire.byteMs : SETTLE_MS;
      const byte: number | undefined = await wire.reader(isChecked ? 1000 * pacing.timeoutS : settleMs)();
      if (byte === undefined && isChecked)
        throw new Error(
          `No prompt came within ${pacing.timeoutS} s. Answer the device if it asks something, or name its prompt, or pace by delay.`,
        );
      isChecked = byte === undefined;
      if (byte !== undefined) reply.push(byte);
      // A device that logs all the time is never quiet.
      if (!isChecked && reply.length < KEPT_REPLY_BYTES) continue;
      if (this.hasPrompt(linesOf(Uint8Array.from(reply)), sent, isChecked)) return;
      if (!isChecked) reply = reply.slice(-KEPT_REPLY_BYTES / 2);
    }
  }

  /** A bare # or $ may begin a line of output, so it is never sure. */
  private endsAsBefore(reply: number[], sent: string): boolean {
    const { lastPrompt = '' } = this;
    if (lastPrompt.length <= 2 || reply.at(-1) !== lastPrompt.codePointAt(lastPrompt.length - 1)) return false;
    const lines = linesOf(Uint8Array.from(reply));
    return lines.pop() === lastPrompt && sent !== '' && lines.some((line) => line.includes(sent));
  }

  private hasPrompt(reply: string[], sent: string, isQuiet: boolean): boolean {
    // A line editor draws the prompt again along with the echo, so only what follows the echo counts.
    const echoAt = sent ? reply.findIndex((line) => line.includes(sent)) : -1;
    const lines = reply.length === 1 && sent.startsWith(reply[0]!.trim()) ? [] : reply.slice(echoAt + 1);
    const named = this.pacing.prompt.trim();
    if (named) return lines.some((line) => line.trimEnd().endsWith(named));
    const last = lines.at(-1) ?? '';
    if (isQuiet && isUsualPrompt(last)) this.lastPrompt = last;
    // A log message may have come straight after the prompt.
    return lines.some((line) => line === this.lastPrompt);
  }
}
