import { expect, test } from 'vitest';
import { freshDatabase } from '../app/testing/harness';
import { KeyStore } from './keyStore';

test('a key opens only for the address that it was saved with', async () => {
  const keys = new KeyStore(await freshDatabase());
  await Promise.all([keys.save('a', 'https://one.test', 'first'), keys.save('b', 'https://two.test', 'second')]);
  expect([await keys.load('a', 'https://one.test'), await keys.load('b', 'https://two.test')]).toEqual([
    'first',
    'second',
  ]);
  await expect(keys.load('a', 'https://two.test')).rejects.toThrow('could not be read');
});
