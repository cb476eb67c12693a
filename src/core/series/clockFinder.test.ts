import { expect, test } from 'vitest';
import { startHarness } from '../../app/testing/harness';
import { decodeAll, startDecoder } from '../decode/testing/decodeAll';
import { isClockName } from '../decode/time/timeNames';

const range = (count, each) => Array.from({ length: count }, (_, i) => each(i));
const micro = (times) => times.map((timeS) => Math.round(timeS * 1e6));
const steps = (times) => micro(times.slice(1).map((timeS, i) => timeS - times[i]));
/** A device that prints every 10 ms, whose lines arrive ten at a time. */
const inBursts = (i) => 1 + Math.floor(i / 10) / 10;

function play(count, line, arrivalOf = inBursts, options = {}) {
  const run = startDecoder(options);
  run.push(`\n${options.head ?? ''}`, 0);
  for (let i = 0; i < count; i++) run.push(`${line(i)}\n`, arrivalOf(i));
  const result = run.result();
  const timesOf = (slug) => result.channels.find((channel) => channel.slug === slug).times;
  return { ...result, run, timesOf, times: result.channels.at(-1).times, found: result.understood.at(-1) };
}

const SYNTAXES = [
  ['ms (ms)', (i) => `ms:${1200 + i * 10},v:${i}`],
  ['millis (ms)', (i) => `${i * 10},${i}`, { head: 'millis,v\n' }],
  ['millis (ms)', (i) => `${i * 10},${i}`, { head: 'millis,v\n', decoder: { kind: 'table' } }],
  ['t_us (us)', (i) => `{"t_us":${(2 ** 32 - 55_000 + i * 10_000) % 2 ** 32},"v":${i}}`],
  ['time_ms (ms)', (i) => `time_ms=${(65_000 + i * 10) % 2 ** 16} v=${i}`],
  ['Time (s)', (i) => `Time: ${(i / 100).toFixed(2)} s\nv: ${i}`],
  ['millis (ms)', (i) => `>millis:${i * 10}\n>v:${i}`],
  ['millis (ms)', (i) => `millis ${i * 10} adc ${i}`],
  ['uptime (ms)', (i) => `I (${300 + i * 10}) app: v=${i}`],
  ['ts (ms)', (i) => `{"ts":${1_800_000_000_000 + i * 10},"v":${i}}`],
  ['time (s)', (i) => `time:${(i / 100).toFixed(2)},v:${i}`],
  ['t_us (us)', (i) => `ms:${10 + ((i * 7) % 5)},t_us:${i * 10_000},v:${i}`],
];

test.each(SYNTAXES)(
  '%s places the samples from the first, and the parser agrees (%#)',
  (value, line, options?: object) => {
    for (const arrivalOf of [inBursts, () => 1]) {
      const { times, found, channels } = play(300, line, arrivalOf, options);
      expect([times[0], found]).toEqual([expect.closeTo(1, 6), { label: 'Time', value }]);
      expect(steps(times)).toEqual(range(299, () => 10_000));
      expect(channels).toEqual(play(300, line, arrivalOf, { ...options, usesTemplates: false }).channels);
      const byArrival = play(300, line, arrivalOf, { ...options, clock: { kind: 'arrival' } });
      expect(micro(byArrival.times)).toEqual(micro(range(300, arrivalOf)));
      const untimed = (all) => all.map(({ slug, unit, values }) => [slug, unit, values]);
      expect(untimed(channels)).toEqual(untimed(byArrival.channels));
    }
  },
);

test.each(SYNTAXES)('%s gives the same whole and one byte at a time (%#)', (_, line, options) => {
  const text = `\n${options?.head ?? ''}${range(40, line).join('\n')}\n`;
  expect(decodeAll(text, range(text.length, Number), options).channels).toEqual(decodeAll(text, [], options).channels);
});

