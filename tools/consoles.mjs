// Real consoles for tests, each on a pseudo-terminal in a scratch folder. Nothing dangerous is ever sent to them.
import { spawn } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onPath } from './browser.mjs';

export const MICROPYTHON_PREFIX = path.resolve(import.meta.dirname, '../.cache/micropython');
export const MICROPYTHON = process.env.MICROPYTHON ?? path.join(MICROPYTHON_PREFIX, 'bin/micropython');
export const BUSYBOX_FOLDER = path.resolve(import.meta.dirname, '../.cache/busybox');
export const BUSYBOX = process.env.BUSYBOX ?? onPath('busybox') ?? path.join(BUSYBOX_FOLDER, 'bin/busybox');
/** The options are those of util-linux. */
export const hasPty = process.platform === 'linux' && Boolean(onPath('script'));

/** `env` is all that the program gets, with the folder as its home. */
export function startConsole(command, env = {}) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'sonde-console-')));
  const settings = Object.entries({ PS1: String.raw`admin@board:\w\$ `, ...env }).map(
    ([name, value]) => `${name}='${value}'`,
  );
  const child = spawn('script', ['-qfc', `stty cols 80 rows 24; ${settings.join(' ')} exec ${command}`, '/dev/null'], {
    cwd: folder,
    env: { PATH: '/usr/bin:/bin', HOME: folder, HISTFILE: '', TERM: 'xterm', LANG: 'C.UTF-8', SHELL: '/bin/sh' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  child.stdin.on('error', () => {});
  return {
    folder,
    input: child.stdin,
    output: child.stdout,
    close() {
      child.kill('SIGKILL');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export const BASH = 'bash --norc --noprofile';

/** If any of these were run rather than stored, a further file would appear. */
export const AWKWARD_NAME = `-n 'x' "y" $(touch a) \`touch b\`; touch c *é!`;
export const AWKWARD_TEXT = [
  `-e '; touch d; ' "$(touch e)" \`touch f\` \\n %s !! \\`,
  `''' + str(open('g','w')) + '''`,
  '\tgrün € 😀',
  'Password:',
  'Go on? [y/n]',
  'admin@board:~$ ',
  '',
  '-1234567890'.repeat(60),
  'no line end',
].join('\n');
