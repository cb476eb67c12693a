import { runInNewContext } from 'node:vm';
import { describe, expect, test, vi } from 'vitest';
import { startSwitch } from '../../app/testing/consoles';
import { startHarness } from '../../app/testing/harness';
import { withEvenParity } from '../../app/testing/parity';
import { soon } from '../../app/testing/waiting';
import { ALL_COMMANDS } from '../../commands/all';
import { hexOf } from '../../core/text';
import { APPROVE, DONE, GO, resultsOf } from '../testing/replies';
import { BUILT_IN_SKILLS } from './builtIn';

const bodyOf = (name) => BUILT_IN_SKILLS.find((skill) => skill.name === name).body;
const examplesOf = (name) =>
  Array.from(bodyOf(name).matchAll(/^```\n(\w+) ([^]*?)\n```/gm), ([, tool, args]) => [tool, args]);

/** Has the model make one call, approves its cards, and resolves to what the model is told. */
async function called({ run, replies, assistant }, call) {
  replies.splice(0, Infinity, { calls: [call] }, DONE);
  for (let { state } = await run(...GO); state === 'waiting';) ({ state } = await run(...APPROVE));
  const { status, text } = resultsOf(assistant).at(-1);
  expect(status, text).toBe('ok');
  return JSON.parse(text);
}

/** CRC-16/MODBUS, bit by bit as its specification gives it. */
function withCrc(bytes) {
  let crc = 0xffff;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xa001 : crc >>> 1;
  }
  return [...bytes, crc & 255, crc >> 8];
}
const frame = (temp, rpm) => [0xa5, 0x5a, ...withCrc(new Uint8Array(Int16Array.of(temp, rpm).buffer))];
const FRAMES = Uint8Array.from(Array.from({ length: 60 }, (_, i) => frame(-150 + 37 * i, 1000 + 11 * i)).flat());
const stateOf = async ({ run }) => Object.fromEntries((await run('alarm.list')).map(({ id, state }) => [id, state]));

