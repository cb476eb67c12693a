import { describe, expect, test } from 'vitest';
import { caseNamed } from '../../tools/cases.mjs';
import { BASH, hasPty } from '../../tools/consoles.mjs';
import { change, DONE, entriesOf, GO } from '../agent/testing/replies';
import { startProgram, startSwitch, startWith } from '../app/testing/consoles';
import { soon } from '../app/testing/waiting';
import { BAD_PORT } from '../core/devices/switchOutput';
import { quickly } from './testing/attachDevice';

const LOG = '*Mar  1 00:01:02.003: %LINK-3-UPDOWN: Interface Fa0/1, changed state to up';
const inTurn =
  (...replies) =>
  () =>
    replies.shift();

test('assistant-pager-and-exact-bytes', async () => {
  const {
    input_text: text,
    chunk_at: [at],
    expect: wanted,
  } = caseNamed('assistant-pager-and-exact-bytes');
  const { call, approve, sent } = await startWith('', inTurn(text.slice(0, at), text.slice(at)));
  const card = await call('console.run', { command: 'show ports' });
  expect([Buffer.from(card.bytes).toString(), card.typing.mayFollow, sent()]).toEqual([
    'show ports\r',
    expect.stringMatching(/Space.*Ctrl-C/),
    '',
  ]);
  expect(JSON.parse((await approve()).text)).toMatchObject({
    ended: 'prompt',
    at: 'sw1#',
    output: wanted.text_lines.join('\n'),
  });
  expect(sent()).toBe(wanted.tx_text);
});

test('assistant-stops-at-confirmation', async () => {
  const { input_text: text, expect: wanted } = caseNamed('assistant-stops-at-confirmation');
  const { approved, sent, run } = await startWith('', inTurn(text));
  expect(JSON.parse((await approved('console.run', { command: 'restart' })).text).ended).toBe('question');
  expect((await run('console.status', { id: 'dev' })).text).toBe('Unsaved changes will be lost. Go on? [y/n]:');
  expect(sent()).toBe(wanted.tx_text);
});

test('assistant-masks-secrets, also against a search for them', async () => {
  const { input_text: text, expect: wanted } = caseNamed('assistant-masks-secrets');
  const { call, approved, requests } = await startWith(text, () => `show run\r\n${text}`);
  expect((await call('console.screen', {})).text).toContain('community [masked] RO');
  expect(JSON.parse((await approved('console.run', { command: 'show run', find: 'CANARY_O' })).text).matches).toBe(0);
  expect(JSON.parse((await call('console.wait', { pattern: 'CANARY_T', timeoutS: 0 })).text).isFound).toBe(false);
  for (const canary of wanted.never_sent) expect(JSON.stringify(requests)).not.toContain(canary);
});

test('a long listing keeps its tail, and the rest is found with its heading', async () => {
  const { approved, call, facts, sent } = await startSwitch();
  facts.contextTokens = 8000;
  const { text } = await approved('console.run', { command: 'sh int' });
  expect(text.length).toBeLessThanOrEqual(3600);
  expect(JSON.parse(text)).toMatchObject({
    lines: 187,
    output: expect.stringMatching(/FastEthernet0\/24 [^]*collisions$/),
    cut: expect.stringContaining('console.search'),
  });
  expect(JSON.parse((await call('console.search', { find: String.raw`[1-9]\d* CRC` })).text).output).toMatch(
    new RegExp(String.raw`^\d+\t${BAD_PORT.name} is up.*\n\d+\t.* ${BAD_PORT.crcErrors} CRC.*$`),
  );
  expect(sent()).toBe(`sh int\r${' '.repeat(8)}`);
});

test.each([
  ['Junos', 'a@b> ', '---(more)---', '\r            \r'],
  ['Huawei', '<core>', '  ---- More ----', '\x1b[16D                \x1b[16D'],
  ['a pager that is not rubbed out', 'sw1#', '--More--', '\r\n'],
  ['a log line at the pager', 'sw1#', ` --More-- \r\n${LOG}\r\n`, ''],
])('paging on %s', async (_name, prompt, more, rubOut) => {
  const { enter, sent } = await startWith(
    prompt,
    inTurn(`list\r\none\r\n${more}`, `${rubOut}two\r\n${more}`, `${rubOut}three\r\n${prompt}`),
  );
  expect([(await enter('list')).output, sent()]).toEqual(['one\ntwo\nthree', 'list\r  ']);
});

