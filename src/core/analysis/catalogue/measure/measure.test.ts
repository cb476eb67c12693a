import { describe, expect, test } from 'vitest';
import { ringing, run, sampled } from '../../testing/operations';

const tone = (timeS, hz) => Math.sin(2 * Math.PI * hz * timeS);
/** Runs an operation on `count` samples at 1 kHz. */
const runOn = (name, count, valueAt, options = {}) => run(name, sampled(count, 1000, valueAt, options));
const within = (found, expected, tolerance) =>
  expect(Math.abs(found - expected), `${found} for ${expected}`).toBeLessThanOrEqual(tolerance);

describe('a plant with a damping of 0.5 at 10 rad/s overshoots by 16.3% at 363 ms', () => {
  const OVERSHOOT = 100 * Math.exp(-Math.PI / Math.sqrt(3));
  const PEAK_S = Math.PI / Math.sqrt(75);

  test('exactly, when clean', () => {
    const found = runOn('stepResponse', 5000, (timeS) => 2 + 3 * ringing(timeS - 1));
    within(found.overshoot, OVERSHOOT, 0.001);
    within(found.peakTime, PEAK_S, 0.0005);
    // Roots of the closed form.
    within(found.riseTime, 0.163757, 1e-5);
    within(found.settlingTime, 0.807635, 1e-4);
    expect(found.details.peakTime).toMatchObject({ at: expect.closeTo(1, 4), until: 1.363 });
  });

  test.each([
    ['falling', (timeS) => 50 - 20 * ringing(timeS - 1)],
    ['from the first sample', (timeS) => ringing(timeS)],
    ['printed to two places', (timeS) => Math.round(100 * ringing(timeS - 1)) / 100],
    ['with 1% of noise', (timeS, _, noise) => ringing(timeS - 1) + noise() / 100],
    ['with missing samples', (timeS, i) => (i % 13 === 5 ? NaN : ringing(timeS - 1))],
  ])('%s', (_, valueAt) => {
    for (const seed of [1, 2, 3]) {
      const found = runOn('stepResponse', 3000, valueAt, { seed });
      within(found.overshoot, OVERSHOOT, 0.5);
      within(found.peakTime, PEAK_S, 0.005);
    }
  });

  test('against a setpoint that steps several times, arriving in bursts', () => {
    const steps = [
      [500, 1],
      [3500, -0.6],
      [6500, 2],
    ];
    const options = { basis: 'arrival', timeAt: (i) => Math.ceil(i / 16) * 0.016 };
    const sum = (shape) => (_, i) => steps.reduce((total, [at, height]) => total + height * shape((i - at) / 1000), 0);
    const inputs = [sum((timeS) => 0.9 * ringing(timeS)), sum((timeS) => Number(timeS >= 0))].map((valueAt) =>
      sampled(6700, 1000, valueAt, options),
    );
    const found = run('setpointResponse', inputs);
    expect(found.notes).toContain('Step 2 of 3');
    within(found.overshoot, OVERSHOOT, 0.01);
    within(found.peakTime, PEAK_S, 0.001);
    within(found.steadyError, 0.04, 1e-4);
    within(run('setpointResponse', inputs, { step: 1 }).final, 0.9, 1e-4);
  });
});

test('a first-order lag rises in τ·ln 9, settles in τ·ln 50 and does not overshoot, even with noise', () => {
  const lag = (timeS) => -Math.expm1(-Math.max(0, timeS - 0.5) / 0.1);
  const found = runOn('stepResponse', 3000, lag);
  within(found.riseTime, 0.1 * Math.log(9), 1e-5);
  within(found.settlingTime, 0.1 * Math.log(50), 1e-4);
  expect(found).toMatchObject({ overshoot: 0, peakTime: null });
  expect(runOn('stepResponse', 3000, (timeS, _, noise) => lag(timeS) + noise() / 100).overshoot).toBe(0);
  const cutShort = runOn('stepResponse', 620, lag);
  expect(cutShort).toMatchObject({ overshoot: 0, settlingTime: null });
});

