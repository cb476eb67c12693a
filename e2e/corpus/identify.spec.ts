// Identify a bought device and share the setup.
import { readCorpus } from '../../corpus/files';
import { downloaded, expect, openApp, recordWrites, test } from '../support/fixtures';

const gpsdLatitudes = () =>
  Array.from(
    readCorpus('devices/gpsd/neo-m8n.log.chk')
      .toString()
      .matchAll(/"lat":([-\d.]+)/g),
    ([, lat]) => Number(lat),
  );

const DEVICES = [
  {
    file: 'gpsd/neo-m8n.log',
    status: { format: 'NMEA 0183', frames: 293 },
    tile: /^Value: lat/,
    channel: 'dev.lat',
    check(values) {
      const theirs = gpsdLatitudes();
      expect(theirs.length).toBeGreaterThan(20);
      expect(theirs.filter((lat) => !values.some((ours) => Math.abs(ours - lat) < 1e-6))).toEqual([]);
    },
  },
  {
    file: 'vedirect/bvm702.dump',
    status: { format: 'VE.Direct', frames: 906 },
    tile: /^Time plot/,
    channel: 'dev.V',
    check: ([millivolts]) => expect(millivolts).toBe(12_065),
  },
  {
    file: 'mavlink/mavlink-v2-3412-packets.bin',
    status: { format: 'MAVLink', frames: 3412 },
    tile: /^Time plot: Attitude/,
    channel: 'dev.ATTITUDE_roll',
    check: (values) => expect(values).toHaveLength(505),
  },
];

for (const { file, status, tile, channel, check } of DEVICES) {
  test(
    `${file} is recognised, and a friend sees the same offline`,
    { tag: '@installed' },
    async ({ rig, profile, site }) => {
      const { app, device, connect } = await rig();
      const written = recordWrites(device);
      await connect('dev', device);
      device.write(readCorpus('devices', file));
      await expect.poll(() => app.status('dev')).toMatchObject(status);
      await expect(app.getByRole('complementary', { name: 'Sources' })).toContainText(status.format);
      await expect(app.tile(tile).first()).toBeVisible();
      const values = await app.values(channel);
      check(values);

      await app.button(/^Project:/).click();
      await app.getByRole('menuitem', { name: 'Share a bundle…' }).click();
      await app.button('Check for secrets').click();
      const bundle = await downloaded(app, () => app.button('Save').click());

      const friend = await openApp(await profile.newPage(), site.url);
      await friend.waitForFunction(() => navigator.serviceWorker.controller);
      await profile.setOffline(true);
      await friend.reopen();
      const chooser = friend.waitForEvent('filechooser');
      await friend.button('Open a file').click();
      await (await chooser).setFiles(bundle);
      await expect(friend.tile(tile).first()).toBeVisible();
      expect(await friend.values(channel)).toEqual(values);
      expect((await friend.status('dev')).state).toBe('disconnected');
      expect(written()).toBe('');
    },
  );
}
