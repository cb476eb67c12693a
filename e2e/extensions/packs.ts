import { readFileSync } from 'node:fs';
import { openBytes } from '../shortcuts';
import { expectAccessible } from '../support/accessiblePart';
import { downloaded, expect, test } from '../support/fixtures';

const DECODER = { kind: 'script', code: 'function parse(line) {\n  return { letters: line.length };\n}' };
const PAINTER = 'function paint(ctx) { ctx.fillRect(0, 0, 9, 9); }';

test('a pack is made, read, installed, used and removed', async ({ app }) => {
  const dialog = app.getByRole('dialog');
  const openLog = () => openBytes(app, 'log.txt', 'a:1\na:22\n');
  const showPacks = () => app.run('view.show', { page: 'settings', section: 'packs' });
  await openLog();
  await app.run('source.update', { id: 'log', decoder: DECODER });
  await app.run('widget.add', { kind: 'painter', title: 'Square', code: PAINTER });
  await app.run('macro.save', { name: 'Answer', language: 'javascript', code: 'print(6 * 7)' });
  await showPacks();
  await app.button('Make a pack…').click();
  await dialog.getByLabel('Name').fill('Acme kit');
  for (const name of ['log.txt', 'Square', 'Answer']) await dialog.getByRole('checkbox', { name }).check();
  const file = await downloaded(app, () => app.button('Export').click());

  await app.run('project.new');
  await openLog();
  await app.run('file.open', { name: 'kit.json', base64: readFileSync(file, 'base64') });
  await expect(dialog.getByRole('group', { name: /^The contents/ })).toContainText(['line.length', PAINTER, '6 * 7']);
  await expectAccessible(app, '.modal');
  expect(await app.run('pack.list')).toEqual([]);
  await app.button('Install').click();
  await expect(app.getByRole('listitem', { name: 'Acme kit' })).toContainText('1 decoder, 1 painter, 1 macro');

  await app.keyboard.press('Control+k');
  await app.getByRole('menuitem', { name: 'Answer', exact: true }).click();
  await expect(dialog).toContainText('print(6 * 7)');
  await expect(app.run('macro.console')).rejects.toThrow('No macro has run');
  await app.button('Run').click();
  await expect(dialog.getByRole('group', { name: 'Printed' })).toHaveText('42');
  await app.keyboard.press('Escape');

  await app.run('view.show', {});
  await app.button(/^Decoder of/).click();
  await app.button('Use a decoder from a pack').click();
  await app.getByRole('menuitem', { name: 'log.txt' }).click();
  await app.button('Save').click();
  await expect.poll(() => app.values('log.letters')).toEqual([3, 4]);

  await app.button('Add widget').click();
  await dialog.getByRole('menuitem', { name: 'Square' }).click();
  await expect(app.button('Use a painter from a pack')).toBeVisible();
  await expect.poll(async () => JSON.stringify(await app.run('widget.list'))).toContain(PAINTER);

  await showPacks();
  await app.button('More for Acme kit').click();
  await app.getByRole('menuitem', { name: 'Remove…' }).click();
  await app.button('Remove').click();
  await expect(app.getByText('None yet.')).toBeVisible();
  expect(await app.values('log.letters')).toEqual([3, 4]);
});
