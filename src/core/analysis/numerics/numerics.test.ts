import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalNoise } from '../catalogue/generate/noise';
import { tabulate } from './arrays';
import { complexFft, quickSize, realFft } from './fft';
import { medianInPlace, quantilesOf } from './quantiles';

/** One bin, from the definition. */
function binOf(pairs, bin) {
  const size = pairs.length / 2;
  let [re, im] = [0, 0];
  for (let i = 0; i < size; i++) {
    const angle = (-2 * Math.PI * ((i * bin) % size)) / size;
    re += pairs[2 * i] * Math.cos(angle) - pairs[2 * i + 1] * Math.sin(angle);
    im += pairs[2 * i] * Math.sin(angle) + pairs[2 * i + 1] * Math.cos(angle);
  }
  return [re, im];
}

test('transforms of every kind of length agree with the definition, also when used again', () => {
  const noise = normalNoise(1);
  for (const size of [...Array.from({ length: 66 }, (_, i) => i + 1), 199, 211, 422, 1001, 4096, 6000, 10_007]) {
    const [complex, real] = [complexFft(size), realFft(size)];
    let worst = 0;
    for (let turn = 0; turn < 2; turn++) {
      const [pairs, values] = [tabulate(2 * size, noise), tabulate(size, noise)];
      const widened = tabulate(2 * size, (i) => (i % 2 ? 0 : values[i / 2]));
      real.input.set(values);
      for (const [input, found] of [
        [pairs, complex(pairs.slice())],
        [widened, real.run()],
      ])
        for (let bin = found.length / 2 - 1; bin >= 0; bin -= 1 + (size >> 4)) {
          const [re, im] = binOf(input, bin);
          worst = Math.max(worst, Math.hypot(found[2 * bin] - re, found[2 * bin + 1] - im));
        }
    }
    expect(worst / Math.sqrt(size), `length ${size}`).toBeLessThan(1e-13);
  }
});

test('a quick length is never too short, nor much too long', () => {
  for (let least = 1; least < 3000; least++) {
    expect(quickSize(least)).toBeGreaterThanOrEqual(least);
    expect(quickSize(least)).toBeLessThanOrEqual(1.25 * least + 1);
  }
});

test('selection finds what sorting does', () => {
  const lists = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 80 });
  fc.assert(
    fc.property(lists, (list) => {
      const sorted = Float64Array.from(list).toSorted();
      const shares = list.map((_, i) => i / (list.length - 1 || 1)).filter((_, i) => i % 3 === 0);
      quantilesOf(Float64Array.from([NaN, ...list]), shares).forEach((value, i) =>
        expect(value).toBeCloseTo(sorted[3 * i], 9),
      );
      const middle = (sorted[(list.length - 1) >> 1] + sorted[list.length >> 1]) / 2;
      expect(medianInPlace(Float64Array.from([...list, -99]), list.length)).toBe(middle);
    }),
    { seed: 1 },
  );
});
