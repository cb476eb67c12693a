import { openBytes, sidebarOf } from './shortcuts';
import { expect, inkOf, lines, recordWrites, startDemo, test, upTo } from './support/fixtures';

test('edits by hand make the dashboard yours, undo and redo, and survive a reload', async ({ app }) => {
  await startDemo(app);
  const printed = (await app.values('greenhouse.Air_temp'))[0];
  await sidebarOf(app)
    .getByRole('button', { name: /^Air temp/ })
    .click();
  await app.getByRole('menuitem', { name: 'Channel settings…' }).click();
  await app.getByLabel('Name').fill('Inside');
  await app.getByLabel('Unit').fill('°F');
  await app.getByLabel('purple').check();
  await app.getByLabel('Scale').fill('1.8');
  await app.getByLabel('Offset').fill('32');
  await app.getByLabel('Moving average').fill('5');
  await app.button('Save').click();
  const plot = app.tile('Time plot: Inside, Inside (avg 5)');
  await expect.poll(async () => (await inkOf(plot, 'purple')).pixels).toBeGreaterThan(10);
  expect((await app.values('greenhouse.Air_temp'))[0]).toBeCloseTo(printed * 1.8 + 32, 9);
  expect((await app.values('greenhouse.Air_temp_avg'))[0]).toBeCloseTo(printed * 1.8 + 32, 9);

  await plot.getByRole('button', { name: 'Widget settings' }).click();
  await app.getByLabel('Y minimum').fill('500');
  await app.getByLabel('Y maximum').fill('0');
  await app.button('Save').click();
  await expect(app.getByRole('alert')).toContainText('The minimum must be below the maximum');
  await app.getByLabel('Y minimum').fill('0');
  await app.getByLabel('Y maximum').fill('1000');
  await app.button('Save').click();
  // At this scale the average, in red, covers the readings.
  await expect.poll(() => inkOf(plot, 'red').then(({ top, pixels }) => pixels > 0 && top > 0.6)).toBe(true);
  await expect(app.getByText('Automatic', { exact: true })).toBeHidden();

  await app.button('Add widget').click();
  await app.getByRole('menuitem', { name: 'Value', exact: true }).click();
  await app.getByLabel('Channel', { exact: true }).selectOption('Light (lx)');
  await app.getByLabel('Decimals').fill('1');
  await app.button('Save').click();
  await expect(app.tile('Value: Light')).toContainText(/\d+\.0\s*lx/);
  await expect(app.getByRole('dialog')).toBeHidden();
  const placeOfValue = async () => Object.values(await app.run('widget.list')).find(({ kind }) => kind === 'value').box;
  const placed = await placeOfValue();
  await app.tile('Value: Light').getByRole('heading').dragTo(app.tile('Time plot: Light'), { steps: 5 });
  await expect.poll(placeOfValue).not.toEqual(placed);

  await app.keyboard.press('Control+z');
  await app.keyboard.press('Control+z');
  await expect(app.tile('Value: Light')).toBeHidden();
  await app.button('Redo').click();
  await expect(app.tile('Value: Light')).toBeVisible();

  const saved = await app.run('project.get');
  await app.reopen();
  expect(await app.run('project.get')).toEqual(saved);
  await app.button('Connect').click();
  await app.tile('Value: Light').scrollIntoViewIfNeeded();
  await expect(app.tile('Value: Light')).toContainText(/\d/);

  await app.run('source.demo', { device: 'motor' });
  await app.button('Show 3 more channels').click();
  await expect(app.tile('Time plot: current')).toBeAttached();
});

const rowOf = (app, name) => sidebarOf(app).getByRole('button', { name: new RegExp(`^${name} `) });
const itemOf = (app, name) => app.getByRole('menuitem', { name, exact: true });
const gripOf = (tile) => tile.getByRole('button', { name: 'Move or resize' });
const boxOf = async (app, id) => (await app.run('widget.list'))[id]?.box;
const openLog = (app, text) => openBytes(app, 'rig.log', text);
const BENCH_LOG = lines(20, (i) => `volts:${11 + i / 8},amps:${i / 4},rpm:${1000 + i}`);

