import { AxeBuilder } from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { ask, chooseFile, operate, quantity, valueOf, viewer } from './support/analysis';
import { askAboutFiles } from './support/askAboutFiles';
import { downloaded, expect, inkOf, lines, test } from './support/fixtures';
import { addProvider, change, say } from './support/model';

const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
const choose = async (app, menu, item) => {
  await menu.click();
  await app.getByRole('menuitem', { name: item, exact: true }).click();
};

test('drop a file and ask a question', ({ app, provider }) => {
  const square = lines(1400, (i) => `${i},${i % 200 < 100 ? 0.3 : 0.008},0,`);
  // Steps of 2.5 ms, but for a repeated time in each 100 rows and a step of 5 ms in each 250.
  let timeS = 0;
  const stepAt = (i) => (i % 100 === 7 ? 0 : i % 250 === 20 ? 0.005 : 0.0025);
  const rows = lines(2000, (i) => `${(timeS += stepAt(i)).toFixed(4)},${Math.sin(i / 9).toFixed(3)}`);
  return askAboutFiles(app, provider, {
    scope: csv('scope.csv', `X,CH1,CH2,Start,Increment,\nSequence,Volt,Volt,-3.5e-03,5.0e-06,\n${square}`),
    imu: csv('imu.csv', `Time (s),Gyroscope X (deg/s)\n${rows}`),
    expected: [400, 20, 8],
  });
});

