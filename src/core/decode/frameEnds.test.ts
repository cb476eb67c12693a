import { expect, test } from 'vitest';
import { FrameEnds } from './frameEnds';

test('a long stream is thinned, and frames of one length are still placed exactly', () => {
  const ends = new FrameEnds();
  for (let count = 1; count <= 600_000; count++) ends.note(count, 10 * count);
  for (const count of [0, 1, 131_073, 262_147, 599_999]) expect(ends.endOf(count)).toBe(10 * count);
});
