import { AxeBuilder } from '@axe-core/playwright';
import { expect, inkOf, lines, recordWrites, startDemo, test, upTo } from './support/fixtures';

const rangeOf = (app) => app.run('view.pause');
const widthOf = async (app) => rangeOf(app).then(({ from, to }) => to - from);

test('a one-sample spike shows at every zoom', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  device.write(lines(600_000, (i) => `v:${i === 345_678 ? 100 : i % 2}`));
  await expect.poll(async () => (await app.status('dev')).frames).toBe(600_000);
  await app.run('widget.update', { id: 'plot_v', min: 0, max: 100 });
  const { t } = await app.run('channel.read', { id: 'dev.v' });
  const ink = () => inkOf(app.tile('Time plot: v'), 'blue');
  for (const halfS of [3600, 1, 0.01, 0.000_01]) {
    await app.run('view.range', { from: t[0] - 1, to: t[345_677] - 1e-6 });
    await expect.poll(async () => (await ink()).top).toBeGreaterThan(0.8);
    await app.run('view.range', { from: t[345_678] - halfS, to: t[345_678] + halfS });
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

test('edits by hand make the dashboard yours, undo and redo, and survive a reload', async ({ app }) => {
  await startDemo(app);
  const sidebar = app.getByRole('complementary', { name: 'Sources' });
  const printed = (await app.values('greenhouse.Air_temp'))[0];
  await sidebar.getByRole('button', { name: /^Air temp/ }).click();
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
  await expect.poll(async () => (await inkOf(plot, 'purple')).top).toBeGreaterThan(0.6);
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

const sidebarOf = (app) => app.getByRole('complementary', { name: 'Sources' });
const rowOf = (app, name) => sidebarOf(app).getByRole('button', { name: new RegExp(`^${name} `) });
const itemOf = (app, name) => app.getByRole('menuitem', { name, exact: true });
const gripOf = (tile) => tile.getByRole('button', { name: 'Move or resize' });
const boxOf = async (app, id) => (await app.run('widget.list'))[id]?.box;
const openLog = (app, text) => app.run('file.open', { name: 'rig.log', base64: btoa(text) });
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

test('a phone gets one part at a time, with nothing off the side', async ({ app }) => {
  await app.setViewportSize({ width: 375, height: 700 });
  await startDemo(app);
  for (const part of ['Sources', 'Terminal', 'Assistant', 'Dashboard']) {
    await app.button(part).click();
    await expect(
      part === 'Terminal' ? app.getByLabel('Line to send') : app.getByLabel(part, { exact: true }).last(),
    ).toBeVisible();
    expect(await app.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  }
});

async function expectAccessible(app) {
  const { violations } = await new AxeBuilder({ page: app }).analyze();
  expect(
    violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => [id, nodes[0].html]),
  ).toEqual([]);
}

const alarmStates = async (app) => (await app.run('alarm.list')).map(({ state }) => state);

const SHOWCASES = {
  async Drone(app) {
    await expect(app.tile('Map: Track')).toContainText(/52\.07\d+°, 5\.88\d+°/);
    await app
      .tile('Selector: Set the mode')
      .getByRole('button', { name: /Survey|Orbit/ })
      .click();
    await app.getByRole('menuitem', { name: 'Home' }).click();
    await expect.poll(() => app.values('drone.mode')).toContain(2);
  },
  async 'Vibration rig'(app) {
    await expect(app.tile('Oscilloscope: Waveform')).toContainText('Triggered');
    expect(await alarmStates(app)).toEqual(['normal']);
    await app.tile('Toggle: Bearing fault').getByRole('button', { name: 'On', exact: true }).click();
    await expect.poll(() => alarmStates(app)).toEqual(['unacknowledged']);
  },
  async 'Tank plant'(app) {
    const screen = app.tile('Process screen: Batch line');
    await screen.getByText('Trends').click();
    await expect(app.tile('Time plot: Flows')).toContainText(/inflow 4\d/);
    await app.button('Overview').click();
    await expect(screen).toContainText('Running');
    await app.tile('Toggle: Pump').getByRole('button', { name: 'Off', exact: true }).click();
    await expect(screen).toContainText('Stopped');
  },
};

for (const [title, operate] of Object.entries(SHOWCASES)) {
  test(`the demo "${title}" opens in one click, obeys without asking, and passes axe in both themes`, async ({
    app,
  }) => {
    await app.button(new RegExp(`^${title}`)).click();
    await operate(app);
    expect(await app.run('dashboard.check')).toEqual([]);
    await expectAccessible(app);
    await app.emulateMedia({ colorScheme: 'dark' });
    await expectAccessible(app);
  });
}

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app }) => {
    const check = () => expectAccessible(app);
    await app.emulateMedia({ colorScheme });
    await check();
    await startDemo(app);
    await app.run('widget.add', { kind: 'gauge', channel: 'greenhouse.Light' });
    await app.run('assistant.send', { text: 'smooth Light' });
    await expect(app.button('Approve')).toBeVisible();
    await check();
    await app.button('Settings of Greenhouse').click();
    await check();
    await app.button('Cancel').click();
    await app.run('group.set', { name: 'Sun', channels: ['greenhouse.Light'] });
    await app.run('widget.update', { id: 'gauge_light', max: 1 });
    await app.tile('Gauge: Light').getByRole('button', { name: 'Widget settings' }).click();
    await expect(app.getByLabel('Title', { exact: true })).toBeFocused();
    await check();
    await app.button('Add widget').click();
    await expect(app.getByLabel('Search widgets')).toBeFocused();
    await check();
  });
}

test('the theme button overrides the system, in the page and in the plots', async ({ app }) => {
  await startDemo(app);
  await app.button('Use the dark theme').click();
  await expect(app.locator('body')).toHaveCSS('background-color', 'rgb(16, 18, 21)');
  await expect.poll(async () => (await inkOf(app.tile('Time plot: Humidity'), 'green')).pixels).toBeGreaterThan(10);
});

test('undo asks before it closes a connection, and a new tile is brought into view', async ({ app }) => {
  await startDemo(app);
  await app.keyboard.press('Control+z');
  await app.button('Cancel').click();
  expect((await app.status('greenhouse')).state).toBe('connected');
  await app.run('widget.add', { kind: 'plot', title: 'Last', channels: ['greenhouse.Light'] });
  await expect(app.tile('Time plot: Last')).toBeInViewport({ ratio: 0.9 });
});
