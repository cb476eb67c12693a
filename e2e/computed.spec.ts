import { expectFlawless, openBytes, sidebarOf } from './shortcuts';
import { expect, startDemo, test } from './support/fixtures';

test('an expression is written, previewed, plotted, retuned and replaced', async ({ app }) => {
  await startDemo(app, 'Motor');
  const sidebar = sidebarOf(app);
  await sidebar.getByRole('button', { name: /^speed/ }).click();
  await app.getByRole('menuitem', { name: 'Compute from this…' }).click();
  const dialog = app.getByRole('dialog', { name: /computed channel/i });
  const text = dialog.getByRole('textbox', { name: 'Expression' });
  await text.fill('gain * (motor.sped - ');
  await expect(dialog.getByRole('status')).toContainText('At character 22');
  await dialog.getByLabel('Insert a channel').selectOption('motor.target');
  await text.pressSequentially(')');
  await app.button('Add a variable').click();
  await dialog.getByLabel('Name of variable 1').fill('gain');
  await dialog.getByLabel('Value of gain').fill('2');
  await expect(dialog.getByRole('status')).toContainText('Did you mean "motor.speed"?');
  await text.fill((await text.inputValue()).replace('sped', 'speed'));
  await dialog.getByLabel('Name', { exact: true }).fill('error');
  await expect(dialog.getByRole('figure', { name: 'Preview' })).toBeVisible();
  await expectFlawless(app, '.modal');
  await app.button('Add').click();
  await expect(app.tile('Time plot: error')).toBeVisible();

  await app.button('Variables…').click();
  await app.getByLabel('Value of gain').fill('3');
  await app.button('Save').click();
  await app.button('Disconnect').click();
  await expect(app.button('Connect')).toBeVisible();
  const [speed, target] = [await app.values('motor.speed'), await app.values('motor.target')];
  expect(await app.values('motor.error')).toEqual(speed.map((rpm, i) => 3 * (rpm - target[i])));

  await sidebar.getByRole('button', { name: /^error/ }).click();
  await app.getByRole('menuitem', { name: 'Edit computation…' }).click();
  await dialog.getByLabel('Kind').selectOption('Low-pass filter');
  await dialog.getByLabel('Cutoff (Hz)').fill('150');
  await app.button('Save').click();
  await expect(sidebar).toContainText('150 Hz is not below half');
});

test('a transform runs in the sandbox, and one that throws says where', async ({ app }) => {
  await openBytes(app, 'f.csv', 't,v\n0,1\n1,5\n2,3\n');
  const sidebar = sidebarOf(app);
  await sidebar.getByRole('button', { name: /^v/ }).click();
  await app.getByRole('menuitem', { name: 'Compute from this…' }).click();
  const dialog = app.getByRole('dialog', { name: /computed channel/i });
  await dialog.getByLabel('Kind').selectOption('script');
  await dialog.getByLabel('Code').fill('function transform(value) {\n  return valeu;\n}');
  await app.button('Run preview').click();
  await expect(dialog.getByRole('status')).toContainText(/line 2.\s+.*valeu is not defined/);
  await dialog
    .getByLabel('Code')
    .fill('let sum = 0;\nfunction transform(value, timeS) { return (sum += value) + timeS; }');
  await dialog.getByLabel('Name', { exact: true }).fill('total');
  await app.button('Add').click();
  await expect.poll(() => app.values('f.total')).toEqual([1, 7, 11]);
});
