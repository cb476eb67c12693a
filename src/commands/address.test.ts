import { expect, test } from 'vitest';
import { freshDatabase, startHarness } from '../app/testing/harness';
import { OPEN_STREET_MAP } from '../core/project/tileAddress';
import { AllowedAddresses } from '../storage/allowedAddresses';

test.each([
  'https://{z}.tiles.test/{z}/{x}/{y}',
  'https://a.test@b.test/{z}/{x}/{y}',
  'ftp://a.test/{z}/{x}/{y}',
  'https://a.test/{z}/{x}',
])('%s is refused as a tile address', async (address) => {
  const { run } = await startHarness(null);
  await expect(run('address.allow', { address })).rejects.toThrow(/^address: /);
});

test('an allowed address is kept apart from what else is armed, and another tab can revoke it', async () => {
  const database = await freshDatabase();
  await database.put('arming', {}, 'sender 1');
  const [here, there] = [new AllowedAddresses(database), new AllowedAddresses(database)];
  await here.allow(OPEN_STREET_MAP);
  expect(await there.list()).toEqual([OPEN_STREET_MAP]);
  await there.revoke(OPEN_STREET_MAP);
  expect([await here.list(), await database.getAllKeys('arming')]).toEqual([[], ['sender 1']]);
});
