import { describe, expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';

const stored = ({ storage }) =>
  [...storage.files.values()].map(({ bytes }) => Buffer.from(bytes).toString('latin1')).join('');

describe('a password prompt', () => {
  test.each([
    'Password: ',
    'login: root\r\nPassword:',
    '[sudo] password for pi: ',
    "Enter passphrase for key '/root/.ssh/id':",
    'Enter WiFi password\r\n',
    '\x1b[1mPIN:\x1b[0m ',
    'Password: \r\n%LINK-3-UPDOWN: Interface Gi0/1, changed state to up\r\n',
  ])('%j keeps what is typed out of the capture, and only that', async (prompt) => {
    const app = await startHarness(prompt);
    await app.run('source.send', { id: 'dev', text: 'hunter2' });
    app.print('\r\n$ ');
    await app.run('source.send', { id: 'dev', text: 'uptime' });
    await app.run('source.disconnect', { id: 'dev' });
    expect(Buffer.from(app.written).toString()).toBe('hunter2\nuptime\n');
    expect(stored(app)).not.toContain('hunter2');
    expect(stored(app)).toContain('uptime');
  });

  test.each(['pin: 13\n', 'Pin 13:\n', 'password changed\n', 'bypass: \n', 'tokens: 5\n'])(
    '%j is not one',
    async (text) => {
      const app = await startHarness(text);
      await app.run('source.send', { id: 'dev', text: 'hunter2' });
      await app.run('source.disconnect', { id: 'dev' });
      expect(stored(app)).toContain('hunter2');
    },
  );

  test.each([
    [['hunter2'], ['hun', 'ter2\r\nok'], 'Password: *******\r\nok'],
    [['hunter2'], ['h', 'ello'], 'Password: hello'],
    [['hunter2'], ['\r\nYou entered: hu', 'nter2\r\n'], 'Password: \r\nYou entered: *******\r\n'],
    [['1234'], ['1234\r\nv:1234\n'], 'Password: ****\r\nv:1234\n'],
    [['hun', 'ter2'], ['hunter2\r\n'], 'Password: *******\r\n'],
  ])('typing %j and getting %j back stores %j', async (typed, replies, expected) => {
    const app = await startHarness('Password: ');
    for (const [i, text] of typed.entries())
      await app.run('source.send', { id: 'dev', text, ending: i === typed.length - 1 ? 'cr' : 'none' });
    for (const reply of replies) app.print(reply);
    expect(String(await app.exported('export.bytes', { source: 'dev' }))).toBe(expected);
    expect(String(await app.exported('export.bytes', { source: 'dev', format: 'log' }))).not.toMatch(/hun|ter2/);
  });
});

test('a second prompt for the same password is one too', async () => {
  const app = await startHarness('New password: ');
  for (const prompt of ['\r\nConfirm: ', '\r\nTry again: ', '\r\n$ ']) {
    expect(await app.run('source.send', { id: 'dev', text: 'hunter2' })).toMatchObject({ isWithheld: true });
    app.print(prompt);
  }
  expect(await app.run('source.send', { id: 'dev', text: 'ls' })).not.toHaveProperty('isWithheld');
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
  ])('a password with %s is not stored', async (_name, keys, reply, echo) => {
    expect(await logOf('Password: ', keys, reply)).toEqual({ raw: `Password: ${echo}`, sent: '' });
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