test('tune a PID loop', async ({ app, provider }) => {
  test.slow();
  await app.button('Projects').click();
  await app.getByRole('listitem', { name: 'Starter: PID loop' }).getByRole('button').click();
  await expect(app.tile(/^Time plot/)).toBeVisible();
  await app.run('source.send', { id: 'pid', text: 'set 0' });
  // The starter is only for its device.
  for (const id of Object.keys((await app.run('project.get')).widgets)) await app.run('widget.remove', { id });
  await app.run('widget.add', { kind: 'plot', title: 'Response', channels: ['pid.setpoint', 'pid.output'] });
  const sends = (template) => ({ source: 'pid', payload: { kind: 'text', template } });
  await app.run('widget.add', { kind: 'slider', title: 'Gain', min: 50, max: 300, step: 50, ...sends('kp {value}') });
  await app.run('widget.add', { kind: 'button', title: 'Step', ...sends('step') });
  await app.run('widget.add', {
    kind: 'scope',
    channels: ['pid.setpoint', 'pid.output'],
    trigger: 'single',
    level: 0.5,
  });
  const newest = async (id, last) => app.run('channel.read', { id, last });
  const held = (level, count) =>
    expect
      .poll(async () => (await newest('pid.setpoint', count)).v.filter((value) => value === level).length, {
        timeout: 20_000,
      })
      .toBe(count);
  /** Raises the gain by a notch, and steps up from rest while the view is paused. */
  const tryNextGain = async () => {
    await app.getByRole('slider', { name: 'Gain' }).press('ArrowRight');
    await held(0, 300);
    await expect
      .poll(async () => Math.max(...(await newest('pid.output', 300)).v.map(Math.abs)), { timeout: 20_000 })
      .toBeLessThan(0.001);
    await app.tile(/Step$/).getByRole('button', { name: 'Step', exact: true }).click();
    await app.button('Pause').click();
    await held(1, 1500);
    await app.button('Go live').click();
  };

  await app.getByLabel('Time window').selectOption({ label: '1 min' });
  await tryNextGain();
  await app.tile(/^Oscilloscope/).scrollIntoViewIfNeeded();
  await expect(app.tile(/^Oscilloscope/)).toContainText('Caught');
  const { t, v } = await app.run('channel.read', { id: 'pid.setpoint' });
  expect(t.filter((time, i) => i > 0 && Math.abs(time - t[i - 1] - 0.001) > 0.0004)).toEqual([]);

  const plot = app.tile('Time plot: Response');
  await plot.hover();
  await choose(app, plot.getByRole('button', { name: 'Widget menu' }), 'Analyse this range');
  await app.button('Response to a setpoint').click();
  await app.getByLabel('First signal').selectOption({ label: 'output' });
  await app.getByLabel('Second signal').selectOption({ label: 'setpoint' });
  await app.button('Run').click();
  // With a damping of 0.5 at 10 rad/s, they are exp(-π / √3) and π / (10 √0.75).
  expect(Math.abs((await valueOf(app, 'Overshoot')) - 16.3)).toBeLessThan(0.5);
  expect(Math.abs((await valueOf(app, 'Peak time')) - 0.363)).toBeLessThan(0.005);

  await addProvider(app, provider, { local: true });
  await app.button('Assistant').click();
  const stepS = t[v.lastIndexOf(0) + 1];
  const request = { operation: 'setpointResponse', inputs: ['pid.output', 'pid.setpoint'], from: stepS - 0.25 };
  const { numbers } = await ask(app, provider, 'How is the step?', request, ['overshoot', 'peakTime']);
  await app.button('Dashboard').click();
  const { maxAt } = await app.run('channel.measure', { id: 'pid.output', from: stepS });
  const [widget] = Object.entries((await app.run('project.get')).widgets).find(([, { title }]) => title === 'Response');
  await app.run('view.cursors', { widget, a: stepS, b: maxAt });
  const difference = async (row) => {
    const cell = plot.getByRole('row', { name: row }).getByRole('cell').last();
    await expect(cell).toHaveText(/\d/);
    return parseFloat(await cell.textContent());
  };
  expect(Math.abs(100 * ((await difference(/^output/)) - 1) - numbers[0])).toBeLessThan(0.15);
  expect(Math.abs((await difference(/^Time/)) - 1000 * numbers[1])).toBeLessThan(1.5);
  await app.run('view.cursors', { widget });

  await app.run('source.send', { id: 'pid', text: 'set 0' });
  await tryNextGain();
  await app.button('Sends').click();
  await expect(app.getByRole('menuitem', { name: /^kp/ })).toHaveText([/kp 150/, /kp 100/]);
  await app.keyboard.press('Escape');
  const later = await app.run('channel.read', { id: 'pid.setpoint' });
  for (const [name, from] of [
    ['Low', stepS],
    ['High', later.t[later.v.lastIndexOf(0) + 1]],
  ]) {
    const { id } = await app.run('analysis.run', {
      operation: 'crop',
      inputs: ['pid.output'],
      from,
      to: from + 1.4,
      params: { startAtZero: true },
    });
    await app.run('analysis.keep', { id, name });
  }
  await app.button('Analysis').click();
  await app.button('Low').click();
  await app.getByLabel('Show High too').check();
  await expect(viewer(app).getByRole('list', { name: 'Traces' })).toHaveText(/Low.*High/);
  await expect
    .poll(async () => (await inkOf(viewer(app), 'blue')).top - (await inkOf(viewer(app), 'orange')).top)
    .toBeGreaterThan(0.03);
});

