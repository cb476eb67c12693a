import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeOn, SteadyScale, uprightRuler } from './rulers';

test('any positive data gives a log axis that holds it, with a few distinct labels', () => {
  const number = fc.double({ min: 1e-300, max: 1e300, noNaN: true });
  fc.assert(
    fc.property(number, number, fc.constantFrom(undefined, 0, -5), (a, b, impossibleMin) => {
      const scale = new SteadyScale({ min: impossibleMin }, true).follow({ min: Math.min(a, b), max: Math.max(a, b) });
      const { labels } = uprightRuler(scale, 200).ticks;
      expect([a, b].map(placeOn(scale)).every((place) => place >= 0 && place <= 1)).toBe(true);
      expect([labels.length > 1, labels.length < 12, new Set(labels).size]).toEqual([true, true, labels.length]);
    }),
    { seed: 5, numRuns: 500 },
  );
  expect(uprightRuler({ min: 0.09, max: 11, isLog: true }, 200).ticks.labels.join()).toBe('0.1,0.2,0.5,1,2,5,10');
});
