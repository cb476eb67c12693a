import { lineOf, receive } from '../src/core/discover/testing/uart.mjs';
import { expectFlawless } from './shortcuts';
import { expect, lines, recordWrites, startDemo, test } from './support/fixtures';

test('a demo that speaks binary is worked out, and the Hex tab then names its fields and its damage', async ({
  app,
}) => {
  await app.run('source.demo', { device: 'packet' });
  await expect.poll(async () => (await app.status('packet')).bytes).toBeGreaterThan(4000);
  await app.button('Work it out').click();
  await expect(app.getByRole('group', { name: 'Candidates' })).toContainText(/aa 55.*MODBUS/is);
  await expect(app.getByRole('region', { name: 'Dry run' }).getByRole('figure')).toBeVisible();
  await expectFlawless(app);
  await app.button('Save').click();
  await expect(app.tile(/^Time plot/).first()).toBeVisible();

  await app.run('source.disconnect', { id: 'packet' });
  await app.getByRole('tab', { name: 'Hex' }).click();
  const [counter] = await app.run('channel.list');
  const field = app
    .getByRole('region', { name: 'Newest bytes' })
    .getByTitle(/^counter = /)
    .first();
  await field.hover();
  await expect(app.getByRole('tabpanel').getByRole('status')).toHaveText(
    `counter = ${(await app.values(counter.id)).at(-1)}`,
  );
  expect((await app.run('source.frames', { id: 'packet', which: 'unplotted' })).at(-1).reason).toContain('checksum');
});

test('on text, Work it out says that it found nothing', async ({ app }) => {
  await startDemo(app, 'Motor');
  await app.button('Decoder of Motor').click();
  await app.button('Work it out').click();
  await expect(app.getByRole('dialog')).toContainText('Nothing was found');
});

test('starters open from the Projects page, with data in every widget and no notice', async ({ app }) => {
  for (const title of ['Motion sensor', 'GPS receiver', 'Fast signals', 'Binary packet', 'PID loop']) {
    await app.button('Projects').click();
    await app
      .getByRole('listitem', { name: `Starter: ${title}` })
      .getByRole('button')
      .click();
    await expect(app.button(`Project: ${title}`)).toBeVisible();
    const { sources, widgets } = await app.run('project.get');
    const shown = Object.values(widgets).flatMap(({ channel, channels }) => channels ?? channel ?? []);
    const filled = async () => (await app.run('channel.list')).flatMap(({ id, count }) => (count > 0 ? id : []));
    expect(shown.length).toBeGreaterThan(2);
    await expect.poll(filled, { intervals: [100] }).toEqual(expect.arrayContaining(shown));
    await expect(app.locator('[data-widget]').first()).toBeVisible();
    await expect(app.locator('.notices .notice')).toHaveCount(0);
    await app.run('source.disconnect', { id: Object.keys(sources)[0] });
  }
});

test('the baud rate of a device is found without a byte being sent', async ({ rig }) => {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  const line = lineOf([Buffer.from(lines(200, (i) => `temp:${20 + (i % 7)} light:${i}`))]);
  const timer = setInterval(() => {
    const heardAt = device.history().findLast(({ baudRate }) => baudRate)?.baudRate;
    if (heardAt) device.write(receive(line, 38_400, heardAt, { forS: 0.1 }).bytes);
  }, 100);
  try {
    await connect('dev', device);
    await app.getByRole('status').getByRole('button', { name: 'Find the baud rate' }).click();
    await expect(app.tile(/^Time plot: temp/)).toBeVisible({ timeout: 30_000 });
  } finally {
    clearInterval(timer);
  }
  expect((await app.run('project.get')).sources.dev.link.baudRate).toBe(38_400);
  expect(written()).toBe('');
});
