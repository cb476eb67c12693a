// Edit, flash, watch, ten times. All of it is done by keyboard.
import { caseNamed } from '../../tools/cases.mjs';
import { chooseOnlyPort, expectAccessible, expectState, tabTo } from '../support/device';
import { expect, test } from '../support/fixtures';

test('job 3: ten flashes keep one history, and never ask for the port again', async ({ rig }) => {
  test.slow();
  const { app, device } = await rig([{ usbVendorId: 0x303a, usbProductId: 0x1001 }]);
  const choosings = await chooseOnlyPort(app);
  const press = async (target) => {
    await tabTo(app, target);
    await expect(target).toBeEnabled();
    await app.keyboard.press('Enter');
  };
  const rtsLevels = () => device.history().flatMap(({ requestToSend }) => requestToSend ?? []);
  await press(app.button('Connect a device'));
  await expectState(app, 'Connected');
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
  await press(app.button(/^More for (?!the terminal)/));
  await app.keyboard.type('Turn R');
  await app.keyboard.press('Enter');
  await expect.poll(() => rtsLevels().at(-1)).toBe(false);
  await boot(0);
  const colorOf = (text) =>
    screen
      .getByText(text)
      .last()
      .evaluate((span) => getComputedStyle(span).color);
  await expect(screen).toContainText('mv=3702');
  expect(await colorOf('link lost')).not.toBe(await colorOf('mv=3702'));
  await expect(app.tile(/^Time plot: .*mv/)).toBeVisible();

  const sources = app.getByRole('complementary', { name: 'Sources' });
  const toggle = sources.getByRole('button', { name: /^(Release port|Resume)$/ });
  await tabTo(app, toggle);
  for (let build = 1; build <= 10; build++) {
    await app.keyboard.press('Enter');
    await expectState(app, 'Released');
    // Flashing makes the board leave the bus and come back.
    await device.unplug();
    await device.plug();
    await expect.poll(() => app.evaluate(async () => (await navigator.serial.getPorts()).length)).toBe(1);
    expect([(await app.status(id)).state, device.history()]).toEqual(['released', []]);
    await expect(toggle).toBeEnabled();
    await app.keyboard.press('Enter');
    await expectState(app, 'Connected');
    await expect.poll(() => rtsLevels().at(-1)).toBe(false);
    await boot(build);
  }
  expect(await choosings()).toBe(1);

  await press(app.button('Reset the board'));
  await app.keyboard.type('Pulse R');
  await app.keyboard.press('Enter');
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
  await press(app.button('Show on the timeline'));
  const { hits } = await app.run('capture.search', { source: id, query: 'number A' });
  await expect(app.button('Go live')).toBeVisible();
  const middleS = () => app.run('view.pause').then(({ from, to }) => (from + to) / 2);
  await expect.poll(middleS).toBeCloseTo(hits[0].timeS, 3);
  await expectAccessible(app);
});