/** Drop zones appear only once a drag has begun. */
async function dropOn(app, from, to) {
  await from.hover();
  await app.mouse.down();
  await app.mouse.move(640, 20, { steps: 2 });
  const { x, y, width, height } = await to.boundingBox();
  await app.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
  await app.mouse.up();
}

/** A port that has printed the log. Its values stay on show when it falls silent. */
async function connectBench(rig) {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  await connect('rig', device);
  device.write(BENCH_LOG);
  await expect.poll(async () => (await app.status('rig')).frames).toBe(20);
  return { app, written };
}

test('a dashboard is built with the mouse, and shows the last values', async ({ app }) => {
  await openLog(app, BENCH_LOG);
  await app.button('New workspace').click();
  await app.getByLabel('Name').fill('Bench');
  await app.button('Add').click();
  await expect(app.tile(/^Time plot/)).toHaveCount(0);

  await dropOn(app, rowOf(app, 'volts'), app.getByText('This workspace is empty'));
  await dropOn(app, rowOf(app, 'amps'), app.getByText('Add here'));
  const plot = app.tile('Time plot: volts, amps');
  await expect(plot).toContainText(/volts 13\.375\s*amps 4\.75/);

  await app.button('Group…').click();
  await app.getByLabel('Name').fill('Load');
  await app.getByRole('checkbox', { name: 'amps' }).check();
  await app.getByRole('checkbox', { name: 'rpm' }).check();
  await app.button('Add').click();
  await rowOf(app, 'Load').click();
  await itemOf(app, 'Choose a widget…').click();
  await itemOf(app, 'Value × 2').click();
  await expect(app.tile('Value: rpm')).toContainText('1019');
  await dropOn(app, rowOf(app, 'volts'), app.tile('Value: amps').getByText('Show it here'));
  await expect(app.tile('Value: volts')).toContainText('13.375');

  await plot.hover();
  await plot.getByRole('button', { name: 'Widget settings' }).click();
  await app.getByLabel('Title', { exact: true }).pressSequentially('Supply');
  await app.getByLabel('Y maximum').fill('10');
  await expect(app.tile('Time plot: Supply')).toBeVisible();
  expect((await app.run('widget.list')).plot_volts_2.title).toBeUndefined();
  await app.button('Save').click();
  await app.button('Layout check: 1 problem').click();
  await expect(app.getByRole('dialog')).toContainText('lies above its range');
  await app.button('Follow the data').click();
  await expect(app.getByRole('dialog')).toContainText('Nothing is wrong');
  await expect(app.getByRole('dialog')).toBeFocused();
  await app.keyboard.press('Escape');
  await app.button('Undo').click();
  await app.button('Undo').click();
  await expect(plot).toBeVisible();

  const { x, y, width, height } = await plot.boundingBox();
  await app.locator('[data-widget=plot_volts_2] .react-resizable-handle').hover();
  await app.mouse.down();
  await app.mouse.move(x + width / 2, y + height - 10, { steps: 3 });
  await expect.poll(async () => (await plot.boundingBox()).width).toBeLessThan(width * 0.55);
  await app.mouse.up();
  await expect.poll(() => boxOf(app, 'plot_volts_2')).toEqual({ x: 0, y: 0, w: 6, h: 6 });

  const tabs = app.getByRole('navigation', { name: 'Workspaces' }).getByRole('button', { name: /Overview|Bench/ });
  await tabs.last().dragTo(tabs.first());
  await expect(tabs).toHaveText(['Bench', 'Overview']);
  expect((await app.run('project.get')).workspaces.overview.automatic).toBe(true);
  await app.tile('Value: rpm').getByRole('heading').dragTo(tabs.last(), { steps: 4 });
  await expect(app.tile('Value: rpm')).toBeHidden();
  await tabs.last().click();
  await expect(app.tile('Value: rpm')).toContainText('1019');

  await app.tile('Value: rpm').getByRole('button', { name: 'Widget menu' }).click();
  await itemOf(app, 'Full screen').click();
  await expect(app.tile(/^Time plot/)).toHaveCount(0);
  await expect(sidebarOf(app)).toBeHidden();
  await app.button('Back to the dashboard').click();
  await expect(sidebarOf(app)).toBeVisible();
});

