// What a shell or MicroPython answers during a job on a file.
import { runFileJob } from '../../src/core/console/files/fileJob';
import { MicroPythonFiles } from '../../src/core/console/files/micropython';
import { ShellFiles } from '../../src/core/console/files/shell';
import { digestOf } from '../../src/core/digest';
import { cutUp } from '../../src/webserial/packets';
import { Finding, isRefusal } from '../fuzzer';
import { bytesFrom, charactersOf } from '../mutate';

/** In a sample, this byte stands for the device waiting for the next command. */
const TURN = '\x1e';
const MARK = 'x1a2b3c';
const TEXT = 'gain=2\nunit=µA\n';
/** As cksum and Python's zlib.adler32 give them. */
const [CKSUM, ADLER_HALVES] = ['4094178224 16', '1496 12529'];

function lineOf(bytes, readBytes) {
  const turns = charactersOf(bytes)
    .split(TURN)
    .map((reply) => cutUp(bytesFrom(reply), readBytes))
    .values();
  let parts = [].values();
  const line = {
    byteMs: 0,
    interruption: undefined,
    write: async () => void (parts = (turns.next().value ?? []).values()),
    async next() {
      const { value } = parts.next();
      // To wait for more would take real time.
      if (!value) line.interruption = 'closed';
      return value;
    },
  };
  return line;
}

/** What follows a reply's end is heard only if it comes in the same read, so the two ways of reading may differ. */
const job = (Session, request, ...samples) => ({
  samples: samples.map((replies) => replies.join(TURN)),
  async read(bytes) {
    const run = (readBytes) =>
      runFileJob(new Session(lineOf(bytes, readBytes), MARK, digestOf), { path: '/a', ...request });
    const outcomes = await Promise.allSettled([7, 2 ** 20].map(run));
    for (const { status, value, reason } of outcomes) {
      if (status === 'rejected' && !isRefusal(reason)) throw reason;
      if (status === 'fulfilled' && request.kind !== 'list' && value !== TEXT)
        throw new Finding('It gave a text that the file does not have.');
    }
    return { refusal: outcomes.find(({ reason }) => reason)?.reason.message };
  },
});

const PRINTED = TEXT.replaceAll('\n', '\r\n');
const sh = (output = '', status = 0) => `=${MARK}\r\n${output}=${status}${MARK}\r\n\x1b]0;pi: ~\x07pi:~ $ `;
const py = (output = '', error = '') => `OK\r\n${output}\x04${error}\x04>`;
const times = (count, reply) => Array(count).fill(reply);
const SHELL_OPENS = times(2, sh());
const SHELL_SIZE = [sh(), sh(), sh('16\r\n')];
const SHELL_SUMS = [sh(`${CKSUM}\r\n`), sh(`${await digestOf(TEXT)}  -\r\n`)];
const PYTHON_OPENS = ['\r\nraw REPL; CTRL-B to exit\r\n>', ...times(5, py())];
const PYTHON_SUM = py(`${ADLER_HALVES} 0\r\n`);
const PYTHON_CLOSES = [py(), '\r\nMicroPython\r\n>>> '];
const [LIST, READ, WRITE] = [{ kind: 'list' }, { kind: 'read' }, { kind: 'write', after: TEXT }];

export const DEVICE_FILES = {
  'shell-list': job(ShellFiles, LIST, [
    ...SHELL_OPENS,
    sh('total 4\r\ndrwxr-xr-x 2 pi pi 4096 Feb  1 10:00 \x1b[01;34mlib\x1b[0m\r\n'),
    sh(),
  ]),
  'shell-read': job(
    ShellFiles,
    READ,
    ...SHELL_SUMS.map((sum) => [...SHELL_OPENS, ...SHELL_SIZE, sh(), sum, sh(PRINTED), sh()]),
  ),
  'shell-write': job(ShellFiles, WRITE, [
    ...SHELL_OPENS,
    sh('', 1),
    ...times(4, sh()),
    SHELL_SUMS[0],
    sh('', 1),
    ...times(2, sh()),
  ]),
  'micropython-list': job(MicroPythonFiles, LIST, [
    ...PYTHON_OPENS,
    py("folder 'lib'\r\n139 'boot.py'\r\n"),
    ...PYTHON_CLOSES,
  ]),
  'micropython-read': job(MicroPythonFiles, READ, [
    ...PYTHON_OPENS,
    py('32768 16\r\n'),
    ...times(2, PYTHON_SUM),
    py(PRINTED),
    ...PYTHON_CLOSES,
  ]),
};
