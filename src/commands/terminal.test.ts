import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { caseNamed } from '../../tools/cases.mjs';
import { startHarness } from '../app/testing/harness';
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

describe('typing key by key', () => {
  const echoOf = (key) => ({ '\x7f': '\b \b', '\r': '\r\n', '\x1b[D': '' })[key] ?? key;
  async function logOf(greeting, keys, reply) {
    const app = await startHarness(greeting);
    for (const [i, text] of keys.entries()) {
      await app.run('terminal.type', { id: 'dev', text });
      app.print(reply(text, i));
    }
    const [raw, log] = await Promise.all(
      ['raw', 'log'].map((format) => app.exported('export.bytes', { source: 'dev', format })),
    );
    return { raw: String(raw), sent: Array.from(String(log).matchAll(/\ttx\t(.*)/gi), ([, text]) => text).join('') };
  }

  test.each([
    ['no echo', 'zq7\r'.split(''), () => '', ''],
    ['an echo', 'zq7\r'.split(''), echoOf, '***\r\n'],
    ['a correction', 'zx\x7fq7\r'.split(''), echoOf, '**\b \b**\r\n'],
    ['a late correction', 'zx\x7fq'.split(''), (key, i) => ['z', 'x', '', '\b \bq'][i], '**\b \b*'],
    ['an arrow key', ['\x1b[D', 'z', 'q'], echoOf, '**'],
    ['a log message', 'zq7'.split(''), (key, i) => (i === 0 ? `${key}\r\nlink up\r\n` : key), '*\r\nlink up\r\n**'],
  ])('a password with %s is not stored', async (_name, keys, reply, stored) => {
    expect(await logOf('Password: ', keys, reply)).toEqual({ raw: `Password: ${stored}`, sent: '' });
  });

  test('a command that reads like a prompt is not taken for one', async () => {
    const command = 'echo token: abc';
    expect(await logOf('$ ', command.split(''), echoOf)).toEqual({ raw: `$ ${command}`, sent: command });
  });

  test('a prompt that follows a single key is one', async () => {
    const { raw, sent } = await logOf('menu> ', 'pzq'.split(''), (key) => (key === 'p' ? '\r\npassword: ' : key));
    expect({ raw, sent }).toEqual({ raw: 'menu> \r\npassword: **', sent: 'p' });
  });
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
    await expect.poll(() => device.heard).toBe('set a 1\r');
    await run('terminal.type', { id: 'dev', text: '\x03' });
    expect(await outcome).toContain('cancelled');
    expect(device.heard).toBe('set a 1\r\x03');
  });
});