test('log lines are set apart, and do not hide the prompt', async () => {
  const { enter } = await startWith(
    'sw1#',
    inTurn(`show x\r\none\r\n\r\n${LOG}\r\ntwo\r\nsw1#\r\n${LOG}\r\n`, `show log\r\n${LOG}\r\nsw1#`),
  );
  expect(await enter('show x')).toMatchObject({ ended: 'prompt', output: 'one\ntwo', logs: [LOG, LOG] });
  expect((await enter('show log')).output).toBe(LOG);
});

test('silence ends in Ctrl-C, and keeps what came', async () => {
  const { enter, sent } = await startWith('sw1#', inTurn('trace\r\nhop 1\r\n', '\r\nsw1#'));
  expect(await enter('trace', { timeoutS: 0.2 })).toMatchObject({ ended: 'timeout', output: 'hop 1', at: 'sw1#' });
  expect(sent()).toBe('trace\r\x03');
});

/** Enters a command, which the device answers with these parts, ten a second. */
async function enterAnswered(prompt, parts) {
  const { enter, print, sent } = await startWith(prompt, () => {
    for (const [i, part] of parts.entries()) setTimeout(() => print(part), 100 * (i + 1));
  });
  return { ...(await quickly(() => enter('status', { timeoutS: 1 }))), sent: sent() };
}

test('only silence counts against the timeout', async () => {
  const parts = ['status\r\n', ...Array(30).fill('working\r\n'), 'sw1#'];
  expect(await enterAnswered('sw1#', parts)).toMatchObject({ ended: 'prompt', lines: 30, sent: 'status\r' });
});

test('a device that streams is listened to for a while, and not interrupted', async () => {
  const { ended, output, sent } = await enterAnswered('', Array(100).fill('temp:1\n'));
  expect([ended, output.slice(0, 6), sent]).toEqual(['limit', 'temp:1', 'status\r']);
});

test('waiting finds a reply that came first, and not the echo', async () => {
  const { run, print } = await startWith('$ ');
  const wait = async (timeoutS) => (await run('console.wait', { id: 'dev', pattern: 'done$', timeoutS })).isFound;
  await run('console.keys', { id: 'dev', keys: String.raw`make; echo done\r` });
  print('make; echo done\r\n');
  expect(await wait(0)).toBe(false);
  print('done\r\n');
  expect(await wait(0)).toBe(true);
});

test("a poll sends nothing between the user's command and the question that it raises", async () => {
  const { run, arm, type, sent } = await startWith('sw1#', (keys) =>
    keys === 'reload\r' ? 'reload\r\n' : `${keys}\n1\r\nsw1#`,
  );
  await type('reload\r');
  const sender = {
    kind: 'poll',
    name: 'x',
    source: 'dev',
    protocol: 'console',
    everyMs: 20,
    queries: [{ send: 'show x' }],
  };
  await run('sender.set', { id: 'p', sender });
  await arm('p');
  await soon(async () => JSON.stringify(await run('sender.status', { id: 'p' }))).toContain('waits for the prompt');
  await run('sender.stop', {});
  expect(sent()).toBe('reload\r');
});

test('instruments and modems have no prompt, and are known by their answers', async () => {
  const meter = await startWith('', inTurn('Acme,DMM1,7,1.0\n', '+1.5E+00\n'));
  await meter.enter('*IDN?');
  expect([(await meter.enter('MEAS:VOLT?')).output, meter.sent()]).toEqual(['+1.5E+00', '*IDN?\nMEAS:VOLT?\n']);
  expect((await meter.run('console.status', { id: 'dev' })).dialect).toBe('scpi');
  const modem = await startWith('', inTurn('AT+CSQ\r\r\n+CSQ: 20,0\r\n\r\nOK\r\n'));
  expect((await modem.enter('AT+CSQ')).output).toBe('+CSQ: 20,0\n\nOK');
  expect((await modem.run('console.status', { id: 'dev' })).dialect).toBe('at');
});

test('Stop interrupts a command, and unplugging ends it', async () => {
  const { call, run, sent, enter, print } = await startWith('sw1#', (keys) => (keys === '\x03' ? '' : keys + '\n'));
  await call('console.run', { command: 'trace', timeoutS: 600 });
  const answered = run('assistant.answer', { approve: true });
  await soon(sent).toBe('trace\r');
  await Promise.all([run('assistant.stop'), answered]);
  expect(sent()).toBe('trace\r\x03');
  print('\r\nsw1#');
  const running = enter('again', { timeoutS: 600 });
  await soon(sent).toContain('again');
  await run('source.disconnect', { id: 'dev' });
  expect((await running).ended).toBe('closed');
});

