import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawableRange, ticksFor, ticksIn } from './scale';

test('any two numbers give an axis with a few distinct labels', () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(number, number, fc.boolean(), (a, b, isFlat) => {
      const { labels } = ticksFor(
        drawableRange({ min: isFlat ? a : Math.min(a, b), max: isFlat ? a : Math.max(a, b) }, {}),
        6,
      );
      expect(labels.length).toBeGreaterThan(1);
      expect(labels.length).toBeLessThan(9);
      expect(new Set(labels).size).toBe(labels.length);
    }),
    { seed: 2, numRuns: 2000 },
  );
});

test('a very short axis keeps only its outer labels', () => {
  expect(ticksIn({ min: -95, max: -25 }, 30).labels).toEqual(['-80', '-40']);
  expect(ticksIn({ min: -95, max: -25 }, 120).labels).toEqual(['-80', '-60', '-40']);
});
