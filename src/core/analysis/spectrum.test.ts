import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { evenSamples } from './evenSamples';
import { Periodogram } from './periodogram';
import { meanAmplitudes, peakOf } from './spectrum';
import scipy from './testing/signals.json';
import { WINDOW_NAMES, windowOf } from './windows';

const near = (values) => values.map((value) => expect.closeTo(value, 8));
const series = (count, valueAt) => Float64Array.from({ length: count }, (_, i) => valueAt(i));

test.each(WINDOW_NAMES)('the %s window is SciPy’s', (name) => {
  expect([...windowOf(name, scipy.size)]).toEqual(near(scipy.windows[name]));
});

test.each(scipy.spectra)('overlapping segments give Welch’s spectrum: $window, $keepMean', (wanted) => {
  const periodogram = new Periodogram(scipy.size, wanted.window, wanted.keepMean);
  const segments = [0, 8, 16, 24, 32, 40, 48].map((at) => Float64Array.from(scipy.values.slice(at, at + scipy.size)));
  expect([...meanAmplitudes(segments.map((values) => periodogram.squares(values)))]).toEqual(near(wanted.expected));
});

test('a tone anywhere between two bins is read at its own frequency and amplitude, through any window', () => {
  const number = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
  fc.assert(
    fc.property(fc.constantFrom(...WINDOW_NAMES), number(100, 400), number(0, 6), (window, bin, phase) => {
      const values = series(1024, (i) => 1000 + 2.5 * Math.sin((2 * Math.PI * bin * i) / 1024 + phase));
      const peak = peakOf(meanAmplitudes([new Periodogram(1024, window, false).squares(values)]), window);
      // With no window, the tone's mirror image leaks in.
      const tolerance = window === 'rectangular' ? 0.02 : 0.005;
      expect(Math.abs(peak.bin - bin)).toBeLessThan(4 * tolerance);
      expect(Math.abs(peak.amplitude / 2.5 - 1)).toBeLessThan(tolerance);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('a steady signal has no peak, and a kept mean is not taken for one', () => {
  const spectrumOf = (keepsMean, valueAt) =>
    meanAmplitudes([new Periodogram(64, 'hann', keepsMean).squares(series(64, valueAt))]);
  expect(
    peakOf(
      spectrumOf(false, () => 9.81),
      'hann',
    ),
  ).toBeUndefined();
  const withTone = spectrumOf(true, (i) => 9.81 + 0.1 * Math.cos((Math.PI * i) / 4));
  expect(peakOf(withTone, 'hann')).toEqual({ bin: expect.closeTo(8, 5), amplitude: expect.closeTo(0.1, 5) });
});

test('uneven stamps are resampled as NumPy does, but uneven arrivals are taken as even', () => {
  const run = { times: Float64Array.from(scipy.unevenS), values: Float64Array.from(scipy.values.slice(0, scipy.size)) };
  const resampled = evenSamples(run, 'stamps');
  expect([resampled.isResampled, [...resampled.values]]).toEqual([true, near(scipy.resampled)]);
  expect(evenSamples(run, 'arrival')).toMatchObject({ isResampled: false, values: run.values });
});

test('a few missing values are bridged; many, or a pause, are a gap; coarse stamps are neither', () => {
  const segment = (timeAt, valueAt) =>
    evenSamples({ times: series(64, timeAt), values: series(64, valueAt) }, 'stamps');
  const ramp = (i) => i;
  expect(segment(ramp, (i) => (i === 9 || i === 10 ? NaN : i))).toMatchObject({
    isBridged: true,
    values: series(64, ramp),
  });
  expect(segment(ramp, (i) => (i % 10 ? i : NaN))).toBeUndefined();
  expect(segment((i) => (i < 30 ? i : i + 20), ramp)).toBeUndefined();
  expect(segment((i) => Math.floor(i / 9), ramp)).toMatchObject({ isResampled: false, intervalS: 1 / 9 });
});