test.each([
  ['a duration', (i) => `ms:${10 + ((i * 7) % 5)},v:${i}`],
  ['a duration that begins by rising', (i) => `ms:${i < 6 ? 10 + i : 10 + ((i * 7) % 5)},v:${i}`],
  ['a named duration', (i) => `loop_ms:${i * 10},v:${i}`],
  ['a setting', (i) => `ms:${100 + Math.floor(i / 50) * 50},v:${i}`],
  ['a setting that rises slowly', (i) => `ms:${(100 + i / 10).toFixed(1)},v:${i}`],
  ['a count that outruns time', (i) => `ms:${i * 10_000},v:${i}`],
  ['a short stopwatch', (i) => `ms:${(i % 5) * 10},v:${i}`],
  ['a temperature', (i) => `T:${(20 + i / 100).toFixed(2)},v:${i}`],
  ['a temperature with its unit', (i) => `t:${(20 + i / 100).toFixed(2)} °C,v:${i}`],
  ['a count of lines', (i) => `t:${i},v:${i}`],
  ['a clock of whole seconds', (i) => `uptime_s:${Math.floor(i / 100)},v:${i}`],
  ['a clock on few lines', (i) => `${i % 20 ? '' : `ms:${i * 10}\n`}v:${i}`],
])('%s leaves the samples where they arrived', (_, line) => {
  const { timesOf, found } = play(800, line);
  expect(timesOf('v').filter((timeS, i) => Math.abs(timeS - inBursts(i)) > 1e-5)).toEqual([]);
  expect(found?.label).not.toBe('Time');
});

test.each([
  ['ms', 10],
  ['us', 10_000],
])('a count with no unit is taken for %s by its pace, but not in one burst', (unit, step) => {
  const line = (i) => `t:${5000 + i * step},v:${i}`;
  const { times, found } = play(300, line);
  expect([found.value, steps(times)]).toEqual([`t (${unit})`, range(299, () => 10_000)]);
  expect(play(300, line, () => 1).found).toEqual({ label: 'Possible clock', value: 't' });
});

test.each([
  ['a cut first line', 0, 200],
  ['a lost digit', 50, 1270],
  ['two lines run together', 50, 1_270_012_710],
])('%s moves no other sample', (_, at, reading) => {
  const { times, rebootsS } = play(100, (i) => `ms:${i === at ? reading : 12_200 + i * 10},v:${i}`);
  expect(steps(times).filter((step, i) => step !== 10_000 && i !== at && i !== at - 1)).toEqual([]);
  expect([times[0], times.at(-1), rebootsS]).toEqual([expect.closeTo(1, 6), expect.closeTo(1.985, 1.9), []]);
});

test('time goes on through a reboot, a stopwatch that restarts, a gap in a recording and a new connection', () => {
  const even = range(199, () => 10_000);
  const reboot = play(200, (i) => `ms:${i < 100 ? 60_000 + i * 10 : i * 10 - 1000},v:${i}`);
  expect([steps(reboot.times), micro(reboot.rebootsS)]).toEqual([even, [2e6]]);
  const stopwatch = play(200, (i) => `ms:${(i % 50) * 10},v:${i}`);
  expect([steps(stopwatch.times), stopwatch.rebootsS]).toEqual([even, []]);
  const laps = play(400, (i) => `ms:${(i % 100) * 1000},v:${i}`, Number);
  expect(micro(laps.rebootsS)).toEqual([100e6]);
  const { run, times } = play(
    200,
    (i) => `ms:${9000 + i * 10 + (i > 99 ? 20_000 : 0)},v:${i}`,
    () => 1,
  );
  expect(steps(times)).toEqual(even.with(99, 20_010_000));
  run.decoder.interrupt('reopened');
  run.push('\nms:5,v:0\nms:15,v:0\n', 100);
  expect(micro(run.result().channels[1].times.slice(-2))).toEqual([100e6, 100.01e6]);
});

test('the time that one read spent on the wire says nothing of a pace', () => {
  const timeOf = (name) => {
    const { decoder } = startDecoder();
    const bytes = new TextEncoder().encode(`\n${range(7000, (i) => `${name}:${1e6 + i * 1000},v:1\n`).join('')}`);
    decoder.push({ bytes, offset: 0, fromS: 0, toS: 7 });
    return decoder.understood[0].value;
  };
  expect([timeOf('ms'), timeOf('t')]).toEqual(['ms (ms)', 't']);
});

test('each message follows its own clock', () => {
  const { timesOf } = play(200, (i) => (i % 2 ? `{"ms":${7e6 + i * 10},"b":1}` : `{"t_us":${i * 10_000},"a":1}`));
  for (const name of ['a', 'b']) expect(steps(timesOf(name))).toEqual(range(99, () => 20_000));
});

