// Find the bad port on a switch, in any listing and at any pace.
import { setTimeout as sleep } from 'node:timers/promises';
import { Switch } from '../../src/core/devices/switch';
import { addModel, connectDevice } from './byHand';
import { approve, call as callOn, card, lastResult } from './consoles';
import { expect, recordWrites, test } from './fixtures';
import { choose, enter, fill, isByKeyboard, look, press, select, tick, turnTo } from './hands';
import { chat, say } from './model';

const LOG = '*Mar  1 02:11:40.118: %SYS-5-CONFIG_I: Configured from console by vty0';
const TICK_MS = 20;

const call = (command, args) => callOn(command, { id: 'serial', ...args });

/** The simulated switch behind a port, at a pace. It prints one log line unasked, in its second page. */
function serveSwitch(device, reports, bytesPerS) {
  const simulated = new Switch(reports);
  let [waiting, pages, isOpen] = ['', 0, true];
  device.fromBrowser.on('close', () => (isOpen = false));
  device.fromBrowser.on('data', (keys) => {
    const shown = simulated.type(keys.toString());
    waiting += shown.includes('--More--') && ++pages === 2 ? shown.replace('\r\n', `\r\n\r\n${LOG}\r\n`) : shown;
    if (bytesPerS === Infinity) flush(Infinity);
  });
  const flush = (count) => {
    if (waiting) device.write(waiting.slice(0, count));
    waiting = waiting.slice(count);
  };
  void (async () => {
    // oxlint-disable-next-line no-unmodified-loop-condition -- the port's closing ends it
    for (let last = Date.now(); isOpen && bytesPerS < Infinity;) {
      await sleep(TICK_MS, undefined, { ref: false });
      flush(Math.round((bytesPerS * (-last + (last = Date.now()))) / 1000));
    }
  })();
  return simulated;
}

/** Asks which port has errors, has it shut, and pastes a configuration. `listing` is what `show interfaces` prints. */
export async function findTheBadPort({ rig, provider }, { listing, port, crcErrors, bytesPerS = Infinity }) {
  const { app, device, context } = await rig();
  const simulated = serveSwitch(device, { interfaces: listing }, bytesPerS);
  const sent = recordWrites(device);
  await connectDevice(app);
  await press(app.button('Settings of Serial'));
  await select(app.getByLabel('Baud rate'), '9600');
  await look(app, '7-settings');
  await press(app.getByRole('dialog').locator('[type=submit]'));
  await expect.poll(() => device.history().findLast((entry) => entry.baudRate)).toMatchObject({ baudRate: 9600 });
  await addModel(app, provider);
  await tick(app.getByLabel('Device control'));
  const script = (...replies) => provider.replies.splice(0, 9, ...replies);
  const answer = (text, timeout = 10_000) => expect(chat(app)).toContainText(text, { timeout });

  await test.step('the answer is in the middle of a long listing', async () => {
    script(
      call('console.run', { command: 'show interfaces' }),
      call('console.search', { find: String.raw`[1-9]\d{3,} CRC` }),
      { text: 'Found it.' },
    );
    await say(app, 'Which port has errors?');
    await approve(app, 'Allow');
    await expect(card(app)).toContainText(String.raw`show interfaces\r`);
    await expect(card(app)).toContainText('Space at a pager');
    await look(app, '7-card');
    expect(sent()).toBe('');
    await approve(app);
    await answer('Found it.', 200_000);
    expect(JSON.parse(provider.requests.at(-2).body.messages.at(-1).content)).toMatchObject({
      ended: 'prompt',
      logs: [LOG],
    });
    expect(lastResult(provider).output).toMatch(
      new RegExp(String.raw`^\d+\t${port} is .*\n\d+\t.* ${crcErrors} CRC.*$`),
    );
    expect(sent()).toBe(`show interfaces\r${' '.repeat(Math.ceil(listing.length / 23) - 1)}`);
    await turnTo(app, 'Terminal');
    await expect(app.locator('.xterm-rows')).toContainText('sw1#');
  });

  await test.step('a denial sends nothing, and no secret leaves', async () => {
    const commands = ['show running-config | include e', 'configure terminal', `interface ${port}`, 'shutdown'];
    script(...commands.map((command) => call('console.run', { command })), { text: 'Left as it is.' });
    await turnTo(app, 'Assistant');
    await choose(app, 'Mode: Ask', /^Full/);
    await press(app.button('Use Full mode'));
    await say(app, 'Shut that port.');
    await expect(card(app)).toContainText('Approving confirms its dialect: Cisco-like');
    await approve(app);
    await expect(card(app)).toContainText('73 68 75 74 64 6f 77 6e 0d', { timeout: 30_000 });
    await expect(card(app)).toContainText('asks in every mode');
    await look(app, '7-danger');
    await press(app.button('Deny'));
    await answer('Left as it is.');
    expect(simulated.entered.slice(1)).toEqual(commands.slice(0, -1));
    expect(JSON.stringify(provider.requests)).toContain('[masked]');
    expect(JSON.stringify(provider.requests)).not.toMatch(/demo-enable|demo-community/);
  });

  await test.step('a question goes to the user', async () => {
    script(call('console.run', { command: 'do reload' }), call('console.keys', { keys: String.raw`y\r` }), {
      text: 'It asks you.',
    });
    await say(app, 'Reload it.');
    await approve(app);
    await answer('It asks you.');
    await turnTo(app, 'Terminal');
    const question = app.tile('Console').getByRole('group', { name: /^Question from/ });
    await expect(app.tile('Console').getByRole('alert')).toContainText('Reload? [y/n]');
    expect(sent()).toMatch(/do reload\r$/);
    await look(app, '7-question');
    await fill(question.getByLabel('Answer for the device'), 'n');
    await app.keyboard.press('Enter');
    await expect(question).toBeHidden();
  });

  await test.step('typing pauses the assistant', async () => {
    script(
      call('console.run', { command: 'shutdown' }),
      { text: 'Paused.' },
      call('console.run', { command: 'shutdown' }),
      { text: 'It is shut.' },
    );
    await say(app, 'Shut it after all.');
    await expect(card(app)).toBeVisible();
    await turnTo(app, 'Terminal');
    await enter(app.locator(isByKeyboard() ? '.xterm textarea' : '.xterm'));
    await app.keyboard.type('! mine\n');
    await turnTo(app, 'Assistant');
    await approve(app);
    await answer('Paused.');
    expect(simulated.entered.at(-1)).toBe('! mine');
    await turnTo(app, 'Terminal');
    await press(app.tile('Console').getByRole('button', { name: 'Resume' }));
    await approve(app);
    await answer('It is shut.');
    expect(simulated.entered.at(-1)).toBe('shutdown');
  });

  await test.step('all of a pasted configuration arrives', async () => {
    const lines = Array.from({ length: 200 }, (_, i) => `vlan ${i + 100}`);
    await context.grantPermissions(['clipboard-write']);
    await app.evaluate((text) => navigator.clipboard.writeText(text), `${lines.join('\n')}\n`);
    await turnTo(app, 'Terminal');
    await enter(app.getByLabel('Line to send'));
    await app.keyboard.press('Control+v');
    await expect(app.button('Send 200 lines')).toBeVisible();
    await look(app, '7-paste');

    await press(app.button('Send 200 lines'));
    await expect.poll(() => simulated.entered.slice(-200), { intervals: [50] }).toEqual(lines);
  });
}
