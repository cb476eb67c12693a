import { expectFlawless } from './shortcuts';
import { chooseFile } from './support/analysis';
import { expect, recordWrites, test } from './support/fixtures';
import { choose } from './support/hands';

const DBC = 'BO_ 291 Heater: 2 X\n SG_ Target : 7|16@0+ (0.1,0) [0|120] "C" X\n';

test('an adapter is opened, decoded by a DBC and sent to, and then becomes a template', async ({ rig }) => {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  await connect('dev', device);
  await choose(app, 'More for dev', 'CAN adapter…');
  await app.getByLabel('Bit rate').selectOption('250000');
  await app.getByLabel('Listen only').uncheck();
  await app.button('Continue').click();
  expect(written()).toBe('');
  await app.button('Arm').click();
  await expect.poll(written).toBe('C\rS5\rO\r');

  device.toBrowser.write('\x07\r\rt123200C8\rt123200D2\r');
  await choose(app, 'More for dev', 'CAN traffic…');
  await expect(app.getByRole('row', { name: /0x123/ })).toContainText('00 d2');
  await expectFlawless(app, '.modal');
  await app.button('Close').click();

  await app.button('Decoder of dev').click();
  await chooseFile(app, () => app.getByLabel('DBC file').click(), {
    name: 'heater.dbc',
    mimeType: 'text/plain',
    buffer: Buffer.from(DBC),
  });
  await expect(app.getByRole('region', { name: 'Dry run' })).toContainText('Target');
  await app.button('Save').click();
  await expect.poll(() => app.values('dev.Heater_Target')).toEqual([20, 21]);

  await choose(app, 'More for dev', 'Send a CAN frame…');
  await app.getByLabel('Message').selectOption('Heater (0x123)');
  await app.getByLabel('Target').fill('25.6');
  await expect(app.getByRole('dialog')).toContainText('t12320100');
  await expectFlawless(app, '.modal');
  await app.button('Send').last().click();
  await expect.poll(written).toBe('C\rS5\rO\rt12320100\r');
  await app.button('Close').click();

  await choose(app, 'More for dev', 'Save as template…');
  await app.getByLabel('Name').fill('Heater');
  await app.button('Save').click();
  await choose(app, 'Add source', 'From a template…');
  await app.getByLabel('How many').fill('2');
  await expectFlawless(app, '.modal');
  await app.button('Add 2 devices').click();
  await expect(app.button('More for Heater 2')).toBeVisible();
  expect(Object.keys((await app.run('project.undo')).sources)).toEqual(['dev']);
});
