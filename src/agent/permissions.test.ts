import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import * as model from './testing/replies';
import { APPROVE, change, DENY, DONE, GAUGE, GO, questionOf, resultsOf, send, together } from './testing/replies';

const textOf = (written) => Buffer.from(written).toString();

async function start(mode = 'ask') {
  const harness = await startHarness();
  await harness.run('assistant.mode', { mode, confirm: true });
  await harness.run('assistant.deviceControl', { on: true });
  /** What happens to one call: it runs, is refused, or brings up a card, which is left waiting. */
  const fateOf = async (reply) => {
    harness.replies.splice(0, 9, reply, DONE);
    if ((await harness.run(...GO)).state !== 'waiting') return resultsOf(harness.assistant).at(-1).status;
    return questionOf(harness.assistant).kind === 'consent' ? 'consent' : 'asks';
  };
  return { ...harness, fateOf };
}

test.each([
  ['reading the project', model.run('project.get'), 'ok ok ok ok'],
  ['reading device data', model.run('source.frames', { id: 'dev' }), 'consent consent consent consent'],
  ['an edit', change(GAUGE), 'refused asks ok ok'],
  ['an edit that cannot be undone', model.run('marker.add', { source: 'dev', text: 'x' }), 'refused asks asks asks'],
  ['a delete', model.run('source.clear', { id: 'dev' }), 'refused asks asks asks'],
  ['a delete among edits', change(GAUGE, ['source.remove', { id: 'dev' }]), 'refused asks asks asks'],
  ['a send', send('led on'), 'refused asks asks asks'],
  [
    'port settings among edits',
    change(GAUGE, ['source.setPort', { id: 'dev', baudRate: 1200 }]),
    'refused asks asks asks',
  ],
  ['a mode', model.run('assistant.mode', { mode: 'smart' }), 'refused refused refused refused'],
])('%s in Read-only, Ask, Smart and Full', async (_name, reply, expected) => {
  const fates = [];
  for (const mode of ['readOnly', 'ask', 'smart', 'full']) fates.push(await (await start(mode)).fateOf(reply));
  expect(fates.join(' ')).toBe(expected);
});

test('Full needs a confirmation and lasts for one conversation', async () => {
  const { run, fateOf } = await start('full');
  await expect(run('assistant.mode', { mode: 'full' })).rejects.toThrow('confirm');
  expect(await fateOf(change(GAUGE))).toBe('ok');
  await run('conversation.new');
  expect(await fateOf(change(GAUGE))).toBe('asks');
});

test('a rule covers edits, for its conversation or until it is removed, and never a delete', async () => {
  const { run, fateOf } = await start();
  await fateOf(change(GAUGE));
  await run('assistant.answer', { approve: true, scope: 'conversation' });
  expect(await fateOf(change(GAUGE))).toBe('ok');
  expect(await fateOf(change(['dashboard.reset', {}]))).toBe('asks');
  await expect(run('assistant.answer', { approve: true, scope: 'always' })).rejects.toThrow('No rule');

  await run('conversation.new');
  expect(await fateOf(change(GAUGE))).toBe('asks');
  await run('assistant.answer', { approve: true, scope: 'always' });
  await run('conversation.new');
  expect([await fateOf(change(GAUGE)), await fateOf(send('x'))]).toEqual(['ok', 'asks']);
  await run('permission.remove', { key: (await run('permission.list')).always[0].key });
  expect(await fateOf(change(GAUGE))).toBe('asks');
});

test('a device rule holds for those bytes and that device, with device control on', async () => {
  const { run, fateOf, written } = await start();
  await fateOf(send('status'));
  await run('assistant.answer', { approve: true, scope: 'always' });
  expect(await fateOf(model.run('source.send', { id: 'dev', hex: '73 74 61 74 75 73 0a' }))).toBe('ok');
  expect(await fateOf(send('status; x'))).toBe('asks');
  await run('assistant.deviceControl', { on: false });
  expect(await fateOf(send('status'))).toBe('refused');
  await run('assistant.deviceControl', { on: true });
  await run('source.remove', { id: 'dev' });
  await run('source.add', { id: 'dev', link: { kind: 'serial' } });
  await run('source.connect', { id: 'dev' });
  expect(await fateOf(send('status'))).toBe('asks');
  expect(textOf(written)).toBe('status\nstatus\n');
});

test.each(['reload', 'wr er', 'rm -rf /', 'AT+RST', 'ERASE flash:', 'mkfs.ext4 /dev/sda'])(
  '%s cannot be allowed by a rule',
  async (text) => {
    const { fateOf, assistant } = await start();
    await fateOf(send(text));
    expect(questionOf(assistant).canMakeRule).toBe(false);
  },
);

test('a block rule beats Full, and a reason for denying reaches the model', async () => {
  const { run, fateOf, requests } = await start('full');
  await fateOf(send('heat on'));
  await run('assistant.answer', { approve: false, scope: 'always', reason: 'the tank is empty' });
  expect(requests.at(-1).entries.at(-1).text).toContain('the tank is empty');
  expect(await fateOf(send('heat on'))).toBe('refused');
});

test('Approve all covers what the card lists, and nothing in a later reply', async () => {
  const { run, replies, assistant, written } = await start();
  const unit = change(['channel.set', { id: 'dev.temp', unit: 'K' }]);
  replies.push(together(send('a'), change(GAUGE), model.run('project.get'), unit, send('b')), send('b'), DONE);
  await run(...GO);
  expect(questionOf(assistant).others.map((other) => other.diff?.[0].kind ?? textOf(other.bytes))).toEqual([
    expect.any(String),
    'change',
    'b\n',
  ]);
  expect((await run('assistant.answer', { approve: true, scope: 'all' })).state).toBe('waiting');
  expect([textOf(written), (await run('project.get')).channels]).toEqual(['a\nb\n', { 'dev.temp': { unit: 'K' } }]);
});

