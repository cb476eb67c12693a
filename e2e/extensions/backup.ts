import { readFileSync } from 'node:fs';
import { downloaded, expect, lines, openApp, test, upTo } from '../support/fixtures';
import { addProvider } from '../support/model';

test('a backup made while recording brings everything but the key back after an erase', async ({
  rig,
  provider,
  site,
}) => {
  const { app, connect, device, context } = await rig();
  await connect('dev', device);
  device.toBrowser.write(lines(500, (i) => `v:${i}`));
  await expect.poll(() => app.values('dev.v')).toEqual(upTo(500));
  await app.run('project.rename', { name: 'Kiln' });
  await addProvider(app, provider, { apiKey: 'sk-backed-up-never' });
  const [{ id, bytes }] = await app.run('capture.list');
  const recorded = await app.run('capture.read', { id, offset: 0, length: bytes });

  await app.run('view.show', { page: 'settings', section: 'storage' });
  const backup = readFileSync(await downloaded(app, () => app.button('Save a backup').click()));
  expect([provider.baseUrl, 'sk-backed-up-never'].map((text) => backup.includes(text))).toEqual([true, false]);

  // The tab that is recording goes along, and does not ask.
  const other = await openApp(await context.newPage(), site.url);
  await other.run('view.show', { page: 'settings', section: 'storage' });
  await other.button('Erase everything…').click();
  await other.getByLabel('Type “erase”').fill('erase');
  await other.button('Erase').click();
  for (const page of [other, app]) await expect(page.button('Try a demo')).toBeVisible();
  await other.close();
  expect([await app.run('project.list'), await app.run('capture.list')]).toEqual([[], []]);
  expect(JSON.stringify(await app.run('provider.list'))).not.toContain(provider.baseUrl);
  const folders = async () => Array.fromAsync((await navigator.storage.getDirectory()).keys());
  expect(await app.evaluate(folders)).not.toContain('captures');

  await app.evaluate((base64) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], 'bench.sonde-backup'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, backup.toString('base64'));
  await expect(app.getByRole('row', { name: 'Captures 1' })).toBeVisible();
  await app.button('Restore').click();
  await app.button('Show projects').click();
  await expect(app.getByRole('listitem', { name: 'Kiln' })).toBeVisible();
  await app.run('project.open', { id: (await app.run('project.list'))[0].id });
  await expect.poll(() => app.values('dev.v')).toEqual(upTo(500));
  expect(await app.run('capture.read', { id, offset: 0, length: bytes })).toEqual(recorded);
  const { entries } = await app.run('audit.list');
  expect(entries.map(({ what }) => what)).toEqual(expect.arrayContaining(['provider.add', 'backup.restore']));
  expect((await app.run('audit.verify')).isIntact).toBe(true);
});
