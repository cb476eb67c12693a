import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { AWKWARD_NAME, AWKWARD_TEXT, BASH, hasPty } from '../../tools/consoles.mjs';
import { startProgram, startSwitch } from '../app/testing/consoles';
import { soon } from '../app/testing/waiting';

async function start(command = BASH, options = {}) {
  const harness = await startProgram(command, options);
  const at = (name) => path.join(harness.folder, name);
  return {
    ...harness,
    at,
    file: (verb, name, more = {}) =>
      harness.run(`console.${verb}File${verb === 'list' ? 's' : ''}`, { id: 'dev', path: name, ...more }),
    textOf: (name) => readFileSync(at(name), 'utf8'),
    names: () => readdirSync(harness.folder),
  };
}

describe.skipIf(!hasPty)('files through a real shell', { timeout: 30_000 }, () => {
  test.each([BASH, 'sh -i'])('names and contents stay data in %s', async (command) => {
    const { file, textOf, names, sent } = await start(command, { env: { PS1: '$ ' } });
    await file('write', AWKWARD_NAME, { text: AWKWARD_TEXT });
    expect([names(), textOf(AWKWARD_NAME)]).toEqual([[AWKWARD_NAME], AWKWARD_TEXT]);
    expect((await file('read', AWKWARD_NAME)).text.replace(/^\d+\t/gm, '')).toBe(AWKWARD_TEXT);
    expect((await file('list', '.')).text).toContain('touch a');
    expect(
      Math.max(
        ...sent()
          .split('\r')
          .map(({ length }) => length),
      ),
    ).toBeLessThan(255);
  });

  const coloured = (code, text) => String.raw`\[\e[${code}m\]${text}\[\e[00m\]`;
  test.each([
    ["Raspberry Pi OS's", `${coloured('01;32', 'pi@raspberrypi')}:${coloured('01;34', '~ $')} `],
    ["an initramfs's", '(initramfs) '],
    [
      'a long, coloured',
      Array.from('pi@raspberrypi:~/build$ ', (letter) => coloured('38;2;200;99;99', letter)).join(''),
    ],
  ])('%s prompt ends a step', async (_name, PS1) => {
    const { file, textOf, names, sent, type } = await start(BASH, { env: { PS1 } });
    await file('write', 'f', { text: 'one\n' });
    const writing = file('write', 'g', { text: 'some text\n'.repeat(20_000) });
    await soon(sent).toContain('some text');
    await expect(type('x')).rejects.toThrow('busy with a file');
    await expect(writing).rejects.toThrow('taken the keyboard');
    expect([names(), textOf('f')]).toEqual([['f'], 'one\n']);
  });

  test('an edit shows its diff before anything is sent, and keeps the mode, the link, the line ends and the secret', async () => {
    const { at, call, approve, approved, sent, textOf, requests } = await start();
    writeFileSync(at('real'), 'rate=1\r\npassword=CANARY_ONE\r\n');
    chmodSync(at('real'), 0o750);
    symlinkSync('real', at('link'));
    const edit = { path: 'link', old: 'rate=1', new: 'rate=2\nmode=a' };
    expect([(await call('console.editFile', edit)).text, sent()]).toEqual([
      expect.stringContaining('console.readFile first'),
      '',
    ]);
    expect(JSON.parse((await approved('console.readFile', { path: 'link' })).text).text).toBe(
      '1\trate=1\n2\tpassword=[masked]',
    );
    const [before, { ino }] = [sent(), statSync(at('real'))];
    const card = await call('console.editFile', edit);
    expect([card.canMakeRule, sent()]).toEqual([false, before]);
    expect((await approve()).status).toBe('ok');
    expect([textOf('real'), card.file.after]).toEqual(Array(2).fill('rate=2\r\nmode=a\r\npassword=CANARY_ONE\r\n'));
    expect([statSync(at('real')).mode & 0o777, lstatSync(at('link')).isSymbolicLink()]).toEqual([0o750, true]);
    expect(statSync(at('real')).ino).not.toBe(ino);
    await call('console.screen', { lines: 500 });
    expect(JSON.stringify(requests)).not.toContain('CANARY');
  });

  test('a file that is unread, changed or damaged on its way is left as it was', async () => {
    const { at, file, textOf, names, enter } = await start(BASH, { alter: (keys) => keys.replace('noisy', 'nosy') });
    writeFileSync(at('f'), 'one\n');
    await expect(file('write', 'f', { text: 'x' })).rejects.toThrow('Read it first');
    await file('read', 'f');
    await expect(file('write', 'f', { text: 'noisy' })).rejects.toThrow('damaged');
    writeFileSync(at('f'), 'two\n');
    await expect(file('write', 'f', { text: 'x' })).rejects.toThrow('has changed');
    expect([names(), textOf('f'), (await enter('set | grep -c ^sonde_')).output]).toEqual([['f'], 'two\n', '0']);
  });

  test('typing ends a write, and the copy is removed', async () => {
    const { file, names, sent, type, reaches } = await start();
    const writing = file('write', 'f', { text: 'some text\n'.repeat(20_000) });
    await soon(sent).toContain('some text');
    await expect(type('x')).rejects.toThrow('busy with a file');
    await expect(writing).rejects.toThrow('taken the keyboard');
    await reaches('ready');
    expect(names()).toEqual([]);
  });

  test('what is no text file is refused, and a long one comes in pages', async () => {
    const { at, file, sent } = await start();
    mkdirSync(at('d'));
    writeFileSync(at('binary'), '\x1b[2J\0');
    writeFileSync(at('huge'), 'x'.repeat(300_000));
    writeFileSync(at('long'), 'a line of text\n'.repeat(2000));
    for (const [name, problem] of Object.entries({
      d: 'regular',
      binary: 'not a text',
      huge: 'at most',
      none: 'no such',
    }))
      await expect(file('read', name)).rejects.toThrow(problem);
    await expect(file('write', 'none/f', { text: 'x' })).rejects.toThrow('No such file');
    const { next, lines } = await file('read', 'long');
    const before = sent();
    expect([lines, (await file('read', 'long', next)).text.split('\t')[0], sent()]).toEqual([
      2000,
      String(next.line),
      before,
    ]);
  });

  test('cksum does where there is no sha256sum', async () => {
    const { enter, file, textOf } = await start();
    await enter('sha256sum() { return 127; }');
    await file('write', 'f', { text: AWKWARD_TEXT });
    expect(textOf('f')).toBe(AWKWARD_TEXT);
  });
});

test('a console with no files is told so, and sent nothing', async () => {
  const { call, sent } = await startSwitch();
  expect([(await call('console.listFiles', {})).text, sent()]).toEqual([expect.stringContaining('POSIX shell'), '']);
});
