import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { nmeaSentence } from '../../src/core/decode/protocols/testing/samples.mjs';
import { inkOf, downloaded, expect, recordWrites, test, upTo } from '../support/fixtures';
import { operate } from '../support/analysis';
import { addModel, connectDevice, openFile } from '../support/byHand';
import { choose, fill, goTo, isOnPhone, look, press, select, turnTo } from '../support/hands';

/** Each second, a thousandth of a minute further north and a metre higher. */
const fix = (second) =>
  nmeaSentence(
    `GPGGA,1200${String(second).padStart(2, '0')}.00,4807.${100 + second},N,01131.000,E,1,08,0.9,${500 + second}.0,M,46.9,M,,`,
  );
const latitudeAt = (second) => expect.closeTo(48 + (7.1 + second / 1000) / 60, 6);
const fixes = (from, to) => Buffer.from(upTo(to).slice(from).flatMap(fix));

test('identify a bought device and share the setup', { tag: '@installed' }, async ({ rig, provider, app: friend }) => {
  test.slow();
  const { app, device } = await rig([{}], { serviceWorkers: 'block' });
  const written = recordWrites(device);
  await connectDevice(app);
  device.write(fixes(0, 20));
  await sleep(400);
  device.write(Buffer.concat([fixes(20, 40), Buffer.from('wifi password=hunter22\r\n'), fixes(40, 60)]));

  await test.step('it is recognised and gets a dashboard, with no key', async () => {
    await expect(app.getByRole('complementary', { name: 'Sources' })).toContainText('NMEA 0183');
    await turnTo(app, 'Dashboard');
    await expect(app.tile(/^Value: lat/).first()).toContainText('48.119');
    await look(app, '8-dashboard');
    expect((await app.status('serial')).frames).toBe(60);
    expect(await app.values('serial.lat')).toEqual(upTo(60).map(latitudeAt));
  });

  await goTo(app, 'Analysis');
  await press(app.button('lat'));
  await expect(app.tile('Viewer')).toBeVisible();
  await operate(app, 'Statistics');
  await press(app.button('Pin to the dashboard'));
  await addModel(app, provider, { apiKey: 'my-own-key' });

  const { t } = await app.run('channel.read', { id: 'serial.lat' });
  await choose(app, /^Project:/, 'Share a bundle…');
  await select(app.getByLabel('Range', { exact: true }), 'part');
  // Within the first sentence that is wanted, as a user would cut it.
  await fill(app.getByLabel('From', { exact: true }), String((t[24] + t[25]) / 2));
  await fill(app.getByLabel('To', { exact: true }), String(t[50]));
  await press(app.button('Check for secrets'));
  await expect(app.getByRole('list', { name: 'Possible secrets' })).toContainText('hunter22');
  await look(app, '8-share');
  const bundle = await downloaded(app, () => press(app.button('Save')));
  expect(readFileSync(bundle, 'latin1')).not.toMatch(/hunter22|my-own-key/);

  await test.step('the friend sees the same offline, and is connected to nothing', async () => {
    await friend.waitForFunction(() => navigator.serviceWorker.controller);
    await friend.context().setOffline(true);
    await friend.reopen();
    await openFile(friend, bundle);
    const latitude = friend.tile(/^Value: lat/).first();
    // Only what is in view is drawn, and the tiles are made anew as the recording opens.
    await expect(async () => {
      await latitude.scrollIntoViewIfNeeded();
      await expect(latitude).toContainText('48.119', { timeout: 1000 });
    }).toPass({ timeout: 15_000 });
    expect(await friend.values('serial.lat')).toEqual((await app.values('serial.lat')).slice(25, 51));
    const pinned = friend.tile('Result: Statistics of lat');
    await expect(async () => {
      await pinned.scrollIntoViewIfNeeded();
      expect((await inkOf(pinned, 'blue')).pixels).toBeGreaterThan(50);
    }).toPass({ timeout: 15_000 });
    await look(friend, '8-friend');
    expect((await friend.status('serial')).state).toBe('disconnected');
  });

  await test.step('where the device is at hand, opening it sends nothing', async () => {
    await turnTo(app, 'Sources');
    await press(app.button('Disconnect'));
    await choose(app, /^Project:/, 'New project');
    if (!isOnPhone()) await press(app.button('Assistant'));
    const openings = device.history().length;
    await openFile(app, bundle);
    await turnTo(app, 'Sources');
    await expect(app.getByText('Showing its last capture')).toBeVisible();
    expect([written(), device.history().length]).toEqual(['', openings]);
  });
});
