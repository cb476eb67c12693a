import { afterEach, expect, test, vi } from 'vitest';
import { pass, startInstrument, text, useVirtualClock } from '../app/testing/instrument';

afterEach(() => vi.useRealTimers());

const SLIDER = { id: 'gain', kind: 'slider', source: 'dev', min: 0, max: 300, payload: text('kp {value}') };
const BUTTON = { id: 'go', kind: 'button', source: 'dev', payload: text('go {speed}') };

/** Until the page has checked what was set, which takes real time. */
const handedOver = ({ services, run }) =>
  run('project.get').then((project) => services.senders.isTrusted(project, 'gain'));

test('each kind sends its value, and refuses what a hand could not set', async () => {
  const { run, device } = await startInstrument();
  const choices = [{ label: 'Fast', value: 2 }, { value: 'eco' }];
  const kinds = {
    toggle: { on: 'ON' },
    knob: { min: 1, max: 2, step: 0.1 },
    number: { max: 9 },
    text: {},
    select: { choices },
  };
  for (const [kind, more] of Object.entries(kinds))
    await run('widget.add', { id: kind, kind, source: 'dev', payload: text(`${kind} {value}`), ...more });
  for (const [id, value, why] of [
    ['toggle', 1, 'true or false'],
    ['knob', 2.1, 'above the maximum'],
    ['knob', 1.25, 'not on a step'],
    ['number', '3', 'takes a number'],
    ['text', 'a\nreboot', 'line end'],
    ['select', 3, 'choose from 2, "eco"'],
  ])
    await expect(run('control.set', { id, value })).rejects.toThrow(why);
  expect(device.writes).toEqual([]);
  for (const [id, value] of [
    ['toggle', true],
    ['toggle', false],
    ['knob', 1.3],
    ['number', -4],
    ['text', '{x}\\n'],
    ['select', 'Fast'],
  ])
    await run('control.set', { id, value });
  expect(device.writes.join('')).toBe('toggle ON\ntoggle 0\nknob 1.3\nnumber -4\ntext {x}\\n\nselect 2\n');
  expect((await run('source.sends', { id: 'dev', last: 2 })).map((send) => send.text)).toEqual([
    'text {x}\\n\\n',
    'select 2\\n',
  ]);
});

test('a moving slider is limited in rate, and its last value is sent', async () => {
  useVirtualClock();
  const harness = await startInstrument();
  const { run, device } = harness;
  await run('widget.add', SLIDER);
  for (let value = 1; value <= 100; value++) {
    void run('control.set', { id: 'gain', value });
    await handedOver(harness);
    await pass(3);
  }
  await pass(100);
  expect(device.writes.at(-1)).toBe('kp 100\n');
  expect(device.timesMs.map((timeMs) => timeMs - device.timesMs[0])).toEqual([0, 50, 100, 150, 200, 250, 300]);
});

test('sliders that move together each end on their last value, and none skips past a press', async () => {
  useVirtualClock();
  const harness = await startInstrument();
  const { run, device } = harness;
  await run('widget.add', SLIDER);
  await run('widget.add', { ...SLIDER, id: 'ki', payload: text('ki {value}') });
  await run('widget.add', { ...BUTTON, payload: text('go') });
  const settings = [['go'], ['gain', 1], ['ki', 1], ['gain', 2], ['ki', 2], ['go'], ['gain', 3]];
  for (const [id, value] of settings) void run('control.set', { id, value });
  await handedOver(harness);
  await pass(1000);
  expect(device.writes.join('')).toBe('go\nkp 2\nki 2\ngo\nkp 3\n');
});

test.each([
  ['a replug', ({ device }) => device.unplug().then(device.plug), /reconnected|not connected/],
  ['Stop all', ({ run }) => run('sender.stop'), /stopped/],
])('a value that waits is dropped by %s', async (_, interrupt, why) => {
  useVirtualClock();
  const harness = await startInstrument();
  const { run, device } = harness;
  await run('widget.add', SLIDER);
  await run('control.set', { id: 'gain', value: 1 });
  const waiting = run('control.set', { id: 'gain', value: 2 }).catch((error) => error.message);
  await handedOver(harness);
  await interrupt(harness);
  await pass(1000);
  expect(await waiting).toMatch(why);
  expect(device.writes).toEqual(['kp 1\n']);
});

test("someone else's control asks on first use, and again when they change what it sends", async () => {
  const { run, device, asAssistant } = await startInstrument();
  const assistant = asAssistant();
  const isConfirmed = async (id = 'go') => (await run('control.preview', { id })).isConfirmed;
  await run('variable.set', { name: 'speed', value: 5 });
  await assistant('widget.add', BUTTON);
  await expect(run('control.set', { id: 'go' })).rejects.toThrow('did not write');

  await run('widget.update', { id: 'go', title: 'Mine now' });
  await run('variable.set', { name: 'speed', value: 6 });
  await run('widget.add', { ...BUTTON, id: 'copy' });
  expect([await isConfirmed(), await isConfirmed('copy')]).toEqual([false, false]);

  const { hash, hex } = await run('control.preview', { id: 'go' });
  await expect(assistant('control.confirm', { id: 'go', hash, hex })).rejects.toThrow('Only the user');
  await run('control.confirm', { id: 'go', hash, hex });
  await run('variable.set', { name: 'speed', value: 7 });
  await assistant('widget.update', { id: 'go', title: 'Start' });
  await run('control.set', { id: 'go' });

  await assistant('variable.set', { name: 'speed', value: 9000 });
  expect(await isConfirmed()).toBe(false);
  await expect(run('control.confirm', { id: 'go', hash, hex })).rejects.toThrow('has changed');
  await run('project.undo');
  await run('project.redo');
  expect(await isConfirmed()).toBe(false);
  expect(device.writes).toEqual(['go 6\n', 'go 7\n']);
});

