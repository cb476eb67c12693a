import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { SIMULATORS } from '../core/devices/simulators';
import { STARTER_NAMES } from '../core/devices/starterNames';
import { channelsOf } from '../core/project/references';
import { isControl } from '../core/project/widgets/controls';

/** A starter whose device runs as fast as it can be computed. */
async function start(name) {
  const { run, print, written, values } = await startHarness(null);
  await run('project.starter', { name });
  const device = SIMULATORS[name]();
  const printAll = (lines) =>
    print(typeof lines[0] === 'string' ? `${lines.join('\r\n')}\r\n` : new Uint8Array(Buffer.concat(lines)));
  if (device.banner.length > 0) printAll(device.banner);
  let index = 0;
  const advance = (seconds) =>
    printAll(Array.from({ length: seconds * device.rateHz }, () => device.line(index / device.rateHz, index++)));
  const widgets = await run('widget.list');
  const operate = async (title, value) => {
    await run('control.set', { id: Object.keys(widgets).find((id) => widgets[id].title === title), value });
    return device.answer(Buffer.from(written.splice(0)).toString().trim(), index / device.rateHz);
  };
  const raised = async () => (await run('alarm.list')).flatMap((alarm) => (alarm.state === 'normal' ? [] : alarm.name));
  return { run, widgets, advance, operate, raised, values };
}

// The Modbus device speaks only when asked, and has a test of its own.
test.each(STARTER_NAMES.filter((name) => name !== 'modbus'))(
  '%s has data in every tile within 2 s, a clean layout, and controls that it obeys',
  async (name) => {
    const { run, widgets, advance, operate, raised, values } = await start(name);
    advance(2);
    for (const id of Object.values(widgets).flatMap(channelsOf))
      expect((await values(id)).at(-1), id).toBeTypeOf('number');
    expect(await run('dashboard.check')).toEqual([]);
    expect([await raised(), (await run('source.status', { id: name })).notices]).toEqual([[], []]);
    expect(Object.values(widgets).filter(({ box }) => box.y + box.h > 12)).toEqual([]);
    for (const { kind, title, min, max, choices } of Object.values(widgets).filter(isControl)) {
      const ends = { button: [undefined], toggle: [false, true], select: choices?.map(({ value }) => value) };
      for (const value of ends[kind] ?? [min, max])
        expect(await operate(title, value), title).toMatch(/(?:^|\t)OK\.$|^z$/);
    }
  },
);

test('the drone warns of its battery, lands at home, and takes off with a full one', async () => {
  const { advance, raised, values } = await start('drone');
  advance(75);
  expect(await raised()).toEqual(['Battery low']);
  const [battery, altitude, east, north] = await Promise.all(
    ['battery', 'altitude', 'east', 'north'].map((name) => values(`drone.${name}`)),
  );
  const swap = battery.findIndex((percent) => percent > 99);
  expect(altitude[swap - 1]).toBe(0);
  expect(Math.hypot(east[swap], north[swap])).toBeLessThan(2);
  expect(altitude.at(-1)).toBeGreaterThan(10);
});

test.each([
  [3000, false, []],
  [2400, true, ['Vibration high']],
])('the rig at %i rpm with the fault %s raises %j', async (rpm, hasFault, expected) => {
  const { advance, operate, raised } = await start('rig');
  await operate('Shaft speed', rpm);
  await operate('Bearing fault', hasFault);
  advance(8);
  expect(await raised()).toEqual(expected);
});

test.each([
  ['Pump', true, []],
  ['Pump', false, ['Batch level low']],
  ['Outlet valve', 0, ['Batch level high']],
  ['Temperature setpoint', 70, ['Batch too hot']],
])('the plant with %s at %s raises %j within a minute', async (title, value, expected) => {
  const { advance, operate, raised, values } = await start('plant');
  await operate(title, value);
  advance(60);
  expect(await raised()).toEqual(expected);
  expect(Math.max(...(await values('plant.batch')))).toBeLessThan(100);
});
