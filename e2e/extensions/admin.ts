import { expectAccessible } from '../support/accessiblePart';
import { expect, openApp, recordWrites, test } from '../support/fixtures';
import { addProvider } from '../support/model';

const PASSPHRASE = 'correct horse battery';

async function givePassphrase(page, submit) {
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Passphrase').fill(PASSPHRASE);
  await dialog.getByRole('button', { name: submit, exact: true }).click();
  await expect(dialog).toBeHidden();
}

test('an admin locks a bench computer, wraps its key and leaves it to an operator', async ({ rig, provider, site }) => {
  const { app, connect, device, context } = await rig();
  const written = recordWrites(device);
  await connect('dev', device);
  for (const title of ['Start', 'Purge'])
    await app.run('widget.add', { kind: 'button', title, source: 'dev', payload: { kind: 'text', template: title } });
  provider.replies.push({ text: 'Hello.' });
  await addProvider(app, provider, { apiKey: 'sk-bench' });

  await app.run('view.show', { page: 'settings', section: 'security' });
  await app.button('Set a passphrase…').click();
  for (const label of ['New passphrase', 'Once more']) await app.getByLabel(label).fill(PASSPHRASE);
  await app.keyboard.press('Enter');
  await app.getByRole('radio', { name: 'Wrapped by the passphrase' }).click();
  await expect(app.getByRole('radio', { name: 'Wrapped by the passphrase' })).toBeChecked();
  await expectAccessible(app, 'main');

  const other = await openApp(await context.newPage(), site.url);
  await expect(addProvider(other, provider)).rejects.toThrow('is locked');
  expect((await other.run('assistant.send', { text: 'Hello' })).text).toContain('only while unlocked');
  expect(provider.requests).toEqual([]);

  await app.run('admin.protectKeys', { by: 'tab' });
  await app.bringToFront();
  await app.button('Start operator mode…').click();
  await app.getByRole('checkbox', { name: /Button: Start/ }).check();
  await app.getByRole('dialog').getByRole('button', { name: 'Start', exact: true }).click();
  await expect(other.button('Leave operator mode')).toBeVisible();
  await other.close();

  await app.addInitScript(() =>
    new MutationObserver(() => {
      window.sawEditor ||= Boolean(document.querySelector('.shell:not(.operator)'));
    }).observe(document, { childList: true, subtree: true }),
  );
  app.on('dialog', (dialog) => void dialog.accept());
  await app.reload();
  await app.button('Connect').click();
  await app.button('Start').click();
  await expect.poll(written).toBe('Start\n');
  expect(await app.evaluate(() => window.sawEditor)).toBe(false);
  await app.keyboard.press('Control+k');
  await expect(app.button(/Purge|Assistant|Widget|Settings/).or(app.getByRole('dialog'))).toHaveCount(0);
  await expect(app.run('source.send', { id: 'dev', text: 'Purge' })).rejects.toThrow('Operator mode');

  await app.button('Leave operator mode').click();
  await givePassphrase(app, 'Leave');
  await expect(app.button('Purge')).toBeVisible();

  // A key that lasts as long as its tab outlasts a reload, but not leaving and coming back.
  await app.run('source.disconnect', { id: 'dev' });
  await app.run('assistant.send', { text: 'Hello' });
  expect(provider.requests.at(-1).headers.authorization).toBe('Bearer sk-bench');
  await app.goto('about:blank');
  await app.reopen();
  expect((await app.run('admin.status')).state).toBe('locked');
  expect((await app.run('assistant.send', { text: 'Hello' })).text).toContain('this tab has none');
});