test('a dashboard is built with the keyboard, the focus follows, and its controls send', async ({ rig }) => {
  const { app, written } = await connectBench(rig);
  const press = async (...keys) => {
    for (const key of keys) await app.keyboard.press(key);
  };
  const choose = async (field, typed, name) => {
    await expect(app.getByLabel(field)).toBeFocused();
    await app.keyboard.type(typed);
    await expect(itemOf(app, name)).toHaveAttribute('data-focused');
    await press('Enter');
  };
  const fromPalette = (typed, name) => press('Control+k').then(() => choose('Find a command', typed, name));

  await fromPalette('new work', 'New workspace…');
  await expect(app.getByLabel('Name')).toBeFocused();
  await app.keyboard.type('Bench\n');
  await expect(app.getByRole('dialog')).toBeHidden();
  await fromPalette('rpm', 'rpm');
  await choose('Search widgets', 'value', 'Value');
  await expect(app.getByLabel('Title', { exact: true })).toBeFocused();
  await app.keyboard.type('Speed\n');
  const tiles = app.tile('Value: Speed');
  await expect(tiles).toContainText('1019');
  await expect(gripOf(tiles)).toBeFocused();

  const start = await boxOf(app, 'value_rpm');
  await press('ArrowRight', 'Escape', 'ArrowRight', 'ArrowRight', 'Shift+ArrowDown');
  await expect(app.getByText(`Column 3, row 1, ${start.w} wide and ${start.h + 1} high.`)).toBeAttached();
  await press('Enter');
  await expect.poll(() => boxOf(app, 'value_rpm')).toEqual({ ...start, x: 2, h: start.h + 1 });
  await press('Control+z');
  await expect.poll(() => boxOf(app, 'value_rpm')).toEqual(start);

  await press('Control+d');
  await expect(gripOf(tiles.nth(1))).toBeFocused();
  await press('ArrowLeft', 'Enter');
  await expect.poll(() => boxOf(app, 'value_rpm_2')).toEqual(start);
  await expect(gripOf(app.locator('[data-widget=value_rpm_2]'))).toBeFocused();
  await press('Delete');
  await expect(tiles).toHaveCount(1);
  await expect(gripOf(tiles)).toBeFocused();

  await rowOf(app, 'volts').focus();
  await press('ArrowDown', 'Enter');
  await expect(itemOf(app, 'Show on a new tile')).toBeFocused();
  await press('ArrowDown', 'Enter');
  await expect(itemOf(app, 'Value: Speed')).toBeFocused();
  await press('Enter');
  await expect(tiles).toContainText('4.75');
  await expect(gripOf(tiles)).toBeFocused();

  await app.button('Add widget').press('Enter');
  await choose('Search widgets', 'slider', 'Slider');
  await expect(app.getByLabel('Title', { exact: true })).toBeFocused();
  await app.keyboard.type('Duty');
  await app.getByLabel('Step').fill('5');
  await app.getByLabel('Template').fill('PWM {value:03d}');
  await press('Enter');
  const duty = app.tile('Slider: Duty');
  await expect(gripOf(duty)).toBeFocused();
  expect(written()).toBe('');
  await duty.getByRole('slider').press('ArrowRight');
  await expect.poll(written).toBe('PWM 005\n');
  await press('End');
  await expect.poll(written).toBe('PWM 005\nPWM 100\n');

  await app.button('Add widget').click();
  await itemOf(app, 'Button').click();
  await app.button('Save').click();
  await app
    .tile(/^Button/)
    .getByRole('button', { name: 'Send' })
    .click();
  await expect.poll(written).toBe('PWM 005\nPWM 100\nstart\n');

  await fromPalette('channel.measure', 'channel.measure');
  await expect(app.getByLabel('Id', { exact: true })).toBeFocused();
  await app.keyboard.type('rpm');
  await app.button('Run').press('Enter');
  await expect(app.tile('Result')).toContainText('"mean": 1009.5');
  await press('Escape');
  await press('Control+k');
  await app.getByLabel('Find a command').fill('magnifier');
  await expect(itemOf(app, 'The command palette')).toBeVisible();
  await press('Enter');
  await expect(app.getByRole('dialog', { name: 'Help' })).toContainText('A workspace is a tab of widgets');
});