test('a response that is still rising has no settling time, and one that has arrived has', () => {
  const settling = (count) =>
    runOn('stepResponse', count, (timeS) => -Math.expm1(Math.min(0, 1 - 10 * timeS))).settlingTime;
  expect(settling(300)).toBeNull();
  expect(settling(1500)).toBeCloseTo(0.1 * Math.log(50), 2);
});

test("a meter's overload is no reading", () => {
  expect(runOn('statistics', 100, (_, i) => (i === 50 ? 9.9e37 : 2)).mean).toBe(2);
});

describe('pulses', () => {
  // 10 Hz: up in 10 ms, down in 20 ms, and 30 ms wide at half height.
  const trapezoid = (timeS) => 1 + 4 * Math.max(0, Math.min(1, (timeS % 0.1) / 0.01, (0.045 - (timeS % 0.1)) / 0.02));
  const TRUTH = {
    dutyCycle: 30,
    pulseWidth: 0.03,
    lowWidth: 0.07,
    riseTime: 0.008,
    fallTime: 0.016,
    frequency: 10,
    low: 1,
    high: 5,
  };

  test.each([
    ['clean', 0, 0, 1e-9],
    ['starting high', 0.02, 0, 1e-9],
    ['noisy', 0, 0.05, 0.04],
  ])('a trapezoid has its drawn times when %s', (_, shiftS, deviation, tolerance) => {
    const found = run(
      'pulses',
      sampled(5000, 5000, (timeS, __, noise) => trapezoid(timeS + shiftS) + deviation * noise()),
    );
    for (const [name, value] of Object.entries(TRUTH)) within(found[name] / value, 1, tolerance);
  });

  test('ringing is not a level, a triangle has its extremes, and noise has no pulses', () => {
    within(runOn('pulses', 4000, (timeS) => ringing(timeS - 1)).high, 1, 1e-3);
    expect(runOn('pulses', 1000, (_, i) => Math.abs((i % 200) - 100))).toMatchObject({
      low: 0,
      high: 100,
      riseTime: expect.closeTo(0.08, 9),
    });
    expect(runOn('pulses', 2000, (_, __, noise) => noise())).toMatchObject({ dutyCycle: null, edges: 0 });
    within(runOn('pulses', 2000, (_, i) => Number(i % 200 === 9)).dutyCycle, 0.5, 1e-9);
  });
});

test.each([
  ['a tone', (timeS) => tone(timeS, 12.345), 12.345, 1e-4],
  ['a tone under noise', (timeS, _, noise) => tone(timeS, 12.345) + 2 * noise(), 12.345, 0.05],
  ['a tone on a drift', (timeS) => tone(timeS, 50) + 20 * timeS, 50, 0.05],
  ['a tone near half the rate', (timeS) => tone(timeS, 371), 371, 0.1],
  ['narrow pulses', (_, i) => Number(i % 200 < 2), 5, 1e-9],
  ['two cycles of a square wave', (timeS) => Math.sign(tone(timeS + 0.3, 0.55)), 0.55, 1e-3],
])('the frequency of %s is found', (_, valueAt, hz, tolerance) =>
  within(runOn('frequency', 4000, valueAt).frequency, hz, tolerance),
);

test('a staircase, noise and a random walk have no frequency', () => {
  const frequencyOf = (valueAt, seed = 1) => runOn('frequency', 4000, valueAt, { seed }).frequency;
  expect(frequencyOf((timeS) => Math.round(100 * timeS))).toBeNull();
  for (let seed = 1; seed <= 20; seed++) {
    let walk = 0;
    expect(frequencyOf((_, __, noise) => noise(), seed)).toBeNull();
    expect(frequencyOf((_, __, noise) => (walk += noise()), seed)).toBeNull();
  }
});

