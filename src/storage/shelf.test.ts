import { expect, test } from 'vitest';
import { freshDatabase } from '../app/testing/harness';
import { newProject } from '../core/project/project';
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
