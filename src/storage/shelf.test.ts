import { expect, test } from 'vitest';
import { freshDatabase } from '../app/testing/harness';
import { newProject } from '../core/project/project';
import { KeyStore } from './keyStore';
import { Shelf } from './shelf';

test.each([
  [{ ...newProject(), version: 99 }, 'newer Sonde'],
  [{ ...newProject(), widgets: 7 }, 'widgets'],
])('a project that cannot be read is named, and is not overwritten', async (stored, cause) => {
  const database = await freshDatabase();
  const warnings = [];
  const [earlier, later] = [0, 1].map(() => new Shelf(database, (message) => warnings.push(message)));
  await earlier.save('Precious', stored);
  expect(await later.reopen()).toBeUndefined();
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`"Precious" could not be opened.*${cause}`))]);
  await later.save('Fresh', newProject());
  expect(await database.get('contents', earlier.openId)).toEqual(stored);
});

test('of many quick saves, the last one stays', async () => {
  const database = await freshDatabase();
  const shelf = new Shelf(database, expect.unreachable);
  await Promise.all(['a', 'b', 'c'].map((name) => shelf.save(name, newProject(name))));
  expect((await new Shelf(database, expect.unreachable).reopen()).name).toBe('c');
});

test('a key opens only for the address that it was saved with', async () => {
  const keys = new KeyStore(await freshDatabase());
  await Promise.all([keys.save('a', 'https://one.test', 'first'), keys.save('b', 'https://two.test', 'second')]);
  expect([await keys.load('a', 'https://one.test'), await keys.load('b', 'https://two.test')]).toEqual([
    'first',
    'second',
  ]);
  await expect(keys.load('a', 'https://two.test')).rejects.toThrow('could not be read');
});
