// oxlint-disable no-control-regex -- the raw REPL is driven by control codes
import { checksumOf } from '../../decode/binary/checksum';
import { bytesOf } from '../../text';
import { CTRL_C } from '../judge';
import type { Line } from '../line';
import type { Checksum, FileSession } from './session';
import { afterFirstLine, literalsOf, textUntil, throwIfInterrupted } from './session';

const [ENTER_RAW, LEAVE_RAW, EXECUTE] = ['\x01', '\x02', '\x04'];
const PLAIN = /[ -&(-[\]-~]/;
const REPLY_END = /\x04[^\x04]*\x04>|\x04>$/;
const SWITCHING_MS = 3000;
const IS_FOLDER = 0x4000;

/** Adler-32's two halves, which stay small integers, and how many control codes there are. Not every build has a hash. */
const SUM = `def sonde_sum(p):
 a,b,c,f=1,0,0,open(p,'rb')
 for d in sonde_read(f):
  for x in d:a=(a+x)%65521;b=(b+a)%65521;c+=x==127 or x<32 and x not in(9,10,13)
 print(a,b,c)`;
const READ = `import os as sonde_os
def sonde_read(f):
 with f:
  while 1:
   d=f.read(128)
   if not d:break
   yield d`;

/** Files through MicroPython's raw REPL, in small pieces. It does not reset the board, and leaves no names behind. */
export class MicroPythonFiles implements FileSession {
  private state: 'friendly' | 'raw' | 'running' = 'friendly';
  private hasCopy = false;

  constructor(
    private readonly line: Line,
    private readonly mark: string,
  ) {}

  async open(path: string): Promise<void> {
    await this.line.write(ENTER_RAW);
    await textUntil(this.line, /raw REPL[^\n]*\n>/, { silenceMs: SWITCHING_MS }).catch((cause: unknown) => {
      throw new Error("The console did not enter MicroPython's raw REPL.", { cause });
    });
    this.state = 'raw';
    for (const code of [READ, SUM, "sonde_f=b''"]) await this.run(code);
    for (const piece of literalsOf(bytesOf(path), PLAIN)) await this.run(`sonde_f+=b'${piece}'`);
    await this.run(`sonde_f=sonde_f.decode();sonde_t=sonde_f[:sonde_f.rfind('/')+1]+'.sonde-${this.mark}'`);
  }

  list(): Promise<string> {
    return this.run(
      `for sonde_e in sorted(sonde_os.listdir(sonde_f)):
 sonde_s=sonde_os.stat(sonde_f.rstrip('/')+'/'+sonde_e)
 print('folder' if sonde_s[0]&${IS_FOLDER} else sonde_s[6],repr(sonde_e))`,
      true,
    );
  }

  async size(): Promise<number | undefined> {
    const reply = await this.run(
      'try:sonde_s=sonde_os.stat(sonde_f);print(sonde_s[0],sonde_s[6])\nexcept OSError:pass',
    );
    const [, mode, size] = /^(\d+) (\d+)$/m.exec(reply) ?? [];
    if (Number(mode) & IS_FOLDER) throw new Error('path: that is not a regular file.');
    return size === undefined ? undefined : Number(size);
  }

  async isText(): Promise<boolean> {
    return (await this.sumOf('file')).controls === 0;
  }

  async checksum(of: 'file' | 'copy'): Promise<Checksum> {
    const { sum } = await this.sumOf(of);
    return (bytes) => checksumOf({ kind: 'adler32' }).compute(bytes, 0, bytes.length) === sum;
  }

  print(): Promise<string> {
    return this.run(
      "import sys as sonde_s\nfor sonde_e in sonde_read(open(sonde_f,'rb')):sonde_s.stdout.write(sonde_e)",
      true,
    );
  }

  async fillCopy(bytes: Uint8Array): Promise<void> {
    await this.run("sonde_w=open(sonde_t,'wb')");
    this.hasCopy = true;
    for (const piece of literalsOf(bytes, PLAIN)) await this.run(`sonde_w.write(b'${piece}')`);
    await this.run('sonde_w.close()');
  }

  async replace(): Promise<void> {
    await this.run('sonde_os.rename(sonde_t,sonde_f)');
    this.hasCopy = false;
  }

  async close(): Promise<void> {
    const { line } = this;
    if (this.state === 'running') {
      await line.write(CTRL_C);
      await textUntil(line, REPLY_END, { silenceMs: SWITCHING_MS }).catch(() => undefined);
    }
    try {
      if (this.hasCopy) await this.exchange('try:sonde_w.close()\nfinally:sonde_os.remove(sonde_t)', false);
      if (this.state !== 'friendly')
        await this.exchange("[globals().pop(n) for n in list(globals()) if n.startswith('sonde_')]", false);
    } finally {
      if (this.state !== 'friendly') await line.write(LEAVE_RAW);
    }
    if (this.state !== 'friendly') await textUntil(line, />>> /, { silenceMs: SWITCHING_MS });
  }

  private async sumOf(of: 'file' | 'copy'): Promise<{ sum: number; controls: number }> {
    const reply = await this.run(`sonde_sum(sonde_${of === 'file' ? 'f' : 't'})`);
    const [, low, high, controls] = /^(\d+) (\d+) (\d+)$/m.exec(reply) ?? [];
    return { sum: Number(high) * 2 ** 16 + Number(low), controls: Number(controls) };
  }

  private run(code: string, isLong = false): Promise<string> {
    throwIfInterrupted(this.line);
    return this.exchange(code, isLong);
  }

  private async exchange(code: string, isLong: boolean): Promise<string> {
    this.state = 'running';
    await this.line.write(`print()\n${code}${EXECUTE}`);
    const [output = '', error = ''] = (await textUntil(this.line, REPLY_END, { isLong })).split(EXECUTE);
    this.state = 'raw';
    if (error.trim()) throw new Error(`The device said: ${error.trim().split('\n').at(-1)!.slice(0, 300)}`);
    return afterFirstLine(output);
  }
}
