// Decode my binary packet.
import { pack, reflectedCrc } from '../../src/core/decode/protocols/testing/samples.mjs';
import { connectDevice } from '../support/byHand';
import { expect, inkOf, test, upTo } from '../support/fixtures';
import { enter, fill, look, press, select, turnTo } from '../support/hands';
import { addProvider, change, say } from '../support/model';

const isDamaged = (i) => i % 100 === 50;
const tempOf = (i) => Math.round(900 * Math.sin(i / 40));
const whole = upTo(1000).filter((i) => !isDamaged(i));

/** The second word of the payload is the sync word, and a line end follows it. */
function packet(i) {
  const body = pack(['Uint16', i], ['Uint8', 0xa5, 0x5a, 0x0a], ['Int16', tempOf(i)], ['Float32', i / 4]);
  const frame = [0xa5, 0x5a, ...body, ...pack(['Uint16', reflectedCrc(body, 0xa001, 0xffff)])];
  if (isDamaged(i)) frame[8] ^= 0x10;
  return i % 250 === 125 ? [...frame, ...Buffer.from(`log: battery ok ${i}\r\n`)] : frame;
}

const struct = (tempType) => `typedef struct __attribute__((packed)) {
  uint16_t sync; // 0x5AA5
  uint16_t seq;
  uint8_t flags[3];
  ${tempType} temp;
  float level;
  uint16_t crc;
} packet_t;`;

async function record(rig) {
  const { app, device } = await rig([{ usbVendorId: 0x2341, usbProductId: 0x43 }]);
  await connectDevice(app);
  await turnTo(app, 'Dashboard');

  const bytes = Buffer.from(upTo(1000).flatMap(packet));
  device.write(bytes);
  await expect.poll(async () => (await app.status('arduino')).bytes).toBe(bytes.length);
  return app;
}

test('job 2: a recording is worked out, named by a pasted struct, and decoded again after a fix', async ({ rig }) => {
  const app = await record(rig);
  await press(app.button('Work it out'));
  const dialog = app.getByRole('dialog');
  await expect(dialog.getByRole('group', { name: 'Candidates' })).toContainText('MODBUS');
  await expect(dialog.getByLabel('Paste a struct')).toBeInViewport();
  await look(app, '2-candidates');
  await fill(dialog.getByLabel('Paste a struct'), struct('uint16_t'));
  await press(app.button('Fill in'));
  await expect(app.tile('Dry run')).toContainText(/990.*10/s);
  await expect(app.tile('Dry run').getByLabel('Last values')).toContainText('level249.75');
  await look(app, '2-dry-run');
  await press(app.button('Save'));

  const unsigned = whole.map((i) => tempOf(i) & 0xffff);
  await expect.poll(() => app.values('arduino.temp')).toEqual(unsigned);
  const unplotted = await app.run('source.frames', { id: 'arduino', which: 'unplotted', limit: 100 });
  expect(unplotted.filter(({ reason }) => /checksum/.test(reason))).toHaveLength(10);
  // The notice that opened the dialog has gone, but the keyboard has not lost its place.
  await expect(app.locator('main :focus')).toHaveCount(1);
  await turnTo(app, 'Sources');
  await press(app.button('Disconnect'));
  await turnTo(app, 'Terminal');
  await press(app.button(/^\d+ not plotted/));
  await expect(app.getByRole('tabpanel')).toContainText('log: battery ok 875');

  await look(app, '2-text');
  await turnTo(app, 'Sources');
  await press(app.button(/^Decoder of/));
  await select(dialog.getByLabel('Type of temp'), 'i16');
  await enter(dialog.getByLabel('Scale of temp'));
  await app.keyboard.type('0,01');
  await press(app.button('Save'));
  await expect(dialog.getByLabel('Scale of temp')).toBeFocused();
  await look(app, '2-fix');
  await fill(dialog.getByLabel('Scale of temp'), '');
  await press(app.button('Save'));
  await expect.poll(() => app.values('arduino.temp')).toEqual(whole.map((i) => tempOf(i) || 0));
  expect(await app.values('arduino.seq')).toEqual(whole);

  await press(app.button(/^Undo/));
  await expect.poll(() => app.values('arduino.temp')).toEqual(unsigned);
});

test("job 2: the assistant's decoder is previewed on the recording before it is approved", async ({
  rig,
  provider,
}) => {
  const app = await record(rig);
  const [{ layout: base }] = (await app.run('decoder.workOut', { id: 'arduino' })).candidates;
  const { layout: decoder } = await app.run('decoder.fromStruct', { text: struct('int16_t'), base });
  provider.replies.push({ calls: [change(['source.update', { id: 'arduino', decoder }])] }, { text: 'Done.' });
  await addProvider(app, provider);
  await press(app.button('Assistant'));
  await say(app, struct('int16_t'));

  const card = app.tile('Apply this change?');
  await expect(card).toContainText('990');
  expect((await inkOf(card, 'blue')).pixels).toBeGreaterThan(50);
  expect(await app.values('arduino.seq')).toEqual([]);
  await look(app, '2-card');
  await press(card.getByRole('button', { name: 'Approve' }));
  await expect.poll(() => app.values('arduino.seq')).toEqual(whole);
});
