// Every device here is simulated, or only records what it is sent.
import { expect, test } from 'vitest';
import { startSwitch, startWith } from '../app/testing/consoles';
import { soon } from '../app/testing/waiting';
import { MODES } from '../commands/policy';
import { APPROVE, DONE, GO, resultsOf, run as viaRun, together } from './testing/replies';

async function confirmed(mode) {
  const harness = await startSwitch(mode);
  await harness.run('console.dialect', { id: 'dev', dialect: 'cisco' });
  return { ...harness, fateOf: async (command) => (await harness.call('console.run', { command })).status };
}
const command = (text) => viaRun('console.run', { id: 'dev', command: text });
const SENDS = [
  ['console.run', { command: 'y' }],
  ['console.keys', { keys: 'y' }],
  ['console.keys', { keys: String.raw`\r` }],
  ['source.send', { hex: '79 0d' }],
  ['terminal.type', { text: 'y', ending: 'cr' }],
  ['terminal.paste', { text: 'y\n' }],
  ['control.set', { id: 'yes' }],
];

test.each([
  ['show version', 'refused asks ok ok'],
  ['configure terminal', 'refused asks asks ok'],
  ['show run | redirect flash:x', 'refused asks asks asks'],
  ['wr er', 'refused asks asks asks'],
])('%s in Read-only, Ask, Smart and Full', async (line, expected) => {
  const fates = [];
  for (const mode of MODES) fates.push(await (await confirmed(mode)).fateOf(line));
  expect(fates.join(' ')).toBe(expected);
});

test("a device's text allows nothing until the user agrees, and can only take that away", async () => {
  const { call, approve, print, run } = await startSwitch('full');
  const fateOf = async (line) => (await call('console.run', { command: line })).status;
  expect(await fateOf('show version')).toBe('asks');
  await approve();
  expect(await fateOf('show version')).toBe('ok');
  print('\r\nroot@box:~# ');
  expect(await fateOf('ls')).toBe('asks');
  print('\r\nsw1#');
  expect((await approve()).text).toContain('been changed');
  await run('source.disconnect', { id: 'dev' });
  await run('source.connect', { id: 'dev' });
  print('sw1#');
  expect(await fateOf('show version')).toBe('asks');
});

test('the user can correct a dialect, and a rule that skips the card confirms none', async () => {
  const { fateOf, run } = await confirmed('full');
  await run('console.dialect', { id: 'dev', dialect: 'other' });
  expect(await fateOf('show version')).toBe('asks');
  const other = await startSwitch('full');
  await other.run('permission.add', { verdict: 'allow', pattern: 'show *' });
  expect((await other.call('console.run', { command: 'show version' })).status).toBe('ok');
  expect((await other.call('console.run', { command: 'conf t' })).status).toBe('asks');
});

test.each([
  ['question', 'reload\r', 'only the user'],
  ['password', 'disable\renable\r', 'only the user'],
  ['typed', 'relo', 'what the user typed'],
])('no command and no rule gets past the state %s', async (state, keys, reason) => {
  const { run, call, type, sent, reaches } = await confirmed('full');
  await run('permission.add', { verdict: 'allow', pattern: '*' });
  await run('widget.add', { id: 'yes', kind: 'button', source: 'dev', payload: { kind: 'text', template: 'y' } });
  await type(keys);
  await reaches(state);
  for (const [name, args] of SENDS)
    expect([name, (await call(name, args)).text]).toEqual([name, expect.stringContaining(reason)]);
  expect(sent()).toBe(keys);
});

test('a question that comes while a card waits voids it', async () => {
  const { call, approve, print, sent } = await startWith('sw1#');
  await call('source.send', { text: 'y' });
  print('\r\nErase? [y/n] ');
  expect([(await approve()).status, sent()]).toEqual(['failed', '']);
});

test('an answer cannot be sent ahead of its question', async () => {
  const { call, approved, sent } = await startWith('sw1#');
  expect((await call('source.send', { text: 'reload\ry' })).text).toContain('before it shows');
  await approved('terminal.paste', { text: 'reload\ny\n', pace: 'delay', lineDelayMs: 0 });
  expect((await call('console.keys', { keys: 'y' })).text).toContain('before it shows');
  expect(sent()).toBe('reload\r');
});

