import { afterEach, expect, test, vi } from 'vitest';
import { startHarness } from './testing/harness';
import { pass, startInstrument, useVirtualClock } from './testing/instrument';

const HOUR_MS = 3_600_000;
const EVERY_MS = 500;
const OUTAGE = { fromMs: 5 * HOUR_MS + 100, lengthMs: 90_000 };
const KILL_MS = 12 * HOUR_MS - 60_100;
const POLL = {
  kind: 'poll',
  protocol: 'scpi',
  everyMs: EVERY_MS,
  timeoutMs: 200,
  queries: [{ send: 'READ?', name: 'R', unit: 'Ohm' }],
};

afterEach(() => vi.useRealTimers());

test('a meter polled for 12 hours, with the cable pulled once and the browser killed near the end', async () => {
  useVirtualClock();
  const asked = [];
  const { start, status, device, engine, storage, services } = await startInstrument((line, { print }) => {
    if (line === '*IDN?') return void setTimeout(() => print('ACME,DMM,1,1\r\n'), 60);
    const n = asked.length;
    const [isLate, isOverload] = [n % 10_000 === 77, n % 1000 === 500];
    const reply = isOverload ? '+9.90000E+37' : `+4.${70_000 + ((n * 7919) % 1000)}E+03`;
    asked.push({ atMs: performance.now(), isLate, value: isLate || isOverload ? null : Number(reply) });
    if (!isLate) return `${reply}\r\n`;
    setTimeout(() => print(`${reply}\r\n`), 250);
    return undefined;
  });
  await start('meter', POLL);
  // The page of a hidden tab hardly runs, so it is left out.
  services.senders.state = async () => ({ senders: await engine.senders.status() });
  setInterval(() => engine.tick(), 250);
  await pass(OUTAGE.fromMs);
  await device.unplug();
  await pass(OUTAGE.lengthMs);
  await device.plug();
  await pass(KILL_MS - OUTAGE.fromMs - OUTAGE.lengthMs);

  const late = asked.filter(({ isLate }) => isLate).length;
  const due = Math.floor(KILL_MS / EVERY_MS) + 1;
  const missed = late + OUTAGE.lengthMs / EVERY_MS;
  expect(late).toBe(9);
  expect(await status('meter')).toMatchObject({ state: 'running', missed, answered: due - missed });
  const startMs = asked[0].atMs;
  expect(asked.filter(({ atMs }) => (atMs - startMs) % EVERY_MS > 60)).toEqual([]);

  // Nothing is closed or flushed, and the dead tab's locks are gone.
  vi.useRealTimers();
  storage.held.clear();
  const { run, open, exported } = await startHarness(null, { storage });
  const [capture] = await run('capture.list');
  await run('capture.open', { id: capture.id });
  const [{ id, source }] = await run('channel.list');
  const { t, v } = await run('channel.read', { id });
  expect(v.length).toBeGreaterThanOrEqual(asked.filter(({ atMs }) => atMs - startMs <= KILL_MS - 2000).length);
  expect(v).toEqual(asked.slice(0, v.length).map(({ value }) => value));

  const events = await run('source.events', { id: source });
  const [gap, back] = events.filter(({ kind }) => kind === 'gap' || kind === 'connect').slice(1);
  expect([gap.text, Math.round(back.timeS - gap.timeS)]).toEqual(['Unplugged', OUTAGE.lengthMs / 1000]);
  expect(t.filter((timeS) => timeS > gap.timeS && timeS < back.timeS)).toEqual([]);
  expect(events.at(-1).text).toBe(`meter: missed 1 poll, and ${missed} in all`);

  const readings = v.filter((value) => value !== null);
  const measured = await run('channel.measure', { id });
  expect(measured).toMatchObject({ count: readings.length, min: 4700, max: 4709.99 });
  expect(measured.mean).toBeCloseTo(readings.reduce((sum, value) => sum + value) / readings.length, 6);

  const { sources } = await open('night.csv', await exported('export.samples', { channels: [id] }));
  expect(await run('channel.read', { id: `${sources[0]}.R` })).toEqual({ t, v });
});
