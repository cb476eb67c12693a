// Edit, flash, watch, ten times.
import { caseNamed } from '../../tools/cases.mjs';
import { expectAccessibleAsShown } from '../support/accessiblePart';
import { connectDevice, expectState } from '../support/byHand';
import { expect, test } from '../support/fixtures';
import { choose, isOnPhone, look, press, turnTo } from '../support/hands';

test('job 3: ten flashes keep one history, and never ask for the port again', async ({ rig }) => {
  test.slow();
  const { app, device } = await rig([{ usbVendorId: 0x303a, usbProductId: 0x1001 }]);
  const rtsLevels = () => device.history().flatMap(({ requestToSend }) => requestToSend ?? []);
  const choosings = await connectDevice(app);
  const [id] = Object.keys((await app.run('project.get')).sources);
  const { bytes: log, expect: expected } = caseNamed('ansi-coloured-log-data');
  const screen = app.locator('.xterm-rows');
  const values = [];
  const boot = async (build) => {
    device.write(`ESP-ROM: this is build number ${String.fromCharCode(65 + build)}\r\n`);
    device.write(log);
    values.push(...expected.channels.mv);
    await expect.poll(() => app.values(`${id}.batt_mv`), { intervals: [20] }).toEqual(values);
  };

  // This board is held in reset while RTS is on.
  await choose(app, /^More for (?!the terminal)/, 'Turn RTS off');
  await expect.poll(() => rtsLevels().at(-1)).toBe(false);
  await boot(0);
  const colorOf = (text) =>
    screen
      .getByText(text)
      .last()
      .evaluate((span) => getComputedStyle(span).color);
  await turnTo(app, 'Terminal');
  await expect(screen).toContainText('mv=3702');
  expect(await colorOf('link lost')).not.toBe(await colorOf('mv=3702'));
  await look(app, '3-log');
  await turnTo(app, 'Dashboard');
  await expect(app.tile(/^Time plot: .*mv/)).toBeVisible();

  await turnTo(app, 'Sources');
  const sources = app.getByRole('complementary', { name: 'Sources' });
  const toggle = sources.getByRole('button', { name: /^(Release port|Resume)$/ });
  for (let build = 1; build <= 10; build++) {
    await press(toggle);
    await expectState(app, 'Released');
    // Flashing makes the board leave the bus and come back.
    await device.unplug();
    await device.plug();
    await expect.poll(() => app.evaluate(async () => (await navigator.serial.getPorts()).length)).toBe(1);
    expect([(await app.status(id)).state, device.history()]).toEqual(['released', []]);
    // It is one button, so Enter does both.
    if (!isOnPhone()) await expect(toggle).toBeFocused();
    await press(toggle);
    await expectState(app, 'Connected');
    await expect.poll(() => rtsLevels().at(-1)).toBe(false);
    await boot(build);
  }
  expect(await choosings()).toBe(1);

  await look(app, '3-sources');
  await turnTo(app, 'Terminal');
  await choose(app, 'Reset the board', /^Pulse RTS/);
  await expect.poll(() => rtsLevels().slice(0, 3)).toEqual([false, true, false]);
  device.lineError('break');
  await expect(screen).toContainText('Break');
  await boot(11);

  const events = await app.run('source.events', { id });
  expect(events.filter(({ kind }) => kind === 'gap').map(({ text }) => text)).toEqual(Array(10).fill('Port released'));
  expect(await app.run('capture.list')).toHaveLength(1);

  await press(app.button('Search the capture'));
  await app.keyboard.type('build number');
  await expect(app.getByLabel('Hits')).toHaveText('12 found');
  await app.keyboard.press('Enter');
  await expect(app.getByRole('listbox').getByRole('option', { selected: true })).toContainText('build number A');
  await look(app, '3-search');
  await press(app.button('Show on the timeline'));
  const { hits } = await app.run('capture.search', { source: id, query: 'number A' });
  await expect(app.button('Go live')).toBeVisible();
  const middleS = () => app.run('view.pause').then(({ from, to }) => (from + to) / 2);
  await expect.poll(middleS).toBeCloseTo(hits[0].timeS, 3);
  await look(app, '3-timeline');
  await expectAccessibleAsShown(app, 'html');
});
