import { readFileSync } from 'node:fs';
import { listen } from '../tools/staticServer.mjs';
import { openBytes } from './shortcuts';
import { expectAccessibleAsShown } from './support/accessiblePart';
import { expect, inkOf, lines, test, upTo } from './support/fixtures';

const sine = (hz, timeS) => Math.sin(2 * Math.PI * hz * timeS);

/** Four seconds at 1 kHz. */
async function openRig(app, widgets) {
  const row = (i, timeS = i / 1000) => [
    timeS.toFixed(3),
    (2 * sine(62.3, timeS)).toFixed(4),
    { 1000: 5, 3000: 9 }[i] ?? 0,
    10 ** timeS,
    i === 2222 ? 'trip' : 'run',
    (48 + timeS / 1000).toFixed(6),
    (11 + sine(0.5, timeS) / 1000).toFixed(6),
  ];
  const csv = `time,wave (V),spike,growth,mode,lat,lon\n${lines(4000, (i) => row(i).join())}`;
  await openBytes(app, 'rig.csv', csv);
  for (const id of Object.keys(await app.run('widget.list'))) await app.run('widget.remove', { id });
  for (const widget of widgets) await app.run('widget.add', { id: widget.kind, ...widget });
}

test('every kind draws a file, says what it shows, and follows the timeline', async ({ app }) => {
  await app.setViewportSize({ width: 1500, height: 1000 });
  const widgets = [
    { kind: 'spectrum', channels: ['rig.wave'] },
    { kind: 'waterfall', channel: 'rig.wave' },
    { kind: 'histogram', channel: 'rig.spike' },
    { kind: 'xy', xChannel: 'rig.spike', yChannel: 'rig.wave' },
    { kind: 'trace3d', xChannel: 'rig.spike', yChannel: 'rig.lat', zChannel: 'rig.lon' },
    { kind: 'heatmap', channels: ['rig.spike', 'rig.lat', 'rig.lon', 'rig.mode'] },
    { kind: 'states', channels: ['rig.mode'] },
    { kind: 'scope', channels: ['rig.spike'], trigger: 'single', level: 4, spanS: 0.02, min: 0, max: 10 },
    { kind: 'map', latitudeChannel: 'rig.lat', longitudeChannel: 'rig.lon' },
  ];
  await openRig(
    app,
    widgets.map((widget, i) => ({ ...widget, box: { x: (i % 3) * 4, y: Math.floor(i / 3) * 4, w: 4, h: 4 } })),
  );
  await expect(app.tile(/^Spectrum/)).toContainText(/Peak 62.3\sHz, 2\sV \(6.0\sdB\) Sampled at 1\skHz/);
  await expect(app.tile(/^Waterfall/)).toContainText(/Sampled at 1\skHz/);
  await expect(app.tile(/^Histogram/)).toContainText(/Mean 0.0035.*4,000 samples/);
  await expect(app.tile(/^Heat map/)).toContainText('1 missing or stale');
  await expect(app.tile(/^Map/)).toContainText('48.003999°');
  // The one sample of the second state.
  await expect.poll(async () => (await inkOf(app.tile(/^State timeline/), 'orange')).pixels).toBeGreaterThan(20);

  const scope = app.tile(/^Oscilloscope/);
  const spikeTop = async () => (await inkOf(scope, 'orange')).top;
  await expect(scope).toContainText('Caught');
  await expect.poll(spikeTop).toBeLessThan(1);
  const firstTop = await spikeTop();
  await app.button('Re-arm').click();
  await expect.poll(spikeTop).toBeLessThan(firstTop - 0.2);
  await app.button('Re-arm').click();
  await expect(scope).toContainText('Armed, waiting');

  const cube = app.tile(/^3D trace/);
  const picture = () => cube.locator('canvas').evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await cube.getByRole('application').press('ArrowLeft');
  await expect.poll(picture).not.toBe(before);
  await cube.getByRole('application').press('Home');
  await expect.poll(picture).toBe(before);

  await expectAccessibleAsShown(app, '.tiles');

  await app.run('view.range', { from: 0.9905, to: 1.0005 });
  await expect(app.tile(/^XY plot/)).toContainText(/x\s5,/);
  await expect(app.tile(/^Histogram/)).toContainText(/Mean 0.5, σ\s1.5 10 samples/);
  await expect(app.tile(/^Spectrum/)).toContainText('needs 16 samples, and there are 10');
  await app.run('view.range', { from: -2, to: -1 });
  await expect(app.getByText('No samples in this range')).toHaveCount(7);
});

