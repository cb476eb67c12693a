import { expect, test } from 'vitest';
import { freshDatabase, startHarness } from '../app/testing/harness';
import { OPEN_STREET_MAP } from '../core/project/tileAddress';
import { specFor } from '../core/project/widget';
import { AllowedAddresses } from '../storage/allowedAddresses';

test('cursors and re-arming say which kind of widget they are for', async () => {
  const { run } = await startHarness();
  await run('widget.add', { id: 's', kind: 'scope', channels: ['dev.temp'] });
  await expect(run('view.cursors', { widget: 's', a: 1 })).rejects.toThrow('s is a scope. This is for a plot.');
  await expect(run('view.rearm', { widget: 'z' })).rejects.toThrow(/no widget "z"/);
});

test.each([
  'https://{z}.tiles.test/{z}/{x}/{y}',
  'https://a.test@b.test/{z}/{x}/{y}',
  'ftp://a.test/{z}/{x}/{y}',
  'https://a.test/{z}/{x}',
])('%s is refused as a tile address', async (address) => {
  const { run } = await startHarness(null);
  await expect(run('address.allow', { address })).rejects.toThrow(/address/);
});

test('an allowed address is kept apart from what else is armed, and another tab can revoke it', async () => {
  const database = await freshDatabase();
  await database.put('arming', {}, 'sender 1');
  const [here, there] = [new AllowedAddresses(database), new AllowedAddresses(database)];
  await here.allow(OPEN_STREET_MAP);
  expect(await there.list()).toEqual([OPEN_STREET_MAP]);
  await there.revoke(OPEN_STREET_MAP);
  expect([await here.list(), await database.getAllKeys('arming')]).toEqual([[], ['sender 1']]);
});

test('widgets are suggested from the names of channels', () => {
  const names = ['latency', 'max', 'gyro.z', 'gyro.x', 'gyro.y', 'gpsLat', 'gps_lon', 't10', 't2', 't1', 't0', 'mode'];
  const channels = names.map((name) => ({ id: `d.${name.replace('.', '_')}`, source: 'd', name, axis: '' }));
  expect(specFor('trace3d', channels)).toMatchObject({
    xChannel: 'd.gyro_x',
    yChannel: 'd.gyro_y',
    zChannel: 'd.gyro_z',
  });
  expect(specFor('map', channels)).toMatchObject({ latitudeChannel: 'd.gpsLat', longitudeChannel: 'd.gps_lon' });
  expect(specFor('heatmap', channels).channels).toEqual(['d.t0', 'd.t1', 'd.t2', 'd.t10']);
  expect(specFor('states', channels).channels).toEqual(['d.mode']);
  for (const kind of ['map', 'heatmap', 'trace3d']) expect(specFor(kind, channels.slice(0, 2))).toBeUndefined();
});
