import { expect, test } from 'vitest';
import { describeFacts } from './format';

test.each([
  [131_072, undefined, '128k'],
  [128_000, { input: 0.000003, output: 0.000015 }, '128k · $3 / $15'],
  [1_048_576, { input: 0.000000075, output: 0.0000003 }, '1M · $0.075 / $0.30'],
  [4096, { input: 0, output: 0 }, '4k · free'],
  [undefined, undefined, ''],
])('%s tokens at %j read as "%s"', (contextTokens, price, expected) => {
  expect(describeFacts({ contextTokens, price })).toBe(expected);
});