test('cursors read exact samples and move by keyboard, beside a log axis on the right', async ({ app }) => {
  await openRig(app, [{ kind: 'plot', channels: ['rig.spike'], rightChannels: ['rig.growth'], rightLog: true }]);
  const plot = app.tile(/^Time plot/);
  // Powers of ten make a straight line, so its middle column is at its middle height.
  const inkHeights = () =>
    plot.locator('canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(canvas.width / 2, 0, 1, canvas.height);
      const rows = Array.from({ length: canvas.height }, (_, y) => y);
      return rows.filter((y) => data[4 * y + 3] > 200 && data[4 * y] < 40).map((y) => y / canvas.height);
    });
  await expect.poll(async () => (await inkHeights())[0]).toBeCloseTo(0.48, 1);

  await plot.getByRole('button', { name: 'Measuring cursors' }).press('Enter');
  await app.run('view.cursors', { widget: 'plot', a: 1.0002, b: 2.9968 });
  const cells = (name) => plot.getByRole('row', { name }).getByRole('cell');
  await expect(cells(/^spike/)).toHaveText(['5', '0', '-5']);
  for (const _ of upTo(3)) await plot.getByRole('slider', { name: 'Cursor B' }).press('ArrowRight');
  await expect(cells(/^spike/)).toHaveText(['5', '9', '4']);
  await expect(cells(/^growth/)).toHaveText(['10', '1000', '990']);
  await expect(cells(/^Time/)).toHaveText([/^1\.0+ s/, /^3\.0+ s/, '2 s']);
  await expect(cells(/^1\/Δ/).last()).toHaveText('0.5 Hz');
  await expectAccessibleAsShown(app, '.tiles');
});

test('a live scope waits for one sample, and a silent device is marked stale', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  device.write(lines(100, (i) => `v:${i === 50 ? 8 : 0}`));
  await expect.poll(async () => (await app.status('dev')).frames).toBe(100);
  await app.run('widget.remove', { id: 'plot_v' });
  await app.run('widget.add', { kind: 'scope', channels: ['dev.v'], trigger: 'single', level: 4 });
  await app.run('widget.add', { kind: 'histogram', channel: 'dev.v', lastS: 600 });
  await expect(app.tile(/^Oscilloscope/)).toContainText('Armed, waiting');
  device.write(lines(2000, (i) => `v:${i === 777 ? 8 : 0}`));
  await expect(app.tile(/^Oscilloscope/)).toContainText('Caught');
  await expect(app.tile(/^Histogram/)).toContainText(/Stale.*2,100 samples/, { timeout: 15_000 });
});

test('a map contacts a tile server only between agreeing and revoking, for that address', async ({ app }) => {
  const requests = [];
  const server = await listen(({ url }, response) => {
    requests.push(url);
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end(readFileSync('public/icon-192.png'));
  });
  const addressOf = (style) => `${server.origin}/${style}/{z}/{x}/{y}.png`;
  const map = app.tile(/^Map/);
  const isCovered = () =>
    map.locator('canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((alpha, i) => i % 4 === 3 && alpha > 0).length > data.length / 8;
    });
  try {
    await openRig(app, [
      {
        kind: 'map',
        latitudeChannel: 'rig.lat',
        longitudeChannel: 'rig.lon',
        tileUrl: addressOf('a'),
        attribution: 'Test tiles',
      },
    ]);
    await expect.poll(async () => (await inkOf(map, 'blue')).pixels).toBeGreaterThan(200);
    await app.button('Load tiles…').click();
    await expect(app.getByRole('dialog')).toContainText(addressOf('a'));
    expect(requests).toEqual([]);
    await app.button('Allow').click();
    await expect.poll(isCovered).toBe(true);
    await expect(map).toContainText('Test tiles');
    // By the slippy map formula, the track's middle is 0.530556 of the way across the world and 0.347607 down.
    const holdsTrack = (url) => {
      const [z, x, y] = url.match(/\d+/g).map(Number);
      return x === Math.floor(0.530556 * 2 ** z) && y === Math.floor(0.347607 * 2 ** z);
    };
    await expect.poll(() => requests.some(holdsTrack)).toBe(true);

    await app.run('widget.update', { id: 'map', tileUrl: addressOf('b') });
    await expect.poll(isCovered).toBe(false);
    await app.run('project.undo');
    await expect.poll(isCovered).toBe(true);
    await app.button('Stop loading tiles').click();
    await expect.poll(isCovered).toBe(false);
    expect(await app.run('address.list')).toEqual([]);
    expect(requests.filter((url) => !url.startsWith('/a/'))).toEqual([]);
  } finally {
    await server.close();
  }
});
