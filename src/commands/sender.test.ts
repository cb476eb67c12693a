import { produce } from 'immer';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { pass, startInstrument, text, useVirtualClock } from '../app/testing/instrument';

beforeEach(useVirtualClock);
afterEach(() => vi.useRealTimers());

const BEAT = { kind: 'timer', everyMs: 100, payload: text('beat') };
const script = (code, more = {}) => ({ kind: 'script', code, ...more });

test('a sender is inert until a person arms it, and Stop all ends it at once', async () => {
  const { run, add, arm, device, asAssistant } = await startInstrument();
  expect((await add('beat', BEAT)).note).toMatch('until the user arms it');
  const { hash, sends } = await run('sender.preview', { id: 'beat' });
  expect(sends).toEqual([{ text: 'beat\\n', hex: '62 65 61 74 0a' }]);
  await expect(asAssistant()('sender.arm', { id: 'beat', hash })).rejects.toThrow('Only the user');
  await add('beat', { ...BEAT, everyMs: 50 });
  await expect(run('sender.arm', { id: 'beat', hash })).rejects.toThrow('changed since it was shown');
  await pass(1000);
  expect(device.writes).toEqual([]);

  await arm('beat');
  await pass(975);
  const stopping = run('sender.stop');
  await pass(1000);
  await stopping;
  expect(device.writes).toEqual(Array(20).fill('beat\n'));
  expect(await run('sender.list')).toMatchObject([{ id: 'beat', state: 'disarmed', sent: 20, missed: 0 }]);
});

test('a stop overtakes an arming that is under way', async () => {
  const { run, add, device } = await startInstrument();
  await add('beat', BEAT);
  const arming = run('sender.arm', { id: 'beat', hash: (await run('sender.preview', { id: 'beat' })).hash }).catch(
    (error) => error.message,
  );
  await run('sender.stop');
  expect(await arming).toMatch('stopped while');
  expect(device.writes).toEqual([]);
});

test('the write gate refuses a sender that holds no permit', async () => {
  const { engine, start, device } = await startInstrument();
  await start('beat', BEAT);
  const connection = engine.connections.get('dev');
  const [permit] = connection.permits;
  await engine.senders.disarm('beat', '');
  await expect(connection.write(Uint8Array.of(1), { kind: 'armed', permit })).rejects.toThrow('not armed');
  expect(device.writes).not.toContain('\x01');
});

async function startDependent() {
  const harness = await startInstrument();
  const { run, device, start } = harness;
  device.print('t:1\nt:2\nt:3\n');
  for (const name of ['kp', 'gain', 'unused']) await run('variable.set', { name, value: 2 });
  await run('channel.compute', { id: 'dev.c', definition: { kind: 'expression', expression: 'dev.t * gain' } });
  await start('loop', { ...BEAT, payload: text('{kp} {dev.c}') });
  await pass(0);
  return harness;
}

test.each([
  ['variable.set', { name: 'kp', value: 3 }],
  ['variable.set', { name: 'gain', value: 3 }],
  ['channel.set', { id: 'dev.t', scale: 1000 }],
  ['channel.compute', { id: 'dev.c', definition: { kind: 'expression', expression: 'dev.t * 9' } }],
  ['source.update', { id: 'dev', decoder: { kind: 'scpi' } }],
  ['source.setPort', { id: 'dev', baudRate: 9600 }],
  ['sender.set', { id: 'loop', sender: { ...BEAT, name: 'loop', source: 'dev' } }],
  ['sender.remove', { id: 'loop' }],
])('%s %j disarms, and undo does not arm again', async (command, args) => {
  const { run, device, status } = await startDependent();
  await run(command, args);
  await pass(500);
  await run('project.undo');
  await pass(500);
  expect(device.writes).toEqual(['2 6\n']);
  expect((await status('loop')).state).toBe('disarmed');
});

test('other edits leave it armed, and a draft says what it would disarm', async () => {
  const { run, services, status } = await startDependent();
  await run('variable.set', { name: 'unused', value: 3 });
  await run('channel.set', { id: 'dev.t', color: 'red', name: 'Temp' });
  await run('source.update', { id: 'dev', name: 'Oven' });
  expect((await status('loop')).state).toBe('running');
  const project = await run('project.get');
  const disarmedBy = (edit) => services.senders.disarmedBy(produce(project, (draft) => void edit(draft)));
  expect(await disarmedBy((draft) => (draft.variables.unused = 9))).toEqual([]);
  expect(await disarmedBy((draft) => (draft.variables.gain = 9))).toEqual(['loop']);
  expect(await disarmedBy((draft) => delete draft.sources.dev)).toEqual(['loop']);
});