test('a range is picked, fitted, pinned, exported and reported, and outlasts a reload', async ({ app, provider }) => {
  await app.button('Analysis').click();
  await choose(app, app.button('Add'), 'Sine');
  await app.getByLabel('Amplitude').fill('2');
  await app.button('Run again').click();
  const plot = viewer(app).getByRole('application');
  await expect(async () => {
    await plot.press('ArrowRight');
    await expect(app.getByRole('status', { name: 'Cursor' })).toHaveText(/^0\.5\d*\ss · Sine -?\d/, { timeout: 500 });
    await plot.press('[');
    await expect(app.getByLabel('Range end')).toHaveValue('0.999', { timeout: 500 });
  }).toPass();
  await app.getByLabel('Range start').fill('0.2');
  await operate(app, 'Sine fit');
  expect(await valueOf(app, 'Amplitude')).toBeCloseTo(2, 6);
  await expect.poll(async () => (await inkOf(viewer(app), 'orange')).pixels).toBeGreaterThan(500);
  expect((await new AxeBuilder({ page: app }).include('.analysis').analyze()).violations.map(({ id }) => id)).toEqual(
    [],
  );

  await expect(app.getByRole('list', { name: 'Kept in the project' })).toContainText('Sine fit of Sine');
  await app.button('Pin to the dashboard').click();
  const tile = app.tile('Result: Sine fit of Sine');
  await expect(tile).toBeVisible();
  await app.reopen();
  await expect.poll(async () => (await inkOf(tile, 'orange')).pixels).toBeGreaterThan(200);
  await choose(app, tile.getByRole('button', { name: 'Widget menu' }), 'Open in Analysis');
  await app
    .getByRole('list', { name: 'Kept in the project' })
    .getByRole('button', { name: 'Sine', exact: true })
    .click();
  await app.getByLabel('Amplitude').fill('3');
  await app.button('Run again, with 1 result').click();
  await app.button('Sine fit of Sine').click();
  await expect(quantity(app, 'Amplitude')).toHaveText(/^3\b/);
  const saved = async (item) => readFileSync(await downloaded(app, () => choose(app, app.button('Object menu'), item)));
  const rows = (await saved('Save data as CSV')).toString().trim().split('\r\n');
  expect([rows.length, rows[1].split(',')[0]]).toEqual([801, '0.2']);
  expect((await saved('Save plot as PNG')).toString('latin1', 1, 4)).toBe('PNG');

  await addProvider(app, provider, { local: true });
  provider.replies.push({ calls: [change(['project.rename', { name: 'Bench' }])] }, { text: 'Done.' });
  await app.button('Assistant').click();
  await say(app, 'Rename it.');
  await expect(app.button('Approve')).toBeVisible();
  await expect(viewer(app)).toBeVisible();

  const hostile = '<script>document.title = 1</script><img src=x>';
  await app.button('Report…').click();
  await app.getByLabel('Notes').fill(hostile);
  const report = await app.context().newPage();
  await report.setContent(readFileSync(await downloaded(app, () => app.button('Save report').click()), 'utf8'));
  await expect(report.getByText(hostile)).toBeVisible();
  await expect(report.locator('script')).toHaveCount(0);
  expect(
    await report.getByRole('img', { name: 'Sine fit of Sine' }).evaluate((image) => image.naturalWidth),
  ).toBeGreaterThan(500);
});

test('a picture becomes an image, whose region is dragged out and measured', async ({ app }) => {
  const base64 = await app.evaluate(async () => {
    const canvas = new OffscreenCanvas(40, 20);
    const pen = canvas.getContext('2d');
    pen.fillRect(0, 0, 40, 20);
    pen.fillStyle = 'rgb(200 200 200)';
    pen.fillRect(20, 0, 20, 20);
    return (await (await canvas.convertToBlob()).bytes()).toBase64();
  });
  await app.button('Analysis').click();
  await app.button('Add').click();
  const file = { name: 'half.png', mimeType: 'image/png', buffer: Buffer.from(base64, 'base64') };
  await chooseFile(app, () => app.getByRole('menuitem', { name: 'File or picture…' }).click(), file);
  await expect(viewer(app)).toContainText('40 × 20 pixels');
  await operate(app, 'Image statistics');
  await expect(quantity(app, 'Mean')).toHaveText('100');
  const { x, y, width, height } = await viewer(app).getByRole('application').boundingBox();
  await expect(async () => {
    await app.mouse.move(x + 0.6 * width, y + 0.4 * height, { steps: 2 });
    await app.mouse.move(x + 0.61 * width, y + 0.4 * height);
    await expect(app.getByRole('status', { name: 'Cursor' })).toContainText('Brightness 200', { timeout: 500 });
  }).toPass();
  await app.mouse.down();
  await app.mouse.move(x + 0.75 * width, y + 0.6 * height, { steps: 3 });
  await app.mouse.up();
  await operate(app, 'Region');
  await operate(app, 'Image statistics');
  await expect(quantity(app, 'Mean')).toHaveText('200');
  const { id } = (await app.run('analysis.list')).find(({ isShown }) => isShown);
  expect((await app.run('analysis.inspect', { id, look: true })).picture.base64).toMatch(/^iVBOR/);
});