/** `next` runs the skill's next example on a harness. */
const CHECKS = {
  async decoders(next) {
    const tried = await next(await startHarness('D7;RUN\n#00D7;RUN\n#00E1;IDLE\n'));
    expect(tried).toMatchObject({ decoded: 2, latest: [{ name: 'temp', value: 22.5 }, { value: 'IDLE' }] });
    const device = await startHarness(FRAMES);
    expect((await next(device)).layoutProblems).toEqual([]);
    expect((await device.values('dev.temp')).slice(0, 2)).toEqual([-1.5, expect.closeTo(-1.13)]);
    expect((await device.values('dev.rpm')).at(-1)).toBe(1649);
  },
  async 'reverse-engineering'(next) {
    const device = await startHarness(FRAMES);
    expect(JSON.stringify(await next(device))).toMatch(/"sync":"a5 5a".*CRC-16\/MODBUS/);
    await device.run('source.update', { id: 'dev', decoder: (await next(device)).layout });
    expect([(await device.values('dev.temp'))[0], (await device.values('dev.rpm'))[0]]).toEqual([-150, 1000]);
  },
  async 'computed-channels'(next) {
    const device = await startHarness('volts:10,drop:1\nvolts:12,drop:1\nvolts:11,drop:2\n');
    await next(device);
    expect(await device.values('dev.power')).toEqual([20, 24, 44]);
    expect(await device.values('dev.energy')).toEqual([0, expect.closeTo(2.2), expect.closeTo(5.6)]);
    await next(device);
    expect(await device.values('dev.peak')).toEqual([10, 12, 12]);
  },
  async 'dashboard-design'(next) {
    const device = await startHarness();
    expect((await next(device)).layoutProblems).toEqual([]);
    const widgets = Object.values((await device.run('project.get')).widgets);
    expect(widgets.reduce((cells, { box }) => cells + box.w * box.h, 0)).toBe(12 * 12);
    await next(device);
    expect(device.services.view.getState().workspace).toBe('climate');
  },
  async 'process-screens'(next) {
    const device = await startHarness('pump:1,level:40,valve:0\n'.repeat(2));
    expect((await next(device)).layoutProblems).toEqual([]);
    const { symbols, pipes } = (await device.run('project.get')).widgets.mimic;
    const ends = Object.values(pipes).map(({ from, to }) => [symbols[from].kind, symbols[to].kind].join());
    expect(ends).toEqual(['pump,tank', 'tank,valve']);
  },
  async alarms(next) {
    const device = await startHarness('temp:20,fan:1\n'.repeat(2));
    await next(device);
    expect((await next(device)).map(({ problem }) => problem)).toEqual([undefined, undefined, undefined]);
    device.print('temp:81,fan:1\ntemp:79,fan:1\n');
    await soon(() => stateOf(device)).toEqual({ hot: 'unacknowledged', no_fan: 'normal', silent: 'normal' });
  },
  async controls(next) {
    const device = await startHarness();
    expect(JSON.stringify(await next(device))).toContain(hexOf(Uint8Array.from(withCrc([0x11, 6, 0, 1, 0, 3]))));
    await next(device);
    expect(JSON.stringify(await device.run('control.preview', { id: 'volts', value: 3.3 }))).toContain('VOLT 3.30');
    expect(JSON.stringify(await device.run('control.preview', { id: 'output', value: true }))).toContain('OUTP ON');
    await next(device);
    expect(await device.run('sender.list')).toMatchObject([{ id: 'meter', state: 'disarmed' }]);
    expect(device.written).toEqual([]);
  },
  async painters(next) {
    const device = await startHarness('level:25\n'.repeat(2));
    await next(device);
    const paint = runInNewContext(`${(await device.run('project.get')).widgets.level.code}; paint`);
    const ctx = { fillRect: vi.fn(), fillText: vi.fn() };
    for (const value of [25, NaN]) paint(ctx, 80, 200, { channels: [{ value, text: '25', unit: '%' }], colors: {} });
    expect(ctx.fillRect.mock.calls).toEqual([[0, 150, 80, 50]]);
  },
  async 'signal-analysis'(next) {
    const sine = Array.from({ length: 1000 }, (_, i) => `v:${3 * Math.sin((2 * Math.PI * 50 * i) / 1000)}\n`);
    const device = await startHarness(sine.join(''));
    await device.run('source.update', { id: 'dev', clock: { kind: 'rate', rateHz: 1000 } });
    const numbersIn = ({ quantities }) =>
      JSON.stringify(quantities)
        .match(/[\d.]+/g)
        .map(Number);
    expect(numbersIn(await next(device))).toContainEqual(expect.closeTo(1000));
    expect(numbersIn(await next(device))).toEqual(
      expect.arrayContaining([expect.closeTo(50, 1), expect.closeTo(3, 1)]),
    );
    const table = bodyOf('signal-analysis').match(/^\|.*/gm).join();
    const operations = (await device.run('analysis.operations')).join(' ').split(' ');
    expect(operations).toEqual(expect.arrayContaining(table.match(/(?<=`)\w+(?=`)/g)));
  },
  async mqtt(next) {
    const device = await startHarness();
    const { run, print, values, written } = device;
    await run('assistant.deviceControl', { on: true });
    await next(device);
    // The harness puts its stand-in link behind the source, so no address is contacted.
    await next(device);
    print('lab/temp\t21.5\nlab/air\t{"rh":40}\nlab/lamp\tON\n');
    expect(await Promise.all(['hub.lab_temp', 'hub.lab_air_rh', 'hub.lab_lamp'].map(values))).toEqual([
      [21.5],
      [40],
      [1],
    ]);
    await next(device);
    await next(device);
    expect(JSON.stringify(await run('control.preview', { id: 'lamp', value: false }))).toContain('4f 46 46"');
    expect(Buffer.from(written).toString()).toBe('lab/lamp/set\tON\n');
    expect((await run('sender.preview', { id: 'out' })).sends).toMatchObject([{ topic: 'bench/readings' }]);
  },
  async 'link-troubleshooting'(next) {
    const device = await startHarness(withEvenParity('temp:20.5,hum:47\n'.repeat(60)));
    await device.run('assistant.deviceControl', { on: true });
    const { action } = (await next(device)).findings[0];
    await next(device);
    const { id, ...advised } = action.args;
    expect([action.command, advised.parity]).toEqual(['source.setPort', 'even']);
    expect((await device.run('project.get')).sources[id].link).toMatchObject(advised);
  },
  async 'modbus-and-can'(next) {
    const meter = await startHarness('');
    expect((await next(meter)).results[0].channels).toEqual(['dev.volts', 'dev.setpoint']);
    expect((await next(meter)).hex).toBe(hexOf(Uint8Array.from(withCrc([1, 6, 0, 10, 0, 215]))));
    expect([(await meter.run('sender.list'))[0].state, meter.written]).toEqual(['disarmed', []]);

    const bus = await startHarness('t1002A00F\rt1002401F\r');
    const [{ sender }] = (await next(bus)).results;
    expect((await bus.run('project.get')).senders[sender].payload.template).toBe(String.raw`C\rS6\rL`);
    await next(bus);
    expect([await bus.values('dev.Motor_Speed'), bus.written]).toEqual([[1000, 2000], []]);
  },
  async 'device-consoles'(next) {
    const device = await startSwitch();
    expect(JSON.stringify(await next(device))).toContain(device.device.prompt.trim());
    expect((await next(device)).output).toMatch(/FastEthernet0\/17[^]*CRC/);
    await next(device);
    await device.arm('cpu');
    await soon(async () => (await device.values('dev.CPU'))[0]).toBeGreaterThan(0);
    await device.run('sender.stop');
  },
};

describe.each(BUILT_IN_SKILLS)('$name', ({ name, body }) => {
  test('every example does what it says', async () => {
    const examples = examplesOf(name);
    expect(examples.length).toBe(body.split('```').length >> 1);
    await CHECKS[name]((device) => called(device, examples.shift()));
    expect(examples).toEqual([]);
  });

  test('it is short, and names only commands that the assistant has', () => {
    expect(body.length).toBeLessThan(4000);
    const offered = ALL_COMMANDS.filter(({ effects }) => !effects.includes('private')).map((command) => command.name);
    const named = body.match(/(?<=`)[a-z]+[._][a-zA-Z]+(?=`)/g).map((word) => word.replace('_', '.'));
    expect(offered).toEqual(expect.arrayContaining(named.filter((word) => !/^(?:dev|hub)\./.test(word))));
  });
});

test('each reaches the model whole, with nothing taken for a secret', async () => {
  const device = await startHarness();
  for (const { name, body } of BUILT_IN_SKILLS)
    expect(await called(device, ['skill_read', { name }])).toEqual({ text: body });
});
