import { startBareBrowser } from '../tools/bareBrowser.mjs';
import { launchWithSerialPorts } from '../tools/serial-rig/rig.mjs';
import { expectAccessible } from './support/accessiblePart';
import { expect, hasRig, lines, test } from './support/fixtures';

test('an alarm is added from its channel, sounds until acknowledged, and its history outlasts a reload', async ({
  rig,
}) => {
  const { app, device, connect } = await rig();
  await app.evaluate(() => {
    window.players = [];
    window.AudioContext = class extends AudioContext {
      order = window.players.push(this);
    };
  });
  const sounding = () => app.evaluate(() => window.players.filter(({ state }) => state !== 'closed').length);
  await connect('dev', device);
  device.write('temp: 99 C\ntemp: 20 C\n');
  await app.getByRole('complementary', { name: 'Sources' }).getByRole('button', { name: /^temp/ }).click();
  await app.getByRole('menuitem', { name: 'Add an alarm…' }).click();
  await app.getByLabel('Limit').fill('80');
  await app.getByLabel('Priority').selectOption('critical');
  await app.button('Add').click();
  await expect(app.button('Alarms: all normal')).toBeVisible();
  await app.getByRole('tab', { name: 'Alarms' }).click();
  await app.getByLabel('Sound').check();
  await expect.poll(sounding).toBe(0);

  device.write('temp: 84.5 C\ntemp: 21 C\n');
  await expect(app.button('Alarms: 1 unacknowledged')).toBeVisible();
  await expect(app.getByRole('list', { name: 'Active alarms' })).toContainText(
    /temp high.*84\.5 C.*Over, unacknowledged/,
  );
  expect(await sounding()).toBe(1);
  await expectAccessible(app, '.alarm-panel, .alarm-bell');
  await app.button('Acknowledge temp high').click();
  await expect(app.getByText('All normal.')).toBeVisible();
  await expect.poll(sounding).toBe(0);

  device.write('temp: 90 C\n');
  await app.button('Shelve temp high').click();
  await app.getByRole('menuitem', { name: 'Shelve for 30 min' }).click();
  await expect(app.button('Alarms: 1 shelved')).toBeVisible();
  await app.run('source.disconnect', { id: 'dev' });
  await app.reopen();
  await app.button('Alarms: 1 shelved, 1 not watching').click();
  await app.button('History').click();
  await app.button(/Raised 84\.5 C/).click();
  await expect(app.getByRole('dialog')).toBeHidden();
  const { from, to } = await app.run('view.pause');
  const { t, v } = await app.run('channel.read', { id: 'dev.temp' });
  expect((from + to) / 2).toBeCloseTo(t[v.indexOf(84.5)], 4);
});

test('a one-sample spike in a hidden tab is caught and notified', async ({ site }) => {
  test.skip(!hasRig, 'The serial rig needs Linux and a C compiler.');
  const {
    context: browser,
    devices: [device],
    close,
  } = await launchWithSerialPorts({ origin: site.origin, ports: [{}], start: startBareBrowser });
  try {
    const evaluate = await browser.openTab(site.url);
    const run = (name, args) => evaluate(`sonde.run('${name}', ${JSON.stringify(args)})`);
    const click = (element) => expect.poll(() => evaluate(`(${element}?.click() ?? Boolean(${element}))`)).toBe(true);
    await expect.poll(() => evaluate('Boolean(window.sonde)')).toBe(true);
    await evaluate(`window.notified = [], void (window.Notification = class extends EventTarget {
      static requestPermission = async () => 'granted';
      constructor(title, { body }) { super(); notified.push([title, body, document.visibilityState]); }
    })`);
    await run('source.add', { id: 'dev', link: { kind: 'serial', usbVendorId: 0x1209, usbProductId: 1 } });
    await run('source.connect', { id: 'dev' });
    await run('alarm.add', { kind: 'high', name: 'Surge', channel: 'dev.v', limit: 5 });
    await click(`document.querySelector('[aria-label^="Alarms:"]')`);
    await click(`[...document.querySelectorAll('label')].find((label) => label.textContent === 'Notify')`);
    await browser.openTab('about:blank');
    await expect.poll(() => evaluate('document.visibilityState')).toBe('hidden');
    // The page's timers stop altogether, which is more than a browser does to them.
    await evaluate('void (window.setTimeout = window.setInterval = () => 0)');

    device.write(lines(20_000, (i) => `v:${i === 12_345 ? 7.25 : 1}`));
    await expect.poll(() => evaluate('notified')).toEqual([['Surge', '7.25 · medium priority', 'hidden']]);
    const { t } = await run('channel.read', { id: 'dev.v' });
    const [raised] = await run('alarm.history', {});
    expect(raised.atMs - (await evaluate('Math.floor(performance.timeOrigin)'))).toBeCloseTo(t[12_345] * 1000, 2);
  } finally {
    await close();
  }
});
