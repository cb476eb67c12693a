import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { until } from '../app/testing/waiting';
import { AuditChain } from '../storage/auditChain';

const logOf = async ({ run }, filter = {}) => (await run('audit.list', filter)).entries.toReversed();
const brief = (entries) => entries.map(({ who, kind, what }) => `${who}|${kind}|${what}`);
const send = (text) => ['run', { command: 'source.send', args: { id: 'dev', text } }];

test('a turn is logged in order: message, reads, consent, approval, write, denial and refusal', async () => {
  const harness = await startHarness();
  const { run, replies } = harness;
  await run('assistant.deviceControl', { on: true });
  const calls = [['channel_measure', { id: 'dev.temp' }], send('go'), send('stop'), ['provider_list', {}]];
  replies.push({ calls }, { text: 'Done.' });
  await run('assistant.send', { text: 'Start it' });
  for (const approve of [true, true, false]) await run('assistant.answer', { approve });
  const entries = await logOf(harness);
  expect(brief(entries.filter(({ kind }) => kind !== 'command'))).toEqual([
    'Sonde|connection|dev: Connected',
    'User|message|Start it',
    'Assistant|call|channel.measure',
    'User|consent|Device data to model.test',
    'Assistant|call|source.send',
    'User|approval|Send to dev',
    'Assistant|write|dev: 3 bytes',
    'Assistant|call|source.send',
    'User|denial|Send to dev',
    'Assistant|call|provider.list',
    'Assistant|call|provider.list was refused',
    'Assistant|message|Done.',
  ]);
  expect(entries.find(({ kind }) => kind === 'write').detail).toBe('go\\n');
  expect(entries.find(({ what }) => what === 'assistant.deviceControl').detail).toBe('{"on":true}');
});

test('what passes with no card, what is no command, and a consent given in set-up are logged', async () => {
  const harness = await startHarness();
  const { run, replies } = harness;
  const { id } = await run('analysis.run', { operation: 'statistics', inputs: ['dev.temp'] });
  await run('provider.add', { protocol: 'chat', baseUrl: 'https://other.test/v1', model: 'm' });
  await run('assistant.mode', { mode: 'smart' });
  await run('assistant.deviceControl', { on: true });
  const calls = [
    ['analysis_pin', { id }],
    send('led on'),
    send('led on'),
    ['nope', {}],
    ['run', { command: 'no.such' }],
  ];
  replies.push({ calls: [...calls, ['view_show', { page: 'settings' }]] }, { text: 'Done.' });
  await run('assistant.send', { text: 'Start it' });
  await run('assistant.answer', { approve: true, scope: 'conversation' });
  expect(brief(await logOf(harness)).filter((line) => /\|(?:approval|consent)\||failed/.test(line))).toEqual([
    'User|consent|Conversations to other.test',
    expect.stringMatching(/^Sonde\|approval\|Keep .* \(by Smart mode\)$/),
    'User|approval|Send to dev (for this conversation)',
    'Sonde|approval|Send to dev (by a rule)',
    'Assistant|call|nope failed',
    'Assistant|call|no.such failed',
    'Assistant|call|view.show failed',
  ]);
});

test('a script is named in all that it does, a control and a topic in their writes, and looking is not logged', async () => {
  const harness = await startHarness();
  const { run, registry, replies } = harness;
  const registers = [{ name: 'speed', table: 'holding', address: 0, access: 'rw' }];
  await run('source.add', {
    id: 'plc',
    link: { kind: 'serial' },
    decoder: { kind: 'modbus', timeoutMs: 10, registers },
  });
  await run('source.add', { id: 'hub', link: { kind: 'mqtt', url: 'ws://hub.test' } });
  for (const id of ['plc', 'hub']) await run('source.connect', { id });
  await run('widget.add', { id: 'fan', kind: 'slider', source: 'dev', payload: { kind: 'text', template: '{value}' } });
  await run('assistant.deviceControl', { on: true });
  replies.push({ calls: [send('go')] }, { text: '' });
  const before = (await logOf(harness)).length;
  for (const [name, args] of [
    ['link.addresses'],
    ['analysis.data', { id: 'dev.temp' }],
    ['assistant.send', { text: 'Start it' }],
    ['assistant.answer', { approve: false }],
    ['macro.run', { language: 'javascript', code: '' }],
    ['source.send', { id: 'hub', topic: 'lamp', text: 'ON' }],
    ['modbus.write', { id: 'plc', register: 'speed', value: 7 }],
    ['control.set', { id: 'fan', value: 1 }],
    ['control.set', { id: 'fan', value: 2 }],
  ])
    await registry.run(name, args, undefined, 'Script').catch(() => undefined);
  const entries = (await logOf(harness)).slice(before).filter(({ who }) => who !== 'Assistant');
  expect(new Set(entries.map(({ who }) => who))).toEqual(new Set(['Script']));
  expect(entries.map(({ what }) => what).join()).not.toMatch(/link.addresses|analysis.data|control.set/);
  expect(new Set(entries.map(({ kind }) => kind))).toEqual(new Set(['command', 'message', 'denial', 'macro', 'write']));
  expect(entries.map(({ what, detail }) => `${what} ${detail}`)).toEqual(
    expect.arrayContaining([
      'hub: 8 bytes lamp\\tON\\n',
      'modbus.write {"id":"plc","register":"speed","value":7}',
      expect.stringMatching(/^plc: 8 bytes 01 06 00 00 00 07/),
      expect.stringMatching(/from the control fan 1/),
    ]),
  );
});

