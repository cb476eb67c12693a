import { describe, expect, test } from 'vitest';
import { caseNamed } from '../../tools/cases.mjs';
import { startHarness } from '../app/testing/harness';
import { soon } from '../app/testing/waiting';
import { quickly, startWithDevice } from './testing/attachDevice';

const hexOf = (written) => Buffer.from(written).toString('hex');

test.each([
  [{ text: String.raw`a\né` }, '615c6ec3a9'],
  [{ text: String.raw`AT\x1a\xFF\\x41\e\r`, syntax: 'escapes', ending: 'crlf' }, '41541aff5c7834311b0d0d0a'],
  [{ text: ' 0xA5, 01ff:00\n', syntax: 'hex', ending: 'lf' }, 'a501ff00'],
])('typing %j sends %s', async (input, hex) => {
  const app = await startHarness('');
  await app.run('terminal.type', { id: 'dev', ...input });
  expect(hexOf(app.written)).toBe(hex);
});

test.each([
  ['escapes', String.raw`\x1`],
  ['escapes', 'a\\'],
  ['hex', 'a 5'],
  ['hex', '0x'],
])('%s %j is neither sent nor saved', async (syntax, text) => {
  const app = await startHarness('');
  await expect(app.run('terminal.type', { id: 'dev', text, syntax })).rejects.toThrow(/is not (an escape|hex)/);
  await expect(app.run('snippet.set', { id: 's', snippet: { text, syntax } })).rejects.toThrow(
    /is not (an escape|hex)/,
  );
  expect(app.written).toEqual([]);
});

test('an answer to a query can be nothing but a status report', async () => {
  const app = await startHarness('');
  await expect(app.run('terminal.answer', { id: 'dev', report: '\x1b[0n\r' })).rejects.toThrow('not a status report');
});

test('a reset pulses the lines, and puts them back', async () => {
  const { run, device } = await startWithDevice();
  const levels = async (by) => {
    await quickly(() => run('terminal.reset', { id: 'dev', by }));
    return device.lines.splice(0).map(({ dtr, rts }) => `${+dtr}${+rts}`);
  };
  expect(await levels('dtr')).toEqual(['01', '11', '11']);
  expect(await levels('rts')).toEqual(['01', '00', '11']);
  expect(await levels('bootloader')).toEqual(['01', '10', '11']);
});

describe('a paste', () => {
  /** A console with a 16-byte buffer, which it does not read while a command runs. */
  function slowConsole(device, answer = (_line) => '\r\n> ') {
    const commands = [];
    let [buffer, line, isBusy] = ['', '', false];
    const read = () => {
      while (buffer) {
        if (isBusy) return;
        const [key] = buffer;
        buffer = buffer.slice(1);
        device.say(key === '\r' ? '\r\n' : key);
        if (key !== '\r') line += key;
        else finish();
      }
    };
    const finish = () => {
      const reply = answer(line);
      commands.push(line);
      isBusy = true;
      device.say('####');
      setTimeout(
        () => {
          device.say(reply);
          isBusy = false;
          read();
        },
        line === 'load image' ? 800 : 1,
      );
      line = '';
    };
    device.onWrite = (bytes) => {
      for (const key of String(bytes)) {
        buffer = (buffer + key).slice(0, 16);
        read();
      }
    };
    return commands;
  }
  const text = `${caseNamed('paste-waits-for-prompt').input_text}set c 3 and more\rset d 4\r`;
  const paste = (app, input) =>
    quickly(async () => {
      await app.run('terminal.paste', { id: 'dev', text, ...input });
      await new Promise((resolve) => setTimeout(resolve, 2000));
    });

  test.each([
    [{}, true],
    [{ pace: 'echo', lineDelayMs: 0 }, true],
    [{ pace: 'delay', lineDelayMs: 900 }, true],
    [{ pace: 'delay', lineDelayMs: 0, characterDelayMs: 100 }, true],
    [{ pace: 'delay', lineDelayMs: 0 }, false],
  ])('paced by %j arrives whole: %s', async (pacing, isWhole) => {
    const app = await startWithDevice('> ');
    const commands = slowConsole(app.device);
    await paste(app, pacing);
    expect(`${commands.join('\r')}\r` === text).toBe(isWhole);
  });

  test.each([
    ['\r\nsw(config-if)#', {}],
    ['\r\n[Huawei-Vlanif1]', {}],
    ['\r\n\x1b[1;32muart:~$ \x1b[m', {}],
    ['\r\n> \r\n%LINK-3-UPDOWN: up\r\n', {}],
    ['ok\r\n', { prompt: 'ok' }],
  ])('takes %j for the prompt', async (reply, pacing) => {
    const app = await startWithDevice('> ');
    const commands = slowConsole(app.device, () => reply);
    await paste(app, pacing);
    expect(`${commands.join('\r')}\r`).toBe(text);
  });

  test.each(['Erase? [confirm]', '[confirm]', 'Sure (y/n)? ', '50%'])('stops at %j', async (question) => {
    const app = await startWithDevice('> ');
    const commands = slowConsole(app.device, (line) => `\r\n${line === 'load image' ? question : '> '}`);
    await expect(paste(app, {})).rejects.toThrow('stopped after 2 of 5 lines. No prompt came within 10 s');
    expect(commands).toEqual(['set a 1', 'load image']);
  });

  test('is stopped by Ctrl-C, which then reaches the device', async () => {
    const { run, device } = await startWithDevice('> ');
    const outcome = run('terminal.paste', { id: 'dev', text }).catch(({ message }) => message);
    await soon(() => device.heard).toBe('set a 1\r');
    await run('terminal.type', { id: 'dev', text: '\x03' });
    expect(await outcome).toContain('cancelled');
    expect(device.heard).toBe('set a 1\r\x03');
  });
});
