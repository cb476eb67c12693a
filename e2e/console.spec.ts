import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { BASH, hasPty, startConsole } from '../tools/consoles.mjs';
import { expectFlawless } from './shortcuts';
import { approve, call, card, giveControl, lastResult, plugIn } from './support/consoles';
import { expect, test } from './support/fixtures';
import { chat, say } from './support/model';

test('on real bash, Smart reads unasked once the dialect is confirmed, and an edit shows its diff', async ({
  rig,
  provider,
}) => {
  test.skip(!hasPty, 'It needs the script program of util-linux.');
  const { app, device, connect } = await rig();
  await connect('dev', device);
  const bash = startConsole(BASH);
  const file = path.join(bash.folder, 'app.conf');
  try {
    writeFileSync(file, 'name=board\nrate=10\n');
    plugIn(device, bash);
    await giveControl(app, provider, 'smart');
    await expect(app.getByLabel('Console dialect')).toHaveValue('posix');
    await app.button('Confirm').click();
    provider.replies.splice(
      0,
      9,
      call('console.readFile', { path: 'app.conf' }),
      call('console.editFile', { path: 'app.conf', old: 'rate=10', new: 'rate=50' }),
      call('console.run', { command: 'grep rate app.conf' }),
      { text: 'It is 50 now.' },
    );
    await say(app, 'Raise the rate.');
    await approve(app, 'Allow');
    await expect(card(app)).toContainText(/Change app.conf on dev.*rate=10.*rate=50/s);
    expect(readFileSync(file, 'utf8')).toContain('rate=10');
    await approve(app);
    await expect(chat(app)).toContainText('It is 50 now.');
    expect([lastResult(provider).output, readFileSync(file, 'utf8')]).toEqual(['rate=50', 'name=board\nrate=50\n']);
    await expect(app.locator('.xterm-rows')).toContainText('grep rate app.conf');
  } finally {
    bash.close();
  }
});

test('on the demo switch, rules are edited and a password goes only to the device', async ({ app, provider }) => {
  await app.button('Try a demo').click();
  await app.getByRole('menuitem', { name: 'Network switch' }).click();
  await expect(app.getByText('This is a console.')).toBeVisible();
  await expect.poll(async () => (await app.getByRole('tabpanel').boundingBox()).height).toBeGreaterThan(300);
  await expect(app.locator('.xterm-rows')).toContainText('sw1#');
  await giveControl(app, provider);
  const expectAccessible = () => expectFlawless(app, '.permissions, .console-bar, .console-attention');

  await app.button('Assistant menu').click();
  await app.getByRole('menuitem', { name: 'Permissions…' }).click();
  await app.getByLabel('Command pattern').fill('show *');
  await app.button('Add rule').click();
  await app.button('Edit the rule show * on any device').click();
  await app.getByLabel('Command pattern').fill('*able');
  await app.button('Save rule').click();
  await expect(app.getByRole('dialog').getByRole('listitem')).toHaveText(['Allow*able on any device']);
  await expectAccessible();
  await app.keyboard.press('Escape');

  const run = (command) => call('console.run', { id: 'switch', command });
  provider.replies.splice(0, 9, run('disable'), run('enable'), call('console.wait', { id: 'switch' }), {
    text: 'I am in.',
  });
  await say(app, 'Log in again.');
  await approve(app, 'Allow');
  await expect.poll(() => provider.requests.length).toBe(3);
  const field = app.getByRole('complementary', { name: 'Assistant' }).getByLabel('Password for the device');
  await field.fill('CANARY-pass');
  await expectAccessible();
  await field.press('Enter');
  await expect(chat(app)).toContainText('I am in.');
  expect(lastResult(provider)).toMatchObject({ isFound: true, state: 'ready' });
  expect(JSON.stringify(provider.requests)).not.toContain('CANARY');
});