test("the card for the assistant's edit names what it would disarm, and always asks", async () => {
  const { asAssistant } = await startDependent();
  let card;
  await asAssistant(async (proposal) => void (card = proposal))('variable.set', { name: 'kp', value: 9 });
  expect(card).toMatchObject({ disarms: ['loop'], deeds: [{ alwaysAsks: true }] });
});

test('a stale channel sends nothing, and is counted', async () => {
  const { device, status } = await startDependent();
  await pass(3000);
  expect(await status('loop')).toMatchObject({
    sent: 21,
    missed: 10,
    problem: { message: expect.stringMatching('no live value') },
  });
  device.print('t:5\n');
  await pass(100);
  expect(device.writes.at(-1)).toBe('2 10\n');
});

test('a copy is not armed, and the original comes back paused', async () => {
  const { run, start, status, device } = await startInstrument();
  await start('beat', BEAT);
  await start('stopped', BEAT);
  await run('sender.stop', { id: 'stopped' });
  const [original] = await run('project.list');
  await run('project.open', await run('project.duplicate'));
  expect((await status('beat')).state).toBe('disarmed');
  await run('project.open', { id: original.id });
  expect((await run('sender.list')).map(({ state }) => state)).toEqual(['paused', 'disarmed']);
  const { length } = device.writes;
  await pass(1000);
  expect(device.writes).toHaveLength(length);
});

test('senders resume after a replug, those on connect first, but not on a port that was chosen again', async () => {
  const { run, start, device, engine, link, status } = await startInstrument();
  await start('beat', BEAT);
  await start('setup', { kind: 'onConnect', delayMs: 250, payload: text('setup') });
  await pass(10);
  await device.unplug();
  await pass(300);
  await device.plug();
  await pass(400);
  expect(device.writes).toEqual(['beat\n', 'setup\n', 'beat\n', 'beat\n']);
  expect((await status('beat')).missed).toBe(3);

  await engine.assignLink('dev', link);
  await run('source.connect', { id: 'dev' });
  await pass(1000);
  expect(device.writes).toHaveLength(4);
  expect((await status('beat')).state).toBe('paused');
});

test('a timer never gets ahead of a slow wire', async () => {
  const { start, device, status } = await startInstrument(undefined, { baudRate: 300 });
  await start('beat', { ...BEAT, everyMs: 10 });
  await pass(10_000);
  // 30 bytes a second.
  expect(device.writes.length).toBeOneOf([60, 61]);
  expect((await status('beat')).missed).toBe(1001 - device.writes.length);
});

test('a script sends, expects whole lines, sleeps, and disarms itself at its end', async () => {
  const { run, start, device, status } = await startInstrument((line, { print }) => {
    if (line !== 'get') return undefined;
    setTimeout(() => print('3\r\n> '), 50);
    return 'v=12';
  });
  await run('variable.set', { name: 'gain', value: 2 });
  const code = `await send('get');
    const [, v] = await expect(/v=(\\d+)/);
    await expect('> ');
    await sleep(500);
    console.log('got', v);
    await send([0xa5, v * variables.gain]);`;
  await start('seq', script(code, { ending: 'cr' }));
  await pass(540);
  expect(device.writes).toEqual(['get\r']);
  await pass(100);
  expect(device.writes).toEqual(['get\r', '\xa5\xf6']);
  expect(await status('seq')).toMatchObject({
    state: 'disarmed',
    reason: 'The script has finished.',
    printed: ['got 123'],
    sent: 2,
  });
});

test.each([
  ["await sleep(5);\nawait send([300]);\nawait send('no');", 'Item 0 is 300'],
  ["await sleep(5);\nawait expect('never', 0);\nawait send('no');", 'never did not come'],
  ["await sleep(5);\nawait read('dev.t');\nawait send('no');", "not among the script's channels"],
  ["await sleep(5);\nawait sleep('long');\nawait send('no');", 'number of milliseconds'],
  ["await sleep(5);\nsend([-1]);\nsend('no');", 'Item 0 is -1'],
  ["await sleep(5);\nnope();\nawait send('no');", 'nope is not defined'],
])('%j stops, and names its line', async (code, message) => {
  const { start, device, status } = await startInstrument();
  await start('seq', script(code));
  await pass(100);
  expect(await status('seq')).toMatchObject({
    state: 'disarmed',
    problem: { message: expect.stringContaining(message), line: 2 },
  });
  expect(device.writes).toEqual([]);
});

test('a script is limited in rate, starts again after a replug, and cannot outlive a stop', async () => {
  const { run, start, device } = await startInstrument();
  await start('flood', script("await send('top'); for (;;) try { await send('x'); } catch {}"));
  await pass(995);
  expect(device.writes).toHaveLength(100);
  await device.unplug().then(device.plug);
  await pass(15);
  await run('sender.stop');
  await pass(1000);
  expect(device.writes.slice(100)).toEqual(['top\n', 'x\n']);
});