test('controls ask in an imported project, and when they come with their source', async () => {
  const { run, open } = await startInstrument();
  const isConfirmed = async (id) => (await run('control.preview', { id, value: 1 })).isConfirmed;
  await run('widget.add', SLIDER);
  const steps = [
    { command: 'source.add', args: { id: 'other', link: { kind: 'serial' } } },
    { command: 'widget.add', args: { ...SLIDER, id: 'ready', source: 'other' } },
  ];
  await run('project.change', { steps });
  expect([await isConfirmed('gain'), await isConfirmed('ready')]).toEqual([true, false]);
  await run('source.disconnect', { id: 'dev' });
  await open('a.sonde.json', JSON.stringify(await run('project.get')));
  expect(await isConfirmed('gain')).toBe(false);
});

test("a simulated device's control does not ask, until it is pointed at a port", async () => {
  const { run, device } = await startInstrument();
  const steps = [
    { command: 'source.add', args: { id: 'demo', link: { kind: 'demo', device: 'pid' } } },
    { command: 'widget.add', args: { ...SLIDER, source: 'demo' } },
  ];
  await run('project.change', { steps });
  expect((await run('control.preview', { id: 'gain', value: 1 })).isConfirmed).toBe(true);
  await run('widget.update', { id: 'gain', source: 'dev' });
  await expect(run('control.set', { id: 'gain', value: 1 })).rejects.toThrow('did not write');
  expect(device.writes).toEqual([]);
});

test('the assistant sends the bytes on the card, and nothing if the control or the connection has changed since', async () => {
  const { run, device, asAssistant } = await startInstrument();
  await run('widget.add', {
    ...BUTTON,
    payload: { kind: 'script', code: 'const payload = () => `go ${Math.random()}`' },
  });
  const press = (whileAsked) => asAssistant(whileAsked)('control.set', { id: 'go' });
  let card;
  await press(async (proposal) => void (card = proposal));
  expect(device.writes).toEqual([Buffer.from(card.bytes).toString()]);
  expect(device.writes[0]).toMatch(/^go 0\.\d+$/);

  await expect(press(() => Promise.reject(new Error('Denied.')))).rejects.toThrow('Denied');
  await expect(press(() => run('widget.update', { id: 'go', payload: text('other') }))).rejects.toThrow('changed');
  await expect(press(() => device.unplug().then(device.plug))).rejects.toThrow('reconnected');
  expect(device.writes).toHaveLength(1);
});

test('a payload script is pure, reads what it names, and cannot wrap a byte', async () => {
  const { run, device } = await startInstrument();
  device.print('t:1\nt:2\nt:3\n');
  await run('variable.set', { name: 'kp', value: 4 });
  await run('variable.set', { name: 'other', value: 5 });
  const tried = async (code, value?) =>
    (await run('payload.try', { payload: { kind: 'script', code, channels: ['dev.t'] }, value })).hex;
  const counting =
    'let n = 0; function payload(v, { variables, channels }) { return [n++, v, variables.kp, Object.keys(variables).length, channels["dev.t"]]; }';
  expect([await tried(counting, 9), await tried(counting, 9)]).toEqual(['00 09 04 01 03', '00 09 04 01 03']);
  await expect(tried(counting, 256)).rejects.toThrow('Item 1 is 256');
  await expect(tried('function payload() {\n  return nope;\n}')).rejects.toThrow('Line 2: ReferenceError');
  await expect(tried('function payload() {}')).rejects.toThrow('must be a string');
});

test('a channel is read back, and feeds a payload, only while it is live', async () => {
  useVirtualClock();
  const { run, device } = await startInstrument();
  device.print('t:1\nt:2\nt:3\n');
  await run('channel.set', { id: 'dev.t', scale: 10 });
  await run('widget.add', { ...BUTTON, payload: text('hold {dev.t}'), stateChannel: 'dev.t' });
  await run('control.set', { id: 'go' });
  expect((await run('channel.live', { id: 'dev.t' })).value).toBe(30);
  await pass(100);
  await device.unplug().then(device.plug);
  await expect(run('control.set', { id: 'go' })).rejects.toThrow('dev.t has no live value');
  device.print('\nt:4\nt:4\n');
  expect((await run('channel.live', { id: 'dev.t' })).value).toBe(40);
  await pass(3000);
  expect((await run('channel.live', { id: 'dev.t' })).value).toBeNull();
  expect(device.writes).toEqual(['hold 30\n']);
});
