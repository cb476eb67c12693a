import { crcNamed, crcOf } from '../../decode/binary/checksum';
import { joinBytes } from '../../bytes';
import { plainText } from '../../terminal/plainText';
import { bytesOf } from '../../text';
import { CTRL_C } from '../judge';
import type { Line } from '../line';
import type { Checksum, FileSession } from './session';
import { afterFirstLine, literalsOf, textUntil, throwIfInterrupted } from './session';

/** Nothing that a shell acts on, so that a line stays harmless even if the cable drops a quote. */
const PLAIN = /[\w +,./:=@"#[\]{}-]/;
const CONTROLS = String.raw`\000-\010\013\014\016-\037\177`;
const CLOSING_MS = 2000;
/** Raspberry Pi OS ends a colour between the sign and the space, and BusyBox asks for the cursor after it. */
const CODES = String.raw`(?:\x1b\[[\d;?]*[A-Za-z]|\x1b\(B|\x0f)*`;
const PROMPT_END = `[$#>%)]${CODES} `;

/** What cksum prints: a CRC of the bytes and of their count, and then that count. */
function cksumOf(bytes: Uint8Array): string {
  const count = [];
  for (let rest = bytes.length; rest > 0; rest >>>= 8) count.push(rest & 0xff);
  const all = joinBytes([bytes, Uint8Array.from(count)]);
  return `${crcOf(crcNamed('CKSUM')!)(all, 0, all.length)} ${bytes.length}`;
}

/** Files through a POSIX shell, one short line at a time. A name is only ever the value of a quoted variable. */
export class ShellFiles implements FileSession {
  private isAtPrompt = true;
  private hasCopy = false;

  constructor(
    private readonly line: Line,
    /** No file and no echo holds it in the form that marks a reply. */
    private readonly mark: string,
    private readonly sha256: (bytes: Uint8Array) => Promise<string>,
  ) {}

  async open(path: string): Promise<void> {
    await this.must('sonde_f=; sonde_sum() { { sha256sum || cksum; } 2>/dev/null; }');
    for (const piece of literalsOf(bytesOf(path.startsWith('/') ? path : `./${path}`), PLAIN))
      await this.must(`sonde_f="$sonde_f$(printf '${piece}')"`);
  }

  async list(): Promise<string> {
    return plainText(await this.must('command ls -lA "$sonde_f/"', true));
  }

  async size(): Promise<number | undefined> {
    if (!(await this.ask('[ -e "$sonde_f" ] || [ -L "$sonde_f" ]')).isOk) return undefined;
    if (!(await this.ask('[ -f "$sonde_f" ]')).isOk) throw new Error('path: that is not a regular file.');
    return Number(/^ *(\d+)$/m.exec(await this.must('wc -c <"$sonde_f"'))?.[1]);
  }

  async isText(): Promise<boolean> {
    return (await this.ask(`[ $(LC_ALL=C tr -cd '${CONTROLS}' <"$sonde_f" | wc -c) -eq 0 ]`)).isOk;
  }

  async checksum(of: 'file' | 'copy'): Promise<Checksum> {
    const { text } = await this.ask(`sonde_sum <"$sonde_${of === 'file' ? 'f' : 't'}"`);
    const [, sha256, cksum] = /^([\da-f]{64}) |^(\d+ \d+)/m.exec(text) ?? [];
    if (sha256) return async (bytes) => (await this.sha256(bytes)) === sha256;
    if (cksum) return (bytes) => cksumOf(bytes) === cksum;
    throw new Error('The device gave no checksum. It needs sha256sum or cksum.');
  }

  print(): Promise<string> {
    return this.must('command cat "$sonde_f"', true);
  }

  async fillCopy(bytes: Uint8Array, isNew: boolean): Promise<void> {
    // A link stays a link, and its target is replaced.
    await this.must('[ ! -L "$sonde_f" ] || sonde_f=$(readlink -f "$sonde_f")');
    await this.must(`sonde_t="\${sonde_f%/*}/.sonde-${this.mark}"`);
    this.hasCopy = true;
    if (!isNew) await this.must('command cp -p "$sonde_f" "$sonde_t"');
    await this.must('true >|"$sonde_t"');
    for (const piece of literalsOf(bytes, PLAIN)) await this.must(`printf '${piece}' >>"$sonde_t"`);
  }

  async replace(): Promise<void> {
    await this.must('sync "$sonde_t" 2>/dev/null; command mv -f "$sonde_t" "$sonde_f"');
    this.hasCopy = false;
  }

  async close(): Promise<void> {
    if (!this.isAtPrompt) {
      await this.line.write(CTRL_C);
      await textUntil(this.line, new RegExp(`${PROMPT_END}${CODES}$`), { silenceMs: CLOSING_MS });
    }
    const removal = this.hasCopy ? 'command rm -f "$sonde_t"; ' : '';
    await this.exchange(`${removal}unset sonde_f sonde_t; unset -f sonde_sum`, false);
  }

  private async must(command: string, isLong = false): Promise<string> {
    const { isOk, text } = await this.ask(command, isLong);
    if (!isOk) throw new Error(`The device said: ${plainText(text).trim().slice(0, 300) || 'that it failed.'}`);
    return text;
  }

  private ask(command: string, isLong = false): Promise<{ isOk: boolean; text: string }> {
    throwIfInterrupted(this.line);
    return this.exchange(command, isLong);
  }

  private async exchange(command: string, isLong: boolean): Promise<{ isOk: boolean; text: string }> {
    const { line, mark } = this;
    this.isAtPrompt = false;
    // The space keeps it out of many shells' history. zsh would expand a word that begins with a bare =.
    await line.write(` echo "="${mark}; ${command}; echo "=$?"${mark}\r`);
    const all = await textUntil(line, new RegExp(String.raw`=\d+${mark}\r*\n(?:(?!${mark})[^])*?${PROMPT_END}`), {
      isLong,
    });
    this.isAtPrompt = true;
    const [, reply, status] = new RegExp(String.raw`(=${mark}[^]*)=(\d+)${mark}`).exec(all) ?? [];
    return { isOk: status === '0', text: afterFirstLine(reply ?? '') };
  }
}
