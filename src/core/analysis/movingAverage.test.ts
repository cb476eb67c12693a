import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MovingAverage } from './movingAverage';

function averaged(values, size, split = 0) {
  const average = new MovingAverage(size);
  return [values.slice(0, split), values.slice(split)].flatMap((part) => {
    const out = new Float64Array(part.length);
    average.run(Float64Array.from(part), out);
    return [...out];
  });
}

test('it is the mean of the last samples that are not gaps, however they are fed', () => {
  const values = fc.array(fc.oneof(fc.integer({ min: -99, max: 99 }), fc.constant(NaN)), {
    maxLength: 60,
    size: 'max',
  });
  fc.assert(
    fc.property(values, fc.integer({ min: 2, max: 12 }), fc.nat(60), (input, size, split) => {
      const expected = input.map((value, i) => {
        const present = input.slice(Math.max(0, i - size + 1), i + 1).filter((each) => !Number.isNaN(each));
        return Number.isNaN(value) ? NaN : present.reduce((sum, each) => sum + each, 0) / present.length;
      });
      expect(averaged(input, size, split)).toEqual(expected);
    }),
    { seed: 3 },
  );
});

test('one huge sample leaves no trace once it is out of the window', () => {
  expect(averaged([1, 9.9e37, 1, 2, 3, 4], 3).slice(-2)).toEqual([2, 3]);
});