test('what Approve all covered is shown again if it is no longer the same', async () => {
  const { run, replies, assistant } = await start();
  replies.push(together(send('a'), change(['channel.set', { id: 'dev.temp', scale: 2 }])), DONE);
  await run(...GO);
  await run('channel.set', { id: 'dev.temp', scale: 5 });
  expect((await run('assistant.answer', { approve: true, scope: 'all' })).state).toBe('waiting');
  expect(questionOf(assistant).diff[0].details).toEqual(['scale: 5 → 2']);
});

test.each([
  ['the mode became Read-only', 'Read-only', [['assistant.mode', { mode: 'readOnly' }]]],
  ['device control was turned off', 'Device control is off', [['assistant.deviceControl', { on: false }]]],
  ['the device reconnected', 'reconnected', ['disconnect', 'connect'].map((verb) => [`source.${verb}`, { id: 'dev' }])],
])('an approval is void if %s while the card waited', async (_name, cause, steps) => {
  const { run, fateOf, written, assistant } = await start();
  await fateOf(send('a'));
  for (const step of steps) await run(...step);
  await run(...APPROVE);
  expect([resultsOf(assistant).at(-1).text, written]).toEqual([expect.stringContaining(cause), []]);
});

test('grant and retry lifts just what was refused', async () => {
  const { run, replies, assistant } = await startHarness();
  await run('assistant.mode', { mode: 'readOnly' });
  replies.push(change(GAUGE), DONE, send('a'), DONE, send('a'));
  await run(...GO);
  expect((await run('assistant.grant')).granted).toEqual(['leaveReadOnly']);
  expect(await run('permission.list')).toMatchObject({ mode: 'ask', deviceControl: false });
  expect(await run('assistant.grant')).toMatchObject({ state: 'waiting', granted: ['deviceControl'] });
  expect(textOf(questionOf(assistant).bytes)).toBe('a\n');
});

test('turning the assistant off withdraws its card, and nothing more is sent', async () => {
  const { run, fateOf, requests, reload } = await start();
  await fateOf(change(GAUGE));
  await run('assistant.enable', { on: false });
  await expect(run(...APPROVE)).rejects.toThrow('No card');
  await reload();
  await expect(run(...GO)).rejects.toThrow('is off');
  expect(requests).toHaveLength(1);
});

test('nothing goes to a provider without its consent, nor device data once that is withdrawn', async () => {
  const { run, replies, requests, profile } = await startHarness();
  profile.consentMs = undefined;
  replies.push(model.run('source.frames', { id: 'dev' }), DONE);
  await run(...GO);
  expect([(await run(...DENY)).state, requests]).toEqual(['failed', []]);
  await run('assistant.retry');
  await run(...APPROVE);
  expect((await run(...APPROVE)).state).toBe('done');
  await run('permission.withdrawData');
  await run(...GO);
  expect([(await run(...DENY)).state, requests.length]).toEqual(['failed', 2]);
});

test('secrets in device text and in the project are masked, however the model asks', async () => {
  const pem = [
    '-----BEGIN PRIVATE KEY-----',
    'CANARYfive0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKjMzEfYyjiWA4R',
    '-----END PRIVATE KEY-----',
  ];
  const printed = ['snmp-server community CANARY_ONE RO', 'username ops secret 0 CANARY_TWO', ...pem];
  const json = '{"temp":20,"password":"CANARY_THREE"}';
  const { run, replies, requests, profile, assistant } = await startHarness(
    [...printed, json, json, json, ''].join('\r\n'),
  );
  profile.isLocal = true;
  const code = 'const password = "CANARY_FOUR";\nfunction transform(value) { return value; }';
  await run('channel.compute', { id: 'dev.same', definition: { kind: 'script', input: 'dev.temp', code } });
  const [{ id: capture }] = await run('capture.list');
  replies.push(
    together(
      model.run('source.frames', { id: 'dev' }),
      model.run('project.get'),
      model.run('decoder.try', { id: 'dev', decoder: { kind: 'auto' } }),
      model.run('capture.read', { id: capture, offset: 20, length: 16 }),
      model.run('export.bytes', { source: 'dev', into: 'result' }),
      change([
        'channel.compute',
        {
          id: 'dev.same',
          definition: { kind: 'script', input: 'dev.temp', code: code.replace('CANARY_FOUR', '[masked]') },
        },
      ]),
    ),
    DONE,
  );
  expect((await run('assistant.send', { text: 'my key is sk-CANARYsix0123456789abcdefgh' })).state).toBe('done');
  const results = resultsOf(assistant);
  expect(results.map(({ status }) => status).join(' ')).toBe('ok ok ok ok failed failed');
  expect(results[0].text).toContain('snmp-server community [masked] RO');
  expect(atob(JSON.parse(results[3].text).base64)).toBe('y ********** RO\r');
  expect(JSON.stringify(requests)).not.toContain('CANARY');
});

test('a model that loses its mark as local during a turn needs consent from then on', async () => {
  const { run, replies, profile, assistant } = await startHarness();
  const stored = { ...profile, isLocal: false };
  profile.isLocal = true;
  assistant.parts.profiles.list = () => ({ profiles: [stored] });
  replies.push({ calls: [['channel_measure', { id: 'dev.temp' }]] }, DONE);
  expect((await run(...GO)).card).toEqual({ kind: 'consent' });
});