test('of 1,024 channels only those in sight are drawn, and any can be reached', async ({ app }) => {
  const columns = (cell) => upTo(1024).map(cell).join(',');
  await openLog(app, `${columns((i) => `c${i}`)}\n${lines(4, (row) => columns((i) => i * 10 + row))}`);
  await expect(rowOf(app, 'c0')).toBeVisible();
  await rowOf(app, 'c0').press('End');
  await expect(rowOf(app, 'c1023')).toBeFocused();
  await expect(rowOf(app, 'c1023')).toContainText('10233');
  await expect.poll(() => sidebarOf(app).getByRole('listitem').count()).toBeLessThan(50);
  await app.getByLabel('Filter channels').fill('c77');
  await expect(rowOf(app, 'c777')).toContainText('7773');
  await expect(app.button('Group these 11…')).toBeVisible();
});

test('tiles far down are built when they are needed, and a phone can reorder them', async ({ app }) => {
  await openLog(app, `a\n${lines(20, (row) => row)}`);
  const [{ id: channel }] = await app.run('channel.list');
  const plots = upTo(40).map((i) => ({ kind: 'plot', id: `p${i}`, title: `P${i}`, channel, workspace: 'long' }));
  await app.run('workspace.add', { id: 'long', name: 'Long' });
  await app.run('view.show', { workspace: 'long' });
  await app.run('project.change', { steps: plots.map((args) => ({ command: 'widget.add', args })) });
  await expect(app.tile('Time plot: P39')).toBeInViewport();
  await expect(app.tile('Time plot: P20')).toHaveCount(0);
  expect((await app.run('export.plot', { widget: 'p20', into: 'result' })).bytes).toBeGreaterThan(1000);

  await app.setViewportSize({ width: 375, height: 700 });
  await app.tile('Time plot: P1').getByRole('button', { name: 'Widget menu' }).click();
  await app.getByRole('menuitem', { name: 'Move up' }).click();
  await expect(app.locator('[data-widget]').first()).toHaveAttribute('data-widget', 'p1');
});

test('a second tab saves a copy, and overwrites nothing', async ({ app, profile, site }) => {
  await app.run('project.rename', { name: 'Bench' });
  const other = await profile.newPage();
  await other.goto(site.url);
  await other.getByRole('button', { name: 'Project: Bench' }).click();
  await app.run('project.rename', { name: 'First tab' });
  await other.getByRole('menuitem', { name: 'Rename…' }).click();
  await other.getByLabel('Name', { exact: true }).fill('Second tab');
  await other.keyboard.press('Enter');
  await expect(other.getByRole('alert')).toContainText('Another tab changed this project');
  await app.button('Projects').click();
  await app.getByRole('listitem', { name: 'Second tab (copy)' }).getByRole('button', { name: 'Open' }).click();
  await expect(app.button('Project: Second tab')).toBeVisible();
  expect((await app.run('project.list')).map(({ title }) => title)).toEqual(['Second tab (copy)', 'First tab']);
});

test('undo asks before it closes a connection, and a new tile is brought into view', async ({ app }) => {
  await startDemo(app);
  await app.keyboard.press('Control+z');
  await app.button('Cancel').click();
  expect((await app.status('greenhouse')).state).toBe('connected');
  await app.run('widget.add', { kind: 'plot', title: 'Last', channels: ['greenhouse.Light'] });
  await expect(app.tile('Time plot: Last')).toBeInViewport({ ratio: 0.9 });
});
