import { expect, inkOf, lines, startDemo, test } from './support/fixtures';

const rangeOf = (app) => app.run('view.pause');
const widthOf = async (app) => rangeOf(app).then(({ from, to }) => to - from);

test('a one-sample spike shows at every zoom', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  device.write(lines(600_000, (i) => `v:${i === 345_678 ? 100 : i % 2}`));
  await expect.poll(async () => (await app.status('dev')).frames).toBe(600_000);
  await app.run('widget.update', { id: 'plot_v', min: 0, max: 100 });
  // Playwright takes seconds to carry all the times out of the page.
  const [firstS, beforeS, spikeS] = await app.evaluate(async () => {
    const { t } = await window.sonde.run('channel.read', { id: 'dev.v' });
    return [t[0], t[345_677], t[345_678]];
  });
  const ink = () => inkOf(app.tile('Time plot: v'), 'blue');
  for (const halfS of [3600, 1, 0.01, 0.000_01]) {
    await app.run('view.range', { from: firstS - 1, to: beforeS - 1e-6 });
    await expect.poll(() => ink().then(({ top, pixels }) => pixels > 0 && top > 0.8)).toBe(true);
    await app.run('view.range', { from: spikeS - halfS, to: spikeS + halfS });
    await expect.poll(async () => (await ink()).top).toBeLessThan(0.08);
  }
});

test('pausing holds the picture and loses no data', async ({ app }) => {
  await startDemo(app, 'Motor');
  await app.button('Pause').click();
  const plot = app.tile(/^Time plot: target/);
  const count = async () => (await app.status('motor')).frames;
  const waitForRows = async (rows) => expect.poll(count).toBeGreaterThan((await count()) + rows);
  await waitForRows(60);
  const held = [await inkOf(plot, 'orange'), await plot.textContent()];
  expect(held[0].pixels).toBeGreaterThan(0);
  await waitForRows(150);
  expect([await inkOf(plot, 'orange'), await plot.textContent()]).toEqual(held);
  await app.button('Go live').click();
  await expect.poll(() => inkOf(plot, 'orange')).not.toEqual(held[0]);
  await app.button('Disconnect').click();
  await expect(app.button('Connect')).toBeVisible();
  expect(await app.values('motor.speed')).toHaveLength(await count());
});

test('the window, the wheel, dragging and the keys move the view', async ({ app }) => {
  await startDemo(app);
  // The plots are made again while the first lines are still a guess, which would cut a drag short.
  await expect.poll(async () => (await app.status('greenhouse')).frames).toBeGreaterThan(20);
  await app.getByLabel('Time window').selectOption('2 s');
  expect(await widthOf(app)).toBeCloseTo(2);
  const area = app.locator('.u-over').first();
  const { x, y, width } = await area.boundingBox();
  const drag = async (from, to) => {
    await app.mouse.move(x + width * from, y + 20);
    await app.mouse.down();
    await app.mouse.move(x + width * to, y + 20, { steps: 3 });
    await app.mouse.up();
  };

  const start = await rangeOf(app);
  await drag(0.25, 0.75);
  await expect.poll(async () => (await rangeOf(app)).from).toBeCloseTo(start.from - 1, 1);
  await app.keyboard.down('Shift');
  await drag(0.25, 0.5);
  await app.keyboard.up('Shift');
  await expect.poll(() => widthOf(app)).toBeCloseTo(0.5, 1);
  await app.mouse.wheel(0, 400);
  await expect.poll(() => widthOf(app)).toBeGreaterThan(1);
  const widthS = await widthOf(app);
  await app.keyboard.press('+');
  await expect.poll(() => widthOf(app)).toBeCloseTo(widthS / 2);
  await area.dblclick();
  await expect(app.button('Pause')).toBeVisible();
});

test('the cursor is shared, and every readout gives the exact sample under it', async ({ app }) => {
  await startDemo(app);
  await expect.poll(async () => (await app.values('greenhouse.Light')).length).toBeGreaterThan(12);
  const { t, v } = await app.run('channel.read', { id: 'greenhouse.Light' });
  const middleS = (t[5] + t[6]) / 2;
  await app.run('view.range', { from: middleS - 0.2, to: middleS + 0.2 });
  await app.locator('.u-over').first().hover();
  await expect(app.tile('Time plot: Light')).toContainText(`Light ${v[5]} lx`);
  await expect(app.locator('.cursor-time:visible')).toHaveCount(3);
});

test('a legend click hides a trace, and leaves the dashboard automatic', async ({ app }) => {
  await startDemo(app);
  const plot = app.tile('Time plot: Air temp, Soil temp');
  const orange = async () => (await inkOf(plot, 'orange')).pixels;
  await expect.poll(orange).toBeGreaterThan(10);
  await plot.getByRole('button', { name: 'Soil temp' }).click();
  await expect.poll(orange).toBe(0);
  await expect(app.getByText('Automatic', { exact: true })).toBeVisible();
});
