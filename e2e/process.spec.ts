import { expectAccessible } from './support/accessiblePart';
import { expect, startDemo, test } from './support/fixtures';

const BOX = { x: 0, y: 0, w: 12, h: 12 };

async function openEditor(app) {
  await startDemo(app);
  await app.run('widget.add', { kind: 'process', id: 'plant', box: BOX });
  await app.button('Edit screen').click();
  const screen = async () => (await app.run('project.get')).widgets.plant;
  return { editor: app.getByRole('dialog'), screen, symbols: async () => (await screen()).symbols };
}

test('a screen is drawn with the mouse, and each gesture is one step of undo', async ({ app }) => {
  const { editor, screen, symbols } = await openEditor(app);
  const sheet = editor.getByRole('group', { name: 'Screen' });
  const onPage = (point) =>
    sheet.evaluate((svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON(), point);
  const drag = async (from, to) => {
    const [start, end] = [await onPage(from), await onPage(to)];
    await app.mouse.move(start.x, start.y);
    await app.mouse.down();
    await app.mouse.move(end.x, end.y, { steps: 3 });
    await app.mouse.up();
  };
  await app.button('Add tank').click();
  await editor.getByLabel('Label', { exact: true }).pressSequentially('Feed');
  await editor.getByLabel('Level').selectOption({ label: 'Humidity (%)' });
  await app.button('Add pump').dragTo(sheet, { targetPosition: { x: 450, y: 300 } });
  await expect(app.button('Pump')).toHaveAttribute('aria-pressed', 'true');
  const { pump } = await symbols();
  await drag([pump.x, pump.y], [403, 198]);
  await expect.poll(symbols).toMatchObject({ tank: { label: 'Feed', x: 120, y: 160 }, pump: { x: 400, y: 200 } });
  await drag([432, 232], [452, 252]);
  await expect.poll(symbols).toMatchObject({ pump: { x: 410, y: 210, w: 80, h: 80 } });
  await drag([352, 210], [120, 160]);
  await expect.poll(async () => (await screen()).pipes).toEqual({ pump_tank: { from: 'pump', to: 'tank' } });
  await expectAccessible(app, '[role=dialog]');

  const undo = editor.getByRole('button', { name: 'Undo' });
  await undo.click();
  await expect.poll(async () => (await screen()).pipes).toEqual({});
  await undo.click();
  await undo.click();
  await expect.poll(async () => (await symbols()).pump).toEqual(pump);
  await drag([20, 20], [800, 500]);
  await editor.getByRole('button', { name: 'Remove' }).click();
  await expect.poll(symbols).toEqual({});
});

test('a screen is drawn with the keyboard', async ({ app }) => {
  const { screen, symbols } = await openEditor(app);
  const press = async (key, outcome) => {
    await app.keyboard.press(key);
    await expect.poll(symbols).toMatchObject(outcome);
  };
  await app.button('Add valve').press('Enter');
  await expect(app.button('Valve')).toHaveAttribute('aria-pressed', 'true');
  await press('ArrowRight', { valve: { x: 130, y: 160 } });
  await press('Shift+ArrowDown', { valve: { w: 60, h: 60 } });
  await press('r', { valve: { rotation: 90 } });
  await press('Control+d', { valve_2: { x: 170, y: 200, rotation: 90 } });
  await expect(app.button('Valve').last()).toHaveAttribute('aria-pressed', 'true');
  for (const key of ['p', 'Tab', 'Enter']) await app.keyboard.press(key);
  await expect(app.button('Pipe from valve_2 to valve')).toHaveAttribute('aria-pressed', 'true');
  await app.keyboard.press('Delete');
  await expect.poll(async () => Object.keys(await symbols())).toEqual(['valve_2']);
  await press('Control+z', { valve: {} });
  await app.keyboard.press('Escape');
  await expect(app.getByRole('dialog')).toBeHidden();
  expect((await screen()).box).toEqual(BOX);
});

test('a screen shows states, flow and alarms, and follows the timeline', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  await app.run('widget.add', { kind: 'process', id: 'plant', box: BOX });
  const edit = (name, args) => app.run(name, { widget: 'plant', ...args });
  await edit('symbol.set', { id: 'tank', kind: 'tank', channel: 'dev.level', max: 200 });
  await edit('symbol.set', { id: 'pump', kind: 'pump', channel: 'dev.pump' });
  await edit('symbol.set', { kind: 'label', label: 'Home', workspace: 'overview' });
  await edit('pipe.set', { from: 'tank', to: 'pump' });
  await app.run('alarm.add', { kind: 'high', name: 'Full', channel: 'dev.level', limit: 150, priority: 'high' });
  const tile = app.tile(/^Process screen/);
  const [tank, pump] = ['Tank', 'Pump'].map((name) => tile.getByRole('group', { name }));
  const isFlowMoving = () =>
    app.evaluate(() => document.getAnimations().some(({ animationName }) => animationName === 'pipe-flow'));
  await expect(pump).toHaveText('No data');

  let line = 'level:50,pump:1\n';
  const printer = setInterval(() => device.write(line), 50);
  try {
    await expect(pump).toHaveText('Running');
    await expect(tank.locator('.liquid')).toHaveAttribute('height', '0.250');
    await expect(tile.getByRole('img', { name: 'Pipe from tank to pump: flowing' })).toBeAttached();
    await expect.poll(isFlowMoving).toBe(true);
    await app.emulateMedia({ reducedMotion: 'reduce' });
    await expect.poll(isFlowMoving).toBe(false);
    await app.emulateMedia({ reducedMotion: 'no-preference' });
    line = 'level:180,pump:0\n';
    await expect(pump).toHaveText('Stopped');
    await expect(tank.getByRole('img', { name: 'high priority' })).toBeVisible();
  } finally {
    clearInterval(printer);
  }
  await app.run('source.disconnect', { id: 'dev' });
  await expect(pump).toHaveText('Stale');
  await expectAccessible(app, '.process-screen');
  await expect(tile.getByRole('link', { name: 'Label Home: go to Overview' })).toBeVisible();

  const { t } = await app.run('channel.read', { id: 'dev.level' });
  await app.run('view.range', { from: t[0] - 1, to: t[0] });
  await expect(pump).toHaveText('Running');
  await expect(tank).toHaveText('50');
  expect(await isFlowMoving()).toBe(false);
});
