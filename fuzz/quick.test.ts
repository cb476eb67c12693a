import { expect, test } from 'vitest';
import { refusalOf, tryCase } from './fuzzer';
import { TARGETS } from './targets/all';

const SEEDS = [1, 2];

test.each(Object.keys(TARGETS))('%s takes its samples, and withstands changes to them', async (name) => {
  for (const sample of TARGETS[name].samples) expect(await refusalOf(TARGETS[name], sample)).toBeUndefined();
  for (const seed of SEEDS) expect((await tryCase(TARGETS[name], seed))?.error, `seed ${seed}`).toBeUndefined();
});

test.each([
  ['a slip', { read: (bytes) => bytes.missing.length }, /Cannot read/],
  ['a wrapped slip', { read: () => Promise.reject(new Error('Line 1: x is not a function')) }, /not a function/],
  ['a result that follows the reads', { stream: (reads) => reads.length }, /how reads are split/],
])('the fuzzer finds %s', async (_name, target, message) => {
  expect((await tryCase({ samples: ['a sample'], ...target }, 1)).error.message).toMatch(message);
});
