import { expect, test } from 'vitest';
import { freshDatabase } from '../app/testing/harness';
import { imageOf, signalOf } from '../core/analysis/data';
import { StoredContents } from './contentStore';

const signal = (length) => signalOf(new Float64Array(length).fill(1), new Float64Array(length).fill(NaN).fill(7, -1));

test('arrays of several pieces, of none and of either precision come back as they were', async () => {
  const database = await freshDatabase();
  const small = {
    empty: signal(0),
    image: imageOf(2, 1, Float32Array.of(0.1, NaN)),
    table: { kind: 'table', columns: [{ name: 'a', unit: '', values: ['x'] }] },
  };
  await new StoredContents(database).save('a', { long: signal(2 ** 21 + 3), ...small });
  const { long, ...others } = await new StoredContents(database).get('a');
  expect([long.y.length, long.x.at(-1), long.y.at(-2), long.y.at(-1)]).toEqual([2 ** 21 + 3, 1, NaN, 7]);
  expect(others).toEqual(small);
});

test('memory lets go of the least recently used', async () => {
  const contents = new StoredContents(await freshDatabase(), 40_000);
  for (const key of ['a', 'b']) contents.hold(key, { result: signal(1000) });
  await contents.get('a');
  contents.hold('c', { result: signal(1000) });
  const isHeld = async (key) => (await contents.get(key)) !== undefined;
  expect([await isHeld('a'), await isHeld('b'), await isHeld('c')]).toEqual([true, false, true]);
});