test.each([
  ['runs fast', (i) => i * 1005, 2],
  ['runs slow', (i) => i * 995, 2],
  ['is set', (i) => i * 1000 + (i > 500 ? 8e7 : 0), 0.001],
  ['stops for a minute', (i) => (i < 500 ? i : Math.max(500, i - 60)) * 1000, 0.001],
  ['misses a minute of sleep', (i) => (i < 500 ? i : i - 60) * 1000, 0.001],
])('the axis stays with the present when the clock %s', (_, reading, mostS) => {
  const { times } = play(2000, (i) => `ms:${reading(i)},v:${i}`, Number);
  expect(Math.max(...times.map((timeS, i) => Math.abs(timeS - i)))).toBeLessThan(mostS);
});

test('names', () => {
  const clocks = ['t', 'ms', 'Time', 'timeMs', 'time_boot_ms', 'imu.t_us', 'imu_timestamp', 'elapsed s', 'Zeit'];
  expect(clocks.filter((name) => !isClockName(name))).toEqual([]);
  expect(
    ['T', 's', 'h', 'min', 'dt_ms', 'loop time', 'delay_ms', 't1', 'ticks'].filter((name) => isClockName(name)),
  ).toEqual([]);
});

test.each([
  { kind: 'auto' },
  { kind: 'script', code: `const parse = (line) => ({ ms: +line.split(/[:,]/)[1], v: +line.split(':')[2], s: 'on' })` },
])('a tone that arrives in one burst has its frequency, with the $kind decoder', async (decoder) => {
  const app = await startHarness('');
  await app.run('source.update', { id: 'dev', decoder });
  const lines = range(2000, (i) => `ms:${i},v:${Math.sin((2 * Math.PI * 35 * i) / 1000).toFixed(4)}\n`);
  app.print(`\n${lines.slice(0, 2).join('')}`);
  await app.run('channel.list');
  app.print(lines.slice(2, 900).join(''));
  await app.run('channel.list');
  app.print(lines.slice(900).join(''));
  const { count, frequency, note } = await app.run('channel.measure', { id: 'dev.v' });
  expect([count, frequency, note]).toEqual([2000, expect.closeTo(35, 2), undefined]);
  expect(await app.values('dev.ms')).toEqual(range(2000, Number));
});

test('a measurement by arrival says so where a count may be the clock', async () => {
  const app = await startHarness(
    `\n${range(500, (i) => `t:${i * 10},v:${Math.sin((Math.PI * i) / 5).toFixed(4)}\n`).join('')}`,
  );
  const { note } = await app.run('channel.measure', { id: 'dev.v' });
  expect(note).toMatch(/t may be the device's clock/);
  expect((await app.run('analysis.run', { operation: 'frequency', inputs: ['dev.v'] })).notes).toContain(note);
  await app.run('source.update', JSON.parse(/\{.*\}/.exec(note)[0]));
  const measured = await app.run('channel.measure', { id: 'dev.v' });
  expect([measured.frequency, measured.note]).toEqual([expect.closeTo(10, 2), undefined]);
});

test('a send and a marker follow the samples before them, on a clock that was found', async () => {
  const { run, print } = await startHarness(`\n${range(500, (i) => `ms:${i * 100},v:${i}\n`).join('')}`);
  const { timeS: sentS } = await run('source.send', { id: 'dev', text: 'go' });
  const { timeS: markedS } = await run('marker.add', { source: 'dev', text: 'Here' });
  print('ms:60000,v:-1\n');
  for (const from of [sentS, markedS]) expect((await run('channel.read', { id: 'dev.v', from })).v).toEqual([-1]);
});

test('an alarm judges each sample once, although they move to a clock that is found', async () => {
  const { run, print } = await startHarness('\nv:0\nv:0\nv:0\n');
  await run('alarm.add', { kind: 'high', name: 'Spike', channel: 'dev.v', limit: 5 });
  for (const [i, v] of [0, 9, 0, 0, 0, 0, 0, 0].entries()) {
    print(`ms:${i * 1000},v:${v}\n`);
    await run('alarm.list');
  }
  expect(await run('source.understood', { id: 'dev' })).toContainEqual({ label: 'Time', value: 'ms (ms)' });
  expect((await run('alarm.history')).filter(({ kind }) => kind === 'raised')).toHaveLength(1);
});
