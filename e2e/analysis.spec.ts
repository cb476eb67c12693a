import { readFileSync } from 'node:fs';
import { expectFlawless } from './shortcuts';
import { chooseFile, operate, quantity, valueOf, viewer } from './support/analysis';
import { downloaded, expect, inkOf, test } from './support/fixtures';
import { addProvider, change, say } from './support/model';

const choose = async (app, menu, item) => {
  await menu.click();
  await app.getByRole('menuitem', { name: item, exact: true }).click();
};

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
  await expectFlawless(app, '.analysis');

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