test('no password, token or passphrase of a link, a server or the admin is logged, even in a refused address', async () => {
  const harness = await startHarness(null);
  const addresses = ['ws://me:plain/word@hub.test', 'me:plainword@hub.test', 'ws://hub.test/?x=plainword'];
  for (const [name, args] of [
    ...[...addresses, 'wss://hub.test/s/plainword0123456789/ws'].map((url) => [
      'source.setLink',
      { id: 'a', link: { kind: 'websocket', url } },
    ]),
    ['link.setPassword', { url: 'ws://hub.test', username: 'me', password: 'plainword' }],
    ['mcp.update', { id: 'web', token: 'plainword' }],
    ['admin.unlock', { passphrase: 'plainword' }],
  ])
    await harness.run(name, args).catch(() => undefined);
  const log = JSON.stringify(await logOf(harness));
  expect([log.match(/hub\.test/g).length, log.match(/plain|word\b(?<!Password)/)]).toEqual([5, null]);
});

test('arming, the writes of a sender and a macro run are logged', async () => {
  const harness = await startHarness();
  const { run, arm, written } = harness;
  const sender = { kind: 'timer', name: 'Beat', source: 'dev', everyMs: 20, payload: { kind: 'text', template: 'b' } };
  await run('sender.set', { id: 'beat', sender });
  await arm('beat');
  await until(() => written.length >= 6);
  await run('sender.stop', {});
  await run('macro.run', { language: 'javascript', code: 'print(1)' });
  expect(brief(await logOf(harness, { text: 'beat dev:' }))).toEqual([
    'User|arming|dev: Beat armed',
    expect.stringContaining(`Sender Beat|write|dev: ${written.length} bytes in ${written.length / 2} writes`),
    'User|arming|dev: Beat disarmed. It was stopped.',
  ]);
  const [macro] = await logOf(harness, { kind: 'macro' });
  expect(macro.detail).toContain(createHash('sha256').update('print(1)').digest('hex'));
});

test('no secret is logged: not a key, a typed password, or one that is typed across two entries', async () => {
  const harness = await startHarness('Password: ', { hasRealProviders: true });
  const { run, print } = harness;
  await run('provider.add', { protocol: 'chat', baseUrl: 'https://model.test/v1', model: 'm', apiKey: 'plainword1' });
  await run('source.send', { id: 'dev', text: 'plainword2' });
  print('\r\nsw1(config)#');
  for (const part of ['enable secret ', 'plainword3\r']) {
    for (const text of part) await run('source.send', { id: 'dev', text, ending: 'none' });
    await run('audit.list');
  }
  const log = JSON.stringify(await logOf(harness));
  expect(log).toContain('enable secret');
  expect(log).toContain('https://model.test/v1');
  expect(log).not.toContain('plainword');
});

test("two tabs make one chain, which the manual's script verifies, and any tampering shows", async () => {
  const { run, database, exported } = await startHarness(null);
  const event = (what) => ({ kind: 'command', who: 'User', what, atMs: 0 });
  const tabs = ['a', 'b'].map(async (tab) => {
    for (let i = 0; i < 5; i++) await new AuditChain(database).append([event(`${tab}${i} µ"`), event('and')]);
  });
  await Promise.all(tabs);
  const folder = mkdtempSync(path.join(tmpdir(), 'audit-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'log.jsonl');
  writeFileSync(file, await exported('export.audit'));
  const { head, ...verdict } = await run('audit.verify');
  expect(verdict).toEqual({ isIntact: true, entries: 21 });
  const script = /```js\n(.*?)```/s.exec(readFileSync('docs/audit.md', 'utf8'))[1];
  expect(String(execFileSync(process.execPath, ['--input-type=module', '-', file], { input: script })).trim()).toBe(
    head,
  );

  await database.delete('audit', 21);
  expect(await run('audit.verify', { head })).toMatchObject({ isIntact: false, problem: expect.stringMatching(/cut/) });
  await database.delete('audit', 9);
  expect((await run('audit.verify')).problem).toBe('Entry 9 is missing.');
  await database.put('audit', { ...(await database.get('audit', 4)), who: 'Assistant' }, 4);
  expect((await run('audit.verify')).problem).toBe('Entry 4 has been changed.');
});

test('paging and filters reach every entry once', async () => {
  const { run, database } = await startHarness(null);
  const events = Array.from({ length: 50 }, (_, i) => ({
    kind: i % 2 ? 'write' : 'call',
    who: 'User',
    what: `e${i}`,
    atMs: i * 1000,
  }));
  await new AuditChain(database).append(events);
  const seen = [];
  for (let page = { hasMore: true }; page.hasMore; seen.push(...page.entries))
    page = await run('audit.list', {
      kind: 'write',
      from: '1970-01-01T01:00:10+01:00',
      limit: 7,
      before: seen.at(-1)?.n,
    });
  expect(seen.map(({ what }) => what)).toEqual(Array.from({ length: 20 }, (_, i) => `e${49 - 2 * i}`));
});
