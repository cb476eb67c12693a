import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';

test('a project is duplicated, renamed, exported and imported, and an earlier version is restored', async () => {
  const app = await startHarness();
  const { run } = app;
  await run('widget.add', { kind: 'gauge', channel: 'dev.temp' });
  const [version] = await run('project.versions');
  const edited = await run('project.get');
  await run('project.restore', { savedMs: version.savedMs });
  expect((await run('project.get')).widgets).toEqual({});
  await run('project.restore', { savedMs: (await run('project.versions'))[0].savedMs });
  expect(await run('project.get')).toEqual(edited);

  const { id } = await run('project.duplicate');
  await run('project.renameSaved', { id, name: 'Twin' });
  const file = await app.exported('project.export', { id });
  expect(await app.open('twin.json', file)).toMatchObject({ project: { isOpen: false } });
  expect(await run('source.status', { id: 'dev' })).toMatchObject({ state: 'connected' });
  await run('source.disconnect', { id: 'dev' });
  await app.open('twin.json', file);
  expect(await run('project.get')).toMatchObject({ name: 'Twin', widgets: edited.widgets });
});
