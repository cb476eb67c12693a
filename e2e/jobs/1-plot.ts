// Plot what my sketch already prints.
import { setTimeout as sleep } from 'node:timers/promises';
import { autoStreamCases, checkCase } from '../../tools/cases.mjs';
import { addModel, sendLine } from '../support/byHand';
import { hasDesktop, startDesktop } from '../support/desktop';
import { buildSketch, expect, inkOf, test } from '../support/fixtures';
import { fill, look, press, turnTo } from '../support/hands';

const UNO = { usbVendorId: 0x2341, usbProductId: 0x43 };

test.describe('job 1: plot what my sketch already prints', () => {
  test('three clicks give a named plot, and every other line has a reason', async ({ rig }) => {
    test.skip(!hasDesktop, 'The port chooser needs Xvfb and xdotool.');
    const powerOn = buildSketch('e2e/firmware/weather.cpp');
    const desktop = await startDesktop();
    try {
      const { app, device, context } = await rig([{ ...UNO, granted: false }], desktop.launchOptions);
      await look(app, '1-welcome');
      await press(app.button('Connect a device'));
      // On a slow machine the chooser may not be up yet.
      await expect(async () => {
        await desktop.choosePort();
        await expect.poll(() => device.history().length, { intervals: [20], timeout: 6000 }).toBeGreaterThan(0);
      }).toPass({ timeout: 30_000 });
      // Opening the port resets an Uno.
      powerOn(device);

      await expect(app.tile('Time plot: Temperature')).toContainText('°C', { timeout: 5000 });
      await expect(app.tile('Time plot: Humidity')).toContainText('%');
      await expect
        .poll(async () => (await inkOf(app.tile('Time plot: Temperature'), 'blue')).pixels)
        .toBeGreaterThan(50);
      await expect
        .poll(async () => (await app.values('arduino.Humidity')).slice(0, 6))
        .toEqual([40.5, 41.5, 42.5, 43.5, null, 40.5]);
      expect((await app.run('channel.list')).map(({ name }) => name)).toEqual(['Temperature', 'Humidity']);

      await look(app, '1-plot');
      await turnTo(app, 'Terminal');
      await press(app.button('2 not plotted'));
      await expect(app.tile('Newest lines').locator('tbody tr')).toHaveText([
        /Sensors: 2.*Seen once/,
        /Weather station 2\.1.*message/,
      ]);
      await look(app, '1-reasons');
      await context.close();
    } finally {
      desktop.close();
    }
  });

  for (const pace of ['whole', 'one byte at a time']) {
    test(`every automatic case decodes through a real port, ${pace}`, { tag: '@no-hands' }, async ({ rig }) => {
      const { app, device, connect } = await rig();
      for (const streamCase of autoStreamCases) {
        await test.step(streamCase.id, async () => {
          await connect('dev', device);
          for (const piece of pace === 'whole'
            ? [streamCase.bytes]
            : Array.from(streamCase.bytes, (byte) => Buffer.of(byte))) {
            device.write(piece);
            await sleep(3);
          }
          await expect.poll(async () => (await app.status('dev')).bytes).toBe(streamCase.bytes.length);
          const channels = await Promise.all(
            (await app.run('channel.list')).map(async ({ id, name, unit }) => {
              const { t, v } = await app.run('channel.read', { id });
              return { name, unit, times: t, values: v };
            }),
          );
          checkCase(streamCase, channels);
          await app.run('source.remove', { id: 'dev' });
        });
      }
    });
  }
});

test('job 1: plug in, see it, ask, approve, undo', async ({ rig, provider }) => {
  const powerOn = buildSketch();
  const { app, device, connect } = await rig([UNO]);
  await connect('uno', device);
  powerOn(device);
  await expect(app.tile('Time plot: sine')).toBeVisible();
  await expect(app.tile('Value: n')).toContainText(/\d/);
  const before = await app.run('project.get');

  await sendLine(app, 'ping');
  await expect(app.getByRole('tabpanel', { name: 'Terminal' })).toContainText('n:');
  await expect
    .poll(async () => (await app.run('source.frames', { id: 'uno', which: 'unplotted' })).map(({ text }) => text))
    .toEqual(['boot', 'pong']);

  const steps = [
    { command: 'channel.smooth', args: { id: 'uno.sine', samples: 10 } },
    { command: 'widget.add', args: { kind: 'gauge', channel: 'uno.sine', min: -100, max: 100 } },
  ];
  provider.replies.push({ calls: [['change', { steps }]] }, { text: 'Added **both**.' });
  await addModel(app, provider);
  await fill(app.getByRole('textbox', { name: 'Message' }), 'A gauge and a smoothed trace, please');
  await app.keyboard.press('Enter');

  const card = app.tile('Apply this change?');
  await expect(card).toContainText('Add Moving average of sine');
  await expect(card).toContainText('Add Gauge of sine');
  expect((await inkOf(card, 'pink')).pixels).toBeGreaterThan(50);
  expect(await app.run('project.get')).toEqual(before);
  await look(app, '1-card');
  await press(card.getByRole('button', { name: 'Approve' }));

  await turnTo(app, 'Dashboard');
  await expect(app.tile('Gauge: sine')).toBeInViewport({ ratio: 1 });
  await expect(app.getByRole('meter')).toHaveAttribute('aria-valuetext', /\d/);
  await expect
    .poll(async () => (await inkOf(app.tile('Time plot: sine, sine (avg 10)'), 'pink')).pixels)
    .toBeGreaterThan(50);
  const [raw, smooth] = [await app.values('uno.sine'), await app.values('uno.sine_avg')];
  expect(smooth[29]).toBeCloseTo(raw.slice(20, 30).reduce((sum, value) => sum + value) / 10, 9);

  await look(app, '1-gauge');
  await turnTo(app, 'Assistant');
  await press(app.button('Undo this turn'));
  await turnTo(app, 'Dashboard');
  await expect(app.tile('Gauge: sine')).toBeHidden();
  await expect(app.tile('Time plot: sine')).toBeVisible();
  expect(await app.run('project.get')).toEqual(before);
  expect((await app.status('uno')).state).toBe('connected');
});