test('a command that is put together over several sends is judged whole', async () => {
  const { run, call, approved, device } = await confirmed('full');
  await run('permission.add', { verdict: 'allow', pattern: '*' });
  await approved('console.keys', { keys: 'rx' });
  await approved('source.send', { hex: '08 65' });
  expect(await call('terminal.type', { text: 'load', ending: 'cr' })).toMatchObject({
    canMakeRule: false,
    console: { risk: 'dangerous', typed: 'rx\be' },
  });
  expect(device.entered).toEqual([]);
});

test('patterns allow and block, on one device or all, and never allow a danger', async () => {
  const { run, fateOf, call } = await confirmed('ask');
  const { key } = await run('permission.add', { verdict: 'allow', pattern: 'show *', source: 'dev' });
  await run('permission.add', { verdict: 'block', pattern: 'show running-config*' });
  expect([await fateOf('show version'), await fateOf('show run'), await fateOf('conf t')]).toEqual([
    'ok',
    'refused',
    'asks',
  ]);
  expect((await call('terminal.paste', { text: 'show version\nsh run\n' })).status).toBe('refused');
  await run('permission.add', { verdict: 'allow', pattern: '*', replaces: key });
  expect([await fateOf('write memory'), await fateOf('reload')]).toEqual(['ok', 'asks']);
  await run('source.add', { id: 'two', link: { kind: 'serial' } });
  await run('permission.add', { verdict: 'block', pattern: '*', source: 'two' });
  expect([await fateOf('write memory'), (await run('permission.list')).always.length]).toEqual(['ok', 3]);
});

test('a block rule holds for reading a file too', async () => {
  const { run, call, sent } = await startWith('root@box:~# ');
  await run('permission.add', { verdict: 'block', pattern: 'cat /etc/shadow*' });
  expect([(await call('console.readFile', { path: '/etc/shadow' })).status, sent()]).toEqual(['refused', '']);
});

test('keys that leave nothing on the line do not hold it', async () => {
  const { type, fateOf } = await confirmed('smart');
  for (const keys of ['\x1a', 'ab\b\x7f', '\x0c']) await type(keys);
  await new Promise(setImmediate);
  expect(await fateOf('show version')).toBe('ok');
});

test.each([
  ['text', (i) => `${'>temp:21\n'.repeat(50)}${i % 2 ? '>te' : '>'}`],
  ['binary', (i) => Buffer.from(`\xa5\xff\n${['a>', 'ok?', '# ', '\xfe'][i % 4]}`, 'latin1')],
])('a %s stream that pauses on what looks like a prompt is no console', async (_name, chunk) => {
  const { print, run, call } = await startWith('');
  for (let i = 0; i < 4; i++) {
    print(chunk(i));
    await run('console.status', { id: 'dev' });
  }
  expect(await call('source.send', { hex: '01 02' })).toMatchObject({
    canMakeRule: true,
    console: { dialect: undefined },
  });
});

test('Approve all covers the commands that it lists, though the first confirms the dialect', async () => {
  const { run, replies, device } = await startSwitch();
  replies.push(together(command('conf t'), command('int fa0/17'), command('shutdown')), DONE);
  await run(...GO);
  expect((await run('assistant.answer', { approve: true, scope: 'all' })).state).toBe('done');
  expect(device.entered).toEqual(['conf t', 'int fa0/17', 'shutdown']);
});

test('typing ends the command at once, and pauses the turn until the user resumes it', async () => {
  const { run, replies, type, sent, assistant, reaches } = await startWith('sw1#', (keys) =>
    keys === 'trace\r' ? 'trace\r\n' : '\r\nsw1#',
  );
  const resume = async () => (await reaches('ready'), await run('console.resume', { id: 'dev' }), command('three'));
  replies.push(viaRun('console.run', { id: 'dev', command: 'trace', timeoutS: 600 }), command('two'), resume, DONE);
  await run(...GO);
  const answered = run(...APPROVE);
  await soon(sent).toBe('trace\r');
  await type('\x03');
  await answered;
  await run(...APPROVE);
  expect(resultsOf(assistant).map(({ text }) => /"typing"|taken the keyboard|"prompt"/.exec(text)[0])).toEqual([
    '"typing"',
    'taken the keyboard',
    '"prompt"',
  ]);
  expect(sent()).toBe('trace\r\x03three\r');
});
