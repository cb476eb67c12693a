import { expectAccessible } from './support/accessiblePart';
import { expect, inkOf, startDemo, test } from './support/fixtures';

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
    await expectAccessible(app, 'html');
  });
}

test('the first screen, a card, a dialog, a form and the gallery pass axe in both themes', async ({ app }) => {
  await expectAccessible(app, 'html');
  await startDemo(app);
  await app.run('widget.add', { kind: 'gauge', channel: 'greenhouse.Light' });
  await app.run('assistant.send', { text: 'smooth Light' });
  await expect(app.button('Approve')).toBeVisible();
  await expectAccessible(app, 'html');
  await app.button('Settings of Greenhouse').click();
  await expectAccessible(app, '[role=dialog]');
  await app.button('Cancel').click();
  await app.run('group.set', { name: 'Sun', channels: ['greenhouse.Light'] });
  await app.run('widget.update', { id: 'gauge_light', max: 1 });
  await app.tile('Gauge: Light').getByRole('button', { name: 'Widget settings' }).click();
  await expect(app.getByLabel('Title', { exact: true })).toBeFocused();
  await expectAccessible(app, 'html');
  await app.button('Add widget').click();
  await expect(app.getByLabel('Search widgets')).toBeFocused();
  await expectAccessible(app, '[role=dialog]');
});

test('the theme button overrides the system, in the page and in the plots', async ({ app }) => {
  await startDemo(app);
  await app.button('Use the dark theme').click();
  await expect(app.locator('body')).toHaveCSS('background-color', 'rgb(16, 18, 21)');
  await expect.poll(async () => (await inkOf(app.tile('Time plot: Humidity'), 'green')).pixels).toBeGreaterThan(10);
});
