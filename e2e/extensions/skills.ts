import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expectAccessible } from '../support/accessiblePart';
import { chooseFile } from '../support/analysis';
import { downloaded, expect, test } from '../support/fixtures';
import { addProvider, chat, lastSent, say } from '../support/model';

const OVEN =
  '\uFEFF---\r\nname: oven\r\ndescription: >\r\n  Run the\r\n  oven.\r\nlicense: MIT\r\n---\r\nPreheat. <!-- unseen -->';

test('skills are imported, edited, switched off and exported, and the assistant reads and saves them', async ({
  app,
  provider,
}) => {
  const row = (name) => app.getByRole('listitem', { name, exact: true });
  const dialog = app.getByRole('dialog');
  await app.run('view.show', { page: 'settings', section: 'skills' });
  const buffer = Buffer.from(zipSync({ 'oven/SKILL.md': strToU8(OVEN) }));
  await chooseFile(app, () => app.button('Import…').click(), { name: 'oven.zip', mimeType: 'application/zip', buffer });
  await expect(dialog).toContainText('Preheat. <!-- unseen -->');
  await app.button('Add').click();

  await row('oven').getByRole('button', { name: 'Edit' }).click();
  await dialog.getByLabel('Instructions').fill('Preheat to 180 °C.');
  await app.button('Save').click();
  await app.getByRole('checkbox', { name: 'Use painters' }).click();
  await expect(row('painters')).toContainText('Off');
  await expectAccessible(app, '.settings-page');
  await app.button('More for oven').click();
  const file = await downloaded(app, () => app.getByRole('menuitem', { name: 'Export' }).click());
  expect(readFileSync(file, 'utf8')).toMatch(/license: MIT\n---\n\nPreheat to 180 °C.\n$/);

  await app.reopen();
  await addProvider(app, provider);
  const kiln = { name: 'kiln', description: 'Fire the kiln.', body: 'Ramp slowly.\u202e' };
  provider.replies.push(
    { calls: [['skill_read', { name: 'oven' }]] },
    { calls: [['run', { command: 'skill.save', args: kiln }]] },
    { text: 'Saved.' },
  );
  await app.button('Assistant').click();
  await say(app, 'Write one like the oven skill for my kiln.');
  await expect(app.getByRole('group', { name: 'The whole text' })).toHaveText('Fire the kiln. Ramp slowly.\\u{202e}');
  const first = JSON.stringify(provider.requests[0].body);
  expect(first).toContain('oven: Run the oven.');
  expect(first).not.toMatch(/Preheat|painters: /);
  expect(lastSent(provider)).toContain('Preheat to 180 °C.');
  await app.button('Approve').click();
  await expect(chat(app)).toContainText('Saved.');
  expect(await app.run('skill.read', { name: 'kiln' })).toEqual({ text: kiln.body });
});