test('a password reaches neither the model, the transcript nor the capture, though it is echoed', async () => {
  const { approved, call, type, run, requests, assistant, reaches } = await startWith(
    'sw1>',
    inTurn('enable\r\nPassword: ', 'Tr0ub4dor\r\nsw1#'),
  );
  expect(JSON.parse((await approved('console.run', { command: 'enable' })).text).ended).toBe('password');
  await type('Tr0ub4dor\r');
  await reaches('ready');
  expect((await call('console.screen', {})).text).toContain('Password: ****');
  const [{ id, bytes }] = await run('capture.list');
  const { base64 } = await run('capture.read', { id, offset: 0, length: bytes });
  expect(JSON.stringify([requests, entriesOf(assistant), atob(base64)])).not.toContain('Tr0ub4dor');
});

test('a reply becomes a channel once the user arms its poll, which takes turns with commands', async () => {
  const { run, arm, replies, device, values, enter, type, reaches } = await startSwitch('smart');
  const send = 'show processes cpu';
  const queries = [
    { send, name: 'cpu', after: 'one minute:' },
    { send: 'sh int | i 9312', name: 'crc', item: 2 },
  ];
  replies.push(
    change([
      'sender.set',
      { id: 'p', sender: { kind: 'poll', name: 'CPU', source: 'dev', protocol: 'console', everyMs: 30, queries } },
    ]),
    DONE,
  );
  await run(...GO);
  expect(device.entered).toEqual([]);
  await arm('p');
  const moreReadings = async () => {
    const { length } = await values('dev.cpu').catch(() => []);
    await soon(async () => (await values('dev.cpu').catch(() => [])).length).toBeGreaterThan(length + 1);
  };
  await moreReadings();
  expect(await enter('show interfaces')).toMatchObject({ lines: 187 });
  await moreReadings();
  // An armed poll must not answer for the user either.
  await enter('reload');
  await soon(async () => JSON.stringify(await run('sender.status', { id: 'p' }))).toContain('question');
  expect(device.entered.at(-1)).toBe('reload');
  await type('n\r');
  await reaches('ready');
  await moreReadings();
  await run('sender.stop', {});
  expect([new Set(await values('dev.cpu')), new Set(await values('dev.crc'))]).toEqual([
    new Set([14]),
    new Set([9312]),
  ]);
});

describe.skipIf(!hasPty)('real bash', () => {
  test('gives output without echo, colour or prompt, and follows a prompt that changes', async () => {
    const { enter, run } = await startProgram(BASH);
    const long = 'word '.repeat(50).trim();
    expect((await enter(`echo ${long}`)).output).toBe(long);
    expect((await enter(String.raw`printf '\033[31mred\033[0m\n50%%\r100%%\n'`)).output).toBe('red\n100%');
    expect(await enter('mkdir d; cd d')).toMatchObject({ output: '', at: expect.stringContaining('~/d') });
    expect(await enter('printf unfinished')).toMatchObject({ ended: 'prompt', output: 'unfinished' });
    expect((await enter('seq 100 | more')).output).toBe(Array.from({ length: 100 }, (_, i) => i + 1).join('\n'));
    expect((await run('console.status', { id: 'dev' })).dialect).toBe('posix');
  });

  test('is usable after a timeout', async () => {
    const { enter } = await startProgram(BASH);
    expect(await enter('sleep 60', { timeoutS: 0.3 })).toMatchObject({ ended: 'timeout' });
    expect((await enter('echo back')).output).toBe('back');
  });

  test('can be polled', async () => {
    const { run, arm, values } = await startProgram(BASH);
    const queries = [{ send: "printf 'eth0 up 7\\nrx: 42.5 kB\\n'", name: 'rx', after: 'rx:' }];
    await run('sender.set', {
      id: 'p',
      sender: { kind: 'poll', name: 'rx', source: 'dev', protocol: 'console', everyMs: 50, queries },
    });
    await arm('p');
    await soon(async () => (await values('dev.rx').catch(() => [])).slice(0, 3)).toEqual([42.5, 42.5, 42.5]);
    await run('sender.stop', {});
  });
});
