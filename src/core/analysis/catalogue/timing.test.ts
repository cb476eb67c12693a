import { expect, test } from 'vitest';
import { run, sampled } from '../testing/operations';

const tone = (timeS) => 2 * Math.sin(2 * Math.PI * 20.3 * timeS);
const taken = (_, i) => tone(i / 1000);
const outage = { timeAt: (i) => i / 1000 + (i < 1000 ? 0 : 60) };

test.each([
  ['even', tone, {}, 'Taken as evenly sampled at 1000 Hz.'],
  [
    'lost',
    tone,
    { timeAt: (i) => (i + 3 * Math.floor(i / 250)) / 1000 },
    'Resampled to 1000 Hz along straight lines, with 11 gaps bridged.',
  ],
  ['missing', (timeS, i) => (i % 500 === 9 ? NaN : tone(timeS)), {}, '6 gaps bridged'],
  ['jittered', tone, { timeAt: (i) => (i + 0.4 * Math.sin(i * i)) / 1000 }, 'Resampled'],
  ['in bursts', taken, { basis: 'arrival', timeAt: (i) => Math.ceil(i / 37) * 0.037 }, 'spread evenly'],
  ['stamped by a slow clock', taken, { timeAt: (i) => Math.floor(i / 10) / 100 }, 'spread evenly'],
  ['mostly blank', (timeS, i) => (i % 4 ? NaN : tone(timeS)), {}, 'evenly sampled at 250 Hz'],
  ['cut by an outage', tone, outage, 'only the longest stretch was used: 2,000 of 3,000 samples, from 61 s.'],
])('a tone reads true when its samples are %s, and the notes say what was done', (_, valueAt, options, note) => {
  const signal = sampled(3000, 1000, valueAt, options);
  const found = run('spectrum', signal);
  expect(found).toMatchObject({ peakFrequency: expect.closeTo(20.3, 2), peakAmplitude: expect.closeTo(2, 1) });
  expect(found.notes).toContain(note);
  expect(run('frequency', signal).frequency).toBeCloseTo(20.3, 2);
  expect(run('welch', signal).rms).toBeCloseTo(Math.SQRT2, 1);
  const { result } = run('butterworth', signal, { cutoffHz: 100 });
  expect(result.x).toEqual(signal.x);
  expect(result.y.map(Number.isNaN)).toEqual(signal.y.map(Number.isNaN));
  expect(Math.max(...result.y.map((value, i) => Math.abs(value - signal.y[i]) || 0))).toBeLessThan(0.05);
});

test('nothing is carried across a long gap', () => {
  const levels = sampled(2000, 1000, (_, i) => (i < 1000 ? 1 : 5), outage);
  for (const name of ['butterworth', 'fir', 'notch', 'median', 'movingAverage', 'savitzkyGolay'])
    expect(Math.max(...run(name, levels).result.y.map((value, i) => Math.abs(value - levels.y[i]))), name).toBeLessThan(
      1e-12,
    );
  expect(run('derivative', levels).result.y).toEqual(new Float64Array(2000));
  expect(run('integral', levels).total).toBeCloseTo(6 * 0.999, 9);
  expect(run('crossings', levels).count).toBe(0);
  expect(run('resample', levels, { rateHz: 2 }).result.y.filter(Number.isNaN)).toHaveLength(120);
});

test('sampling that slows down is no gap, though an outage in it is', () => {
  const timeAt = (i) => (i < 1000 ? i / 1000 : 1 + (i - 1000) / 10 + (i < 1050 ? 0 : 60));
  const line = sampled(1100, 1000, (timeS) => 3 * timeS, { timeAt });
  const areaUntil = (timeS) => 1.5 * timeS ** 2;
  expect(run('integral', line).total).toBeCloseTo(areaUntil(5.9) + areaUntil(70.9) - areaUntil(66), 6);
  expect([...run('derivative', line).result.y]).toEqual(Array(1100).fill(expect.closeTo(3, 9)));
  expect(run('crossings', line, { level: 10 }).first).toBeCloseTo(10 / 3, 9);
  expect(run('crossings', line, { level: 100 }).count).toBe(0);
  expect(run('spectrum', line).notes).toContain('only the longest stretch');
});

test.each([0.123, 0.456, 0.789])('seconds since 1970 that end in %d lose no sample to their rounding', (fraction) => {
  const timeAt = (i) => (1.7e12 + 1000 * fraction + i) / 1000;
  const counter = sampled(998, 1000, (_, i) => i, { timeAt });
  expect(run('resample', counter, { rateHz: 1000, method: 'hold' }).result.y).toEqual(counter.y);
  const teeth = sampled(998, 1000, (_, i) => Number(i % 10 === 5), { timeAt });
  expect(run('peaks', teeth, { distance: 0.01 }).count).toBe(100);
});

test('a spectrogram leaves a gap empty, in its place', () => {
  const { result } = run(
    'spectrogram',
    sampled(3000, 1000, (timeS, i) => (i >= 1000 && i < 2000 ? NaN : tone(timeS))),
    { segment: 200 },
  );
  expect(result.values.subarray(0, result.width).map(Number.isNaN).join('')).toBe(
    '0'.repeat(9) + '1'.repeat(11) + '0'.repeat(9),
  );
});

test('a delay is found to a fraction of a sample, also between other rates and starts', () => {
  const pulse = (timeS) => Math.exp(-(((timeS - 1) / 0.02) ** 2));
  const first = sampled(2000, 1000, pulse);
  expect(run('crossCorrelation', [first, sampled(2000, 1000, (timeS) => pulse(timeS - 0.0123))]).delay).toBeCloseTo(
    0.0123,
    4,
  );
  const other = sampled(600, 300, (timeS) => -pulse(timeS + 0.05), { timeAt: (i) => 0.25 + i / 300 });
  expect(run('crossCorrelation', [first, other])).toMatchObject({
    delay: expect.closeTo(-0.05, 4),
    correlation: expect.closeTo(-1, 2),
  });
});

test.each([
  ['a step', (timeS) => -Math.expm1(Math.min(0, 2 - timeS))],
  ['a pulse on a drift', (timeS) => timeS + Math.exp(-(((timeS - 4) / 0.2) ** 2))],
])('the delay of %s is found', (_, shape) => {
  const inputs = [0, 0.5].map((delayS) => sampled(1000, 100, (timeS) => shape(timeS - delayS)));
  expect(run('crossCorrelation', inputs).delay).toBeCloseTo(0.5, 2);
});

test('units follow the arithmetic', () => {
  const volts = sampled(300, 1000, tone);
  const unitOf = (name, inputs, params) => run(name, inputs, params).result.yAxis.unit;
  expect(unitOf('derivative', volts)).toBe('V/s');
  expect(unitOf('integral', run('derivative', volts).result)).toBe('V');
  expect(unitOf('welch', volts)).toBe('V²/Hz');
  expect(unitOf('arithmetic', [volts, volts], { operator: 'divide' })).toBe('');
});
