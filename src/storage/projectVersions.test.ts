import { expect, test } from 'vitest';
import { freshDatabase } from '../app/testing/harness';
import { newProject } from '../core/project/project';
import { ProjectVersions } from './projectVersions';

test('versions share a picture, and each comes back with the one that it had', async () => {
  const database = await freshDatabase();
  const versions = new ProjectVersions(database);
  const projects = ['AAAA', 'AAAA', 'BBBB', undefined, 'AAAA', 'AAAA', 'AAAA'].map((base64, i) => ({
    ...newProject(`Version ${i}`),
    images: base64 ? { plan: { name: 'Plan', mediaType: 'image/png', base64 } } : {},
  }));
  for (const project of projects) await versions.keep('p', project);
  expect((await versions.list('p')).map(({ project }) => project)).toEqual(projects.toReversed());
  expect(JSON.stringify(await database.getAll('versions')).match(/AAAA/g)).toHaveLength(2);
});