describe('a search', () => {
  const search = (app, input) => app.run('capture.search', { source: 'dev', ...input });
  const texts = async (app, input) => (await search(app, input)).hits.map(({ text }) => text);

  test('ignores control codes, and gives the place, time and context of each line', async () => {
    const before = 'é one\r\n\r\ntwo\r';
    const app = await startHarness(`${before}\x1b[31mE\x1b[0mrr\x07or é 7\r\nthree\nfour\nerror 8`);
    const { hits } = await search(app, { query: 'Error é', matchCase: true, context: 2 });
    expect(hits).toEqual([
      {
        offset: Buffer.byteLength(before),
        timeS: expect.any(Number),
        text: 'Error é 7',
        match: [0, 7],
        before: ['é one', 'two'],
        after: ['three', 'four'],
      },
    ]);
    expect(await texts(app, { query: 'ERROR' })).toEqual(['Error é 7', 'error 8']);
    expect(await texts(app, { query: '31m' })).toEqual([]);
    expect(await texts(app, { query: '^(T.O|FOUR)$', kind: 'regex' })).toEqual(['two', 'four']);
    expect(await texts(app, { query: 'e', to: 7 })).toEqual(['é one']);
    await expect(search(app, { query: '(?=a)', kind: 'regex' })).rejects.toThrow('no look-around');
  });

  test('counts the hits that it does not give', async () => {
    const app = await startHarness(`${'boot\nother\n'.repeat(9000)}boot`);
    expect(await search(app, { query: 'boot', limit: 2 })).toMatchObject({ hits: { length: 2 }, total: 9001 });
    expect(await search(app, { query: 'boot', to: 22 })).toMatchObject({ total: 2 });
  });

  test('finds what the platform finds, page by page, in memory and on disk', async () => {
    const line = (i) =>
      `${i % 3 ? '\x1b[32m' : ''}I (${i}) ${['wifi', 'Bätt', 'BOOT'][i % 7] ?? 'app'}: v=${(i * 7919) % 1000}`;
    const lines = Array.from({ length: 9000 }, (_, i) => line(i));
    const bytes = Buffer.from(`${lines.join('\r\n')}\r\n`);
    const app = await startHarness('');
    for (let at = 0; at < bytes.length; at += 7001) app.print(bytes.subarray(at, at + 7001));
    const [{ id: capture }] = await app.run('capture.list');
    const plain = lines.map((each) => each.replace('\x1b[32m', ''));
    const queries = fc.constantFrom(
      'boot: v=9',
      'bätt.*=1\\d$',
      '(wifi|BOOT): v=5',
      '[wb].{4} v=77',
      '^I \\(\\d*00\\)',
    );
    const places = fc.constantFrom({}, { source: undefined, capture });
    await fc.assert(
      fc.asyncProperty(
        queries,
        fc.boolean(),
        places,
        fc.integer({ min: 20, max: 200 }),
        async (query, matchCase, place, limit) => {
          const found = [];
          for (let next = 0, hits; next !== undefined; found.push(...hits))
            ({ hits, next } = await search(app, { ...place, query, kind: 'regex', matchCase, limit, from: next }));
          expect(found.map(({ text }) => text)).toEqual(
            plain.filter((each) => new RegExp(query, matchCase ? '' : 'i').test(each)),
          );
          for (const { offset, text } of found)
            expect(String(bytes.subarray(offset, offset + 60)).split('\r')[0]).toContain(text);
        },
      ),
      { seed: 1, numRuns: 20 },
    );
  });

  test.each([-3, -1, 0])('finds bytes and words that lie %i from a boundary, in data with no lines', async (shift) => {
    const app = await startHarness(null);
    const { sources } = await app.open('a.bin', `${'x'.repeat(65_536 + shift)}needle${'x'.repeat(70_000)}`);
    const { hits } = await search(app, { source: sources[0], query: '6e 65 65 64', kind: 'hex' });
    expect(hits.map(({ offset }) => offset)).toEqual([65_536 + shift]);
    const words = await search(app, { source: sources[0], query: 'needle' });
    expect(words.hits.map(({ text, match }) => text.slice(...match))).toEqual(['needle']);
  });

  test('does not join the last line of one connection to the first of the next', async () => {
    const app = await startHarness('half');
    await app.run('source.disconnect', { id: 'dev' });
    await app.run('source.connect', { id: 'dev' });
    app.print('boot\n');
    const [{ id: capture }] = await app.run('capture.list');
    for (const place of [{}, { source: undefined, capture }])
      expect(await texts(app, { ...place, query: '.', kind: 'regex' })).toEqual(['half', 'boot']);
  });
});

test('a line has the same time in the terminal, in a search of memory and in a search of the disk', async () => {
  const app = await startHarness('one\n');
  await new Promise((resolve) => setTimeout(resolve, 20));
  const { timeS: beforeS } = await app.run('terminal.type', { id: 'dev', text: 'x' });
  app.print('two\n');
  const { timeS: afterS } = await app.run('terminal.type', { id: 'dev', text: 'x' });
  const { timesS, next } = await app.engine.terminals.tail('dev', { offset: 0, note: 0 }, 100);
  const [inMemory, onDisk] = await Promise.all(
    [{ source: 'dev' }, { capture: next.capture }].map(
      async (place) => (await app.run('capture.search', { ...place, query: 'two' })).hits[0].timeS,
    ),
  );
  const [{ timeS: startS }] = await app.run('source.events', { id: 'dev' });
  expect(timesS.get(4)).toBeGreaterThan(beforeS - 0.001);
  expect(timesS.get(4)).toBeLessThan(afterS);
  expect(inMemory).toBeCloseTo(timesS.get(4), 6);
  expect(onDisk + startS).toBeCloseTo(inMemory, 6);
});
