import { setTimeout as sleep } from 'node:timers/promises';
import { Switch } from '../../src/core/devices/switch';
import { expect, recordWrites, test } from './fixtures';
import { addProvider, chat, lastSent, say } from './model';

const LOG = '*Mar  1 02:11:40.118: %SYS-5-CONFIG_I: Configured from console by vty0';
const TICK_MS = 20;

export const call = (command, args) => ({ calls: [['run', { command, args: { id: 'dev', ...args } }]] });
export const card = (app) => app.tile('Do this?');
export const approve = (app, name = 'Approve') => app.button(name).and(app.locator(':not([data-pending])')).click();
export const lastResult = (provider) => JSON.parse(lastSent(provider));

export async function giveControl(app, provider, mode = 'ask') {
  await addProvider(app, provider);
  await app.run('assistant.mode', { mode });
  await app.run('assistant.deviceControl', { on: true });
  if (!(await app.getByLabel('Message', { exact: true }).isVisible())) await app.button('Assistant').click();
}

/** Puts a program from `startConsole` behind a port. */
export function plugIn(device, program) {
  program.output.pipe(device.toBrowser, { end: false });
  device.fromBrowser.pipe(program.input);
}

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
  const { app, device, connect } = await rig();
  const simulated = serveSwitch(device, { interfaces: listing }, bytesPerS);
  const sent = recordWrites(device);
  await connect('dev', device, { baudRate: 9600 });
  await giveControl(app, provider);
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
    await expect(app.locator('.xterm-rows')).toContainText('sw1#');
  });

  await test.step('a denial sends nothing, and no secret leaves', async () => {
    const commands = ['show running-config | include e', 'configure terminal', `interface ${port}`, 'shutdown'];
    script(...commands.map((command) => call('console.run', { command })), { text: 'Left as it is.' });
    await app.run('assistant.mode', { mode: 'full', confirm: true });
    await say(app, 'Shut that port.');
    await expect(card(app)).toContainText('Approving confirms its dialect: Cisco-like');
    await approve(app);
    await expect(card(app)).toContainText('73 68 75 74 64 6f 77 6e 0d', { timeout: 30_000 });
    await expect(card(app)).toContainText('asks in every mode');
    await app.button('Deny').click();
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
    const question = app.tile('Console').getByRole('group', { name: /^Question from/ });
    await expect(app.tile('Console').getByRole('alert')).toContainText('Reload? [y/n]');
    expect(sent()).toMatch(/do reload\r$/);
    await question.getByLabel('Answer for the device').fill('n');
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
    await app.run('terminal.type', { id: 'dev', text: '! mine\r' });
    await approve(app);
    await answer('Paused.');
    expect(simulated.entered.at(-1)).toBe('! mine');
    await app.tile('Console').getByRole('button', { name: 'Resume' }).click();
    await approve(app);
    await answer('It is shut.');
    expect(simulated.entered.at(-1)).toBe('shutdown');
  });

  await test.step('all of a pasted configuration arrives', async () => {
    const lines = Array.from({ length: 200 }, (_, i) => `vlan ${i + 100}`);
    await app.run('terminal.paste', { id: 'dev', text: `${lines.join('\n')}\n` });
    await expect.poll(() => simulated.entered.slice(-200)).toEqual(lines);
  });
}
