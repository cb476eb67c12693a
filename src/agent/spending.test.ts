import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { spendingIn, totalOf } from './spending';
import { DONE, entriesOf, GO, usage } from './testing/replies';

test('cached tokens are priced apart, and an unknown price gives no cost', async () => {
  const { run, replies, facts, assistant } = await startHarness();
  facts.price = { input: 3e-6, output: 15e-6, cacheRead: 0.3e-6, cacheWrite: 3.75e-6 };
  replies.push({ ...DONE, ...usage(5000, { output: 200, cacheRead: 3000, cacheWrite: 1000 }) });
  await run(...GO);
  expect(totalOf(spendingIn(entriesOf(assistant))).costUsd).toBeCloseTo(0.003 + 0.0009 + 0.00375 + 0.003, 12);
  facts.price = undefined;
  await run(...GO);
  expect(totalOf(spendingIn(entriesOf(assistant)))).toMatchObject({
    input: 10_000,
    cacheRead: 6000,
    costUsd: undefined,
  });
});
