import { armSender, openBytes } from './shortcuts';
import { expectAccessibleAsShown } from './support/accessiblePart';
import { expect, recordWrites, test } from './support/fixtures';

const text = (template) => ({ kind: 'text', template });
const box = (i) => ({ x: (i % 4) * 3, y: 4 * Math.floor(i / 4), w: 3, h: 4 });
const CONTROLS = [
  {
    kind: 'button',
    title: 'Start',
    payload: { kind: 'hex', template: '11 06 00 01 00 03', checksum: { kind: 'crc', crc: 'CRC-16/MODBUS' } },
  },
  { kind: 'toggle', title: 'Lamp', on: 'ON', off: 'OFF', payload: text('LAMP {value}'), stateChannel: 'dev.lamp' },
  { kind: 'slider', title: 'Gain', min: 0, max: 1, step: 0.1, payload: text('kp {value:.2f}') },
  {
    kind: 'knob',
    title: 'Angle',
    min: -90,
    max: 90,
    step: 1,
    payload: { kind: 'binary', sync: 'a5', fields: [{ type: 'i16', value: '{value}' }] },
  },
  { kind: 'number', title: 'Duty', payload: { kind: 'hex', template: '{value:u8}' } },
  { kind: 'text', title: 'Say', payload: text('say {value}') },
  {
    kind: 'select',
    title: 'Mode',
    choices: [
      { label: 'Slow', value: 1 },
      { label: 'Fast', value: 2 },
    ],
    payload: { kind: 'script', code: 'const payload = (value) => [0x4d, 0x30 + value];' },
  },
];

/** Checks that an action writes exactly these bytes, and that nothing was written since the last one. */
function watchWrites(device) {
  const written = recordWrites(device);
  let expected = '';
  return async (bytes, action) => {
    await action();
    await expect.poll(written).toBe((expected += bytes));
  };
}

async function arm(app, name) {
  await app.getByRole('listitem', { name }).getByRole('button', { name: 'Arm…' }).click();
  await app.button('Arm').click();
  await expect(app.getByRole('dialog')).toBeHidden();
}

test("each kind of control sends its exact bytes, and someone else's asks first", async ({ rig }) => {
  const { app, device, connect } = await rig();
  const sends = watchWrites(device);
  await connect('dev', device);
  for (const [i, control] of CONTROLS.entries())
    await app.run('widget.add', { ...control, source: 'dev', box: box(i) });
  const within = (title, role, name = title) =>
    app.tile(new RegExp(`: ${title}$`)).getByRole(role, { name, exact: true });

  await expect(app.tile(/Start$/)).toContainText('11 06 00 01 00 03 9a 9b');
  await sends('\x11\x06\x00\x01\x00\x03\x9a\x9b', () => within('Start', 'button').click());
  await sends('LAMP ON\n', () => within('Lamp', 'button', 'On').click());
  await expect(within('Lamp', 'button', 'On')).toHaveAttribute('aria-pressed', 'false');
  await expect(async () => {
    device.write('lamp:1\nlamp:1\n');
    await expect(within('Lamp', 'button', 'On')).toHaveAttribute('aria-pressed', 'true', { timeout: 1000 });
  }).toPass();
  await sends('kp 0.10\n', () => within('Gain', 'slider').press('ArrowRight'));
  await sends('\xa5\xb0\xff', () => within('Angle', 'slider').press('PageUp'));
  await within('Duty', 'spinbutton').fill('256');
  await within('Duty', 'spinbutton').press('Enter');
  await expect(app.tile(/Duty$/).getByRole('alert')).toContainText('256 does not fit u8');
  await within('Duty', 'spinbutton').fill('255');
  await sends('\xff', () => within('Duty', 'button', 'Send').click());
  await within('Say', 'textbox').fill('{value}\\n');
  await sends('say {value}\\n\n', () => within('Say', 'textbox').press('Enter'));
  await within('Mode', 'button', 'Mode: Choose').click();
  await sends('M2', () => app.getByRole('menuitem', { name: 'Fast' }).click());

  await app.button('Sends').click();
  await expect(app.getByRole('menuitem', { name: 'kp 0.10\\n' })).toBeVisible();
  await app.keyboard.press('Escape');
  await expect(app.getByRole('menu')).toBeHidden();
  await expectAccessibleAsShown(app, '.shell');

  await app.run('project.undo');
  await app.run('project.redo');
  const project = await app.run('project.get');
  await app.run('source.disconnect', { id: 'dev' });
  await openBytes(app, 'a.sonde.json', JSON.stringify(project));
  await app.run('source.connect', { id: 'dev' });
  const question = app.getByRole('dialog', { name: /^Send this to/ });
  await within('Gain', 'slider').press('End');
  await expect(question).toContainText('6b 70 20 31 2e 30 30 0a');
  await question.getByRole('button', { name: 'Cancel' }).click();
  await within('Gain', 'slider').press('ArrowRight');
  await sends('kp 0.10\n', () => question.getByRole('button', { name: 'Send' }).click());
  await expect(within('Gain', 'slider')).toHaveValue('0.1');
  await sends('kp 0.20\n', () => within('Gain', 'slider').press('ArrowRight'));
});

test('a script runs in the script frame, and Stop all ends it and a timed send, even from behind a dialog', async ({
  rig,
}) => {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  await connect('dev', device);
  await app.getByRole('tab', { name: 'Senders' }).click();
  const add = (id, sender) => app.run('sender.set', { id, sender: { name: id, source: 'dev', ...sender } });
  const code =
    "await send('get');\nconst [, v] = await expect(/v=(\\d+)/, 60000);\nawait send([Number(v)]);\nsend([300]);\nawait sleep(60000);";
  await add('steps', { kind: 'script', code });
  await arm(app, 'steps');
  await expect.poll(written).toBe('get\n');
  device.write('v=65\n');
  await expect(app.getByRole('listitem', { name: 'steps' })).toContainText('Line 4: Error: Item 0 is 300');
  await expect.poll(written).toBe('get\nA');

  await add('steps', { kind: 'script', code: "for (;;) await send('s');" });
  await add('beat', { kind: 'timer', everyMs: 20, payload: { kind: 'hex', template: '42' } });
  await arm(app, 'steps');
  await arm(app, 'beat');
  await expect.poll(written).toContain('B');
  await app.getByRole('listitem', { name: 'beat' }).getByRole('button', { name: 'Edit sender' }).click();
  await expect(app.getByRole('dialog')).toContainText('It is armed');
  await app.button('Stop all').click();
  await expect(app.button('Stop all')).toBeHidden();
  // Whatever still ran would show between the ticks of a new timer.
  await add('tick', { kind: 'timer', everyMs: 20, payload: { kind: 'hex', template: '2e' } });
  await armSender(app, 'tick');
  await expect.poll(written).toMatch(/^get\nA(?:s\n|B)+\.{10}/);
  expect(written()).toMatch(/^[^.]+\.+$/);
});
