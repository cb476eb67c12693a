import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { AWKWARD_NAME, AWKWARD_TEXT, BUSYBOX, MICROPYTHON, startConsole } from '../../tools/consoles.mjs';
import { plugIn } from '../support/consoles';
import { expect, test } from '../support/fixtures';

/** A PATH with nothing but BusyBox's own programs. */
function busyBoxOnly() {
  const folder = test.info().outputPath('bin');
  mkdirSync(folder, { recursive: true });
  execFileSync(BUSYBOX, ['--install', '-s', folder]);
  return { PATH: folder, PS1: String.raw`\w \$ ` };
}

const CONSOLES = [
  {
    name: 'BusyBox',
    start: () => startConsole(`${BUSYBOX} ash`, busyBoxOnly()),
    dialect: 'posix',
    sum: 'echo $((6*7))',
    slow: 'sleep 60',
  },
  {
    name: 'MicroPython',
    start: () => startConsole(MICROPYTHON),
    dialect: 'micropython',
    sum: '6*7',
    slow: 'import time; time.sleep(60)',
  },
];

for (const { name, start, dialect, sum, slow } of CONSOLES) {
  test(`real ${name} runs commands, and its files are written, read and edited`, async ({ rig }) => {
    const { app, device, connect } = await rig();
    await connect('dev', device);
    const program = start();
    const run = (command, args) => app.run(command, { id: 'dev', ...args });
    const at = (file) => path.join(program.folder, file);
    try {
      plugIn(device, program);
      await expect.poll(() => run('console.status')).toMatchObject({ state: 'ready', dialect });
      expect(await run('console.run', { command: sum })).toMatchObject({ ended: 'prompt', output: '42' });
      expect((await run('console.run', { command: slow, timeoutS: 0.5 })).ended).toBe('timeout');

      await run('console.writeFile', { path: AWKWARD_NAME, text: AWKWARD_TEXT });
      expect([
        readdirSync(program.folder).filter((file) => !file.endsWith('history')),
        readFileSync(at(AWKWARD_NAME), 'utf8'),
      ]).toEqual([[AWKWARD_NAME], AWKWARD_TEXT]);
      expect((await run('console.readFile', { path: AWKWARD_NAME })).text.replace(/^\d+\t/gm, '')).toBe(AWKWARD_TEXT);

      writeFileSync(at('main.py'), 'rate = 1\r\n'.padEnd(5000, '# filler\r\n'));
      writeFileSync(at('binary'), '\x04\x04>\0');
      chmodSync(at('main.py'), 0o750);
      expect((await run('console.listFiles')).text).toMatch(/5000.*main\.py/);
      await expect(run('console.readFile', { path: 'binary' })).rejects.toThrow('not a text file');
      await expect(run('console.writeFile', { path: 'none/f', text: 'x' })).rejects.toThrow('The device said');
      await run('console.readFile', { path: 'main.py' });
      await run('console.editFile', { path: 'main.py', old: 'rate = 1', new: 'rate = 2' });
      expect(readFileSync(at('main.py'), 'utf8')).toBe('rate = 2\r\n'.padEnd(5000, '# filler\r\n'));
      // MicroPython has no permissions.
      if (dialect === 'posix') expect(statSync(at('main.py')).mode & 0o777).toBe(0o750);
      writeFileSync(at('main.py'), 'changed');
      await expect(run('console.writeFile', { path: 'main.py', text: 'x' })).rejects.toThrow('has changed');
      expect((await run('console.run', { command: sum })).output).toBe('42');
    } finally {
      program.close();
    }
  });
}
