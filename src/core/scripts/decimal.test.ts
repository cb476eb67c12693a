import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { shortDecimal } from './decimal';

test('a short decimal is exactly what Number() makes of it', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^-?(?:\d{1,6}\.?\d{0,9}|\.\d{1,15})$/), (text) => {
      expect(shortDecimal(text)).toBe(Number(text));
    }),
    { numRuns: 2000 },
  );
});

test('any other text is left to the caller', () => {
  const others = ['', '-', '.', '1.2.3', '1-', '+1', ' 1', '1e3', '0x10', '1:', '9007199254740993'];
  expect(others.filter((text) => !Number.isNaN(shortDecimal(text)))).toEqual([]);
});