test('an ideal 10-bit converter has 10 effective bits and 6.02 × 10 + 1.76 dB, and harmonics give their THD', () => {
  const found = run(
    'distortion',
    sampled(8000, 48_000, (timeS) => Math.round(511.9 * tone(timeS, 997.3))),
  );
  within(found.enob, 10, 0.03);
  within(found.sinad, 61.96, 0.2);
  // The third harmonic folds back from above half the rate.
  const distorted = (timeS) => tone(timeS, 211.7) + 0.03 * tone(timeS, 423.4) + 0.04 * tone(timeS + 1, 635.1);
  within(runOn('distortion', 500, distorted).thd, 5, 1e-6);
});

test('the Allan deviation of white noise falls with the root of the span', () => {
  const { result, atOneSecond } = run('allanDeviation', run('noise', [], { durationS: 400, rateHz: 100 }).result);
  for (const i of [0, 2, 4]) within(result.y[i] * 2 ** (i / 2), 1, 0.05);
  within(atOneSecond, 0.1, 0.01);
});

test('noise is seeded, and has the spread of its distribution', () => {
  const noise = (params) => run('noise', [], { durationS: 40, ...params }).result;
  expect(noise({ durationS: 1 })).toEqual(noise({ durationS: 1 }));
  expect(noise({ durationS: 1 })).not.toEqual(noise({ durationS: 1, seed: 2 }));
  within(run('statistics', noise(), { percentiles: [99.865] })['p99.865'], 3, 0.12);
  within(run('statistics', noise({ distribution: 'uniform' })).std, 1 / Math.sqrt(3), 0.005);
  within(run('statistics', noise({ noise: 1 })).std, Math.SQRT2, 0.02);
  within(run('imageStatistics', run('noiseImage', [], { amplitude: 2 }).result).std, 2, 0.04);
});

test('by default, peaks and crossings are those of the signal and not of its noise', () => {
  const noisy = sampled(5000, 1000, (timeS, _, noise) => noise() / 20 - Math.cos(2 * Math.PI * 2 * timeS));
  expect(run('peaks', noisy).count).toBe(10);
  expect(run('crossings', noisy).count).toBe(20);
  expect(run('peaks', { ...noisy, y: noisy.y.map((value) => Math.round(8 * value)) }).count).toBe(10);
  const spiked = { ...noisy, y: noisy.y.with(1234, noisy.y[1234] + 0.6) };
  expect([...run('outliers', spiked, { samples: 21, threshold: 5 }).outliers.columns[0].values]).toEqual([1.234]);
});

test('sampling quality counts what was done to the times', () => {
  const timeAt = (i) => (i === 100 ? 99 : i + (i >= 500 ? 3 : 0)) / 400;
  const found = run(
    'samplingQuality',
    sampled(1000, 400, (_, i) => (i === 7 ? NaN : 0), { timeAt }),
  );
  expect(found).toMatchObject({ medianRate: expect.closeTo(400, 6), repeats: 1, gaps: 2, lost: 4, missing: 1 });
  expect(found.details.longestStep).toMatchObject({ at: 499 / 400, until: 503 / 400 });
});

test('a glitch is not a level, a square wave is not a step, and bursts of ringing say how often they come', () => {
  const square = sampled(2150, 1000, (_, i, noise) => (i === 3 ? 4 : Number(i % 200 >= 100) + noise() / 100));
  expect(run('pulses', square)).toMatchObject({ high: expect.closeTo(1, 2), riseTime: expect.closeTo(0.0008, 4) });
  expect(run('crossings', square).level).toBeCloseTo(0.5, 2);
  expect(() => runOn('stepResponse', 900, (timeS) => tone(timeS, 10))).toThrow('one step');
  expect(() => runOn('stepResponse', 1000, (_, i) => Number(i % 500 > 250))).toThrow('goes back');
  expect(runOn('pulses', 2000, (_, i, noise) => Number(i === 700) + noise() / 100)).toMatchObject({ edges: 2 });
  const bursts = sampled(4000, 1000, (timeS) => tone(timeS, 50) * Math.exp(-(timeS % 0.2) / 0.02));
  expect(run('frequency', bursts).notes).toContain('repeats at 5 Hz');
});
