import { joinBytes } from '../bytes';
import { plainText } from '../terminal/plainText';
import { textOf } from '../text';

const WORDS =
  'pass(?:word|wd|phrase|code|key)?|passwort|kennwort|secret|token|psk|pin(?: code| number)?(?! ?\\w)|(?:api|wpa2?|wi-?fi|network|shared) ?key';
/** Three words after a bare prompt are a message, and not a password that is being shown. */
const RUN_INTO = String.raw`^(?:\[sudo\] )?password(?: for \S+)?: ?\S+ +\S+ +\S`;
/** A line that asks and then ends, or that a log message has run into. */
const promptOf = (words: string): RegExp =>
  new RegExp(
    `(?<![a-z])(?:(?:${words})(?![a-z])(?:[^\\r\\n:=]{0,80}| for '[^'\\r\\n]{1,200}')[:?>]|(?:enter|type|input) [^\\r\\n:=]{0,40}(?:${words})[^\\r\\n:=]{0,40})[ \\t*]*(?:$|[[%]|[EWID] \\()|${RUN_INTO}`,
    'im',
  );
const PROMPT = promptOf(WORDS);
const NEXT_PROMPT = promptOf(`${WORDS}|confirm\\w*|again|re-?(?:type|enter|try)|repeat|verify`);
const TAIL_BYTES = 16_384;
const LONGEST_HOLD_S = 0.5;
/** How far after a password its echo is looked for. */
const WATCHED_BYTES = 1024;
/** A short or numeric one could be part of a reading, so it counts as an echo only straight after the prompt. */
const isDistinctive = (secret: number[]): boolean => secret.length >= 6 && secret.some((byte) => byte > 0x39);
const STAR = 0x2a;
const ESC = 0x1b;
const CTRL_U = 0x15;
const TYPED_CHARACTERS = 256;
/** What a device sends to rub a character out: backspaces and spaces, a bell, or ESC [ K and its kin. */
// oxlint-disable-next-line no-control-regex -- they are control codes
const RUBBING_OUT = /^(?:\x08 +\x08|[\x07\x08\x7f]|\x1b\[\d*[DJKP])/;
const isErase = (byte: number): boolean => byte === 0x08 || byte === 0x7f || byte === CTRL_U;

const endsLine = (byte: number): boolean => byte === 0x0a || byte === 0x0d || byte === 0x03;

export const asksForPassword = (line: string): boolean => PROMPT.test(line);

/** Keeps what is typed at a password prompt out of a capture, with its echo, if the device gives one. */
export class PasswordGuard {
  /** Where the received bytes stood when a line was last sent. A prompt before that has been answered. */
  private answeredAt = 0;
  private state: 'idle' | 'typing' | 'entered' = 'idle';
  private secret: number[] = [];
  /** How much of the secret has come straight back, or -1 once anything else has. */
  private echoed = -1;
  private watchedBytes = 0;
  /** The line so far, while it is no secret. */
  private typed = '';
  /** Received bytes that begin as the echo would. */
  private held: Uint8Array = new Uint8Array(0);
  private heldSinceS = 0;

  /** Whether these bytes must not be stored. `tail` gives the bytes received from an offset to `end`. */
  isSecret(bytes: Uint8Array, end: number, tail: (from: number) => Uint8Array): boolean {
    const isSecret = this.state === 'typing' || this.isAsked(tail(Math.max(this.answeredAt, end - TAIL_BYTES)));
    // An arrow key or a status report is no character of the line.
    if (bytes[0] === ESC && plainText(textOf(bytes)) === '') return isSecret;
    const lineEnd = bytes.findIndex(endsLine);
    if (isSecret && this.state !== 'typing') Object.assign(this, { secret: [], echoed: 0 });
    if (isSecret) this.extendSecret(bytes.subarray(0, lineEnd < 0 ? undefined : lineEnd));
    this.typed = isSecret || lineEnd >= 0 ? '' : (this.typed + textOf(bytes)).slice(-TYPED_CHARACTERS);
    this.state = !isSecret ? 'idle' : lineEnd < 0 ? 'typing' : 'entered';
    if (lineEnd >= 0) this.answeredAt = end;
    return isSecret;
  }

  /** Returns the bytes to store now, with stars for an echo. Those that may yet prove to be one are held back. */
  filter(bytes: Uint8Array, atS: number): Uint8Array {
    if (this.watchedBytes <= 0 && this.held.length === 0) return bytes;
    const all = joinBytes([this.held, bytes]);
    const end = this.hideEchoes(all);
    this.held = all.slice(end);
    this.heldSinceS = atS;
    this.watchedBytes -= end;
    return all.subarray(0, end);
  }

  /** Stops waiting for the rest of an echo, and returns what was held back. */
  release(nowS: number): Uint8Array {
    const { held } = this;
    if (held.length === 0 || nowS - this.heldSinceS <= LONGEST_HOLD_S) return new Uint8Array(0);
    this.held = new Uint8Array(0);
    if (this.echoed < 0) return held;
    this.echoed += held.length;
    return held.fill(STAR);
  }

  /** The echo of a command that is being typed, such as `enable secret ?`, is not the device asking. */
  private isAsked(received: Uint8Array): boolean {
    const prompt = this.state === 'entered' ? NEXT_PROMPT : PROMPT;
    const recent = plainText(textOf(received));
    if (!prompt.test(recent)) return false;
    let echo = this.typed;
    while (!recent.includes(echo)) echo = echo.slice(0, -1);
    return !prompt.test(echo) || prompt.test(recent.replace(echo, ''));
  }

  private extendSecret(keys: Uint8Array): void {
    this.watchedBytes = WATCHED_BYTES;
    for (const key of keys) {
      // Each key may come straight back, whatever came between it and the last.
      if (this.echoed < 0) this.echoed = this.secret.length;
      if (!isErase(key)) this.secret.push(key);
      else this.secret.splice(key === CTRL_U ? 0 : -1);
      this.echoed = Math.min(this.echoed, this.secret.length);
    }
  }

  /** Returns where an unfinished echo begins, or else the length. */
  private hideEchoes(bytes: Uint8Array): number {
    const { secret } = this;
    for (let at = 0; at < Math.min(bytes.length, Math.max(1, this.watchedBytes)); at++) {
      if (this.echoed < 0 && !isDistinctive(secret)) break;
      const rubbing = this.echoed >= 0 && RUBBING_OUT.exec(textOf(bytes.subarray(at, at + 8)));
      if (rubbing) {
        at += rubbing[0].length - 1;
        continue;
      }
      const expected = secret.slice(Math.max(0, this.echoed));
      const fits = expected.length > 0 && expected.every((byte, i) => at + i >= bytes.length || bytes[at + i] === byte);
      if (fits && at + expected.length > bytes.length) return at;
      if (fits) bytes.fill(STAR, at, (at += expected.length - 1) + 1);
      this.echoed = fits && this.echoed >= 0 ? secret.length : -1;
    }
    return bytes.length;
  }
}
