import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { lines } from '../app/testing/lines';
import { skipAhead } from '../app/testing/machineClock';
import { withEvenParity } from '../app/testing/parity';
import { lineOf, receive } from '../core/discover/testing/uart.mjs';
import { asAssistant } from './testing/asAssistant';

const READINGS = lines(60, (i) => `temp:${20 + (i % 7)}.5,hum:${40 + (i % 9)}`);
const first = async ({ run }) => (await run('source.diagnose')).findings[0];
const fix = async (harness) => {
  const { command, args } = (await first(harness)).action;
  await harness.run(command, args);
};

/** What a receiver hears when it samples an 8N1 line at `ratio` times the sender's rate. */
const heardAt = (ratio, text) => receive(lineOf([Buffer.from(text)]), 1, ratio).bytes;
const frames = Uint8Array.from(
  Array.from({ length: 200 }, (_, i) => [0xaa, 0x55, i, 0, 100 + (i % 20), 1]).flatMap((frame) =>
    frame.concat(frame.reduce((a, b) => a + b) & 255),
  ),
);

test('the evidence counts rejected frames apart from text', async () => {
  const [good, damaged] = ['$GPHDT,274.07,T*03\r\n', '$GPHDT,274.08,T*03\r\n'];
  const { run } = await startHarness(`Receiver starting\r\n${`${good.repeat(100)}${damaged}`.repeat(3)}${good}`);
  const { evidence } = await run('source.diagnose', { id: 'dev' });
  expect(evidence.dev.frames).toMatch('301 plotted, 4 not plotted in all (3 of them rejected)');
});

test('a healthy source has no findings, and its evidence adds up', async () => {
  const { run } = await startHarness(`Booting\n${READINGS}`);
  const { findings, evidence } = await run('source.diagnose', { id: 'dev' });
  expect(findings).toEqual([]);
  expect(evidence.dev).toMatchObject({
    port: '115200 8N1, flow control off, DTR on, RTS on',
    appearance: 'text, 100% readable',
    frames: expect.stringMatching(/^60 plotted, 1 not/),
    channels: 'dev.temp: 60 samples\ndev.hum: 60 samples',
  });
  await expect(run('source.diagnose', { id: 'dve' })).rejects.toThrow('Did you mean "dev"?');
});

test.each([
  ['no source', null, /no source/],
  ['silence', '', /Nothing has arrived/],
  ...[12, 2, 0.5, 1 / 12].map((ratio) => [
    `${ratio} times the baud rate`,
    heardAt(ratio, READINGS),
    /baud rate is probably not 115200/,
  ]),
  ['7E1', withEvenParity(READINGS), /7 data bits with even parity/],
  ['binary frames', frames, /binary frames with a checksum/],
  ['print without println', '512 513 514 512 511 '.repeat(5), /no line has ended/],
  ['words', lines(20, () => 'Sensor not found!'), /does not read as data.*No numbers/],
  [
    'a failed sensor',
    `temp:1,hum:2\n${lines(300, (i) => `temp:${i},hum:nan`)}`,
    /dev.hum: its newest samples are all gaps/,
  ],
  [
    'damaged rows',
    lines(100, (i) => (i % 5 === 3 ? '1,2' : '1,2,3,4')),
    /20 of the last 100 frames were rejected.*2 columns/,
  ],
])('%s is named first', async (_, sent, cause) => {
  expect((await first(await startHarness(sent))).cause).toMatch(cause);
});

test('a silent port blames its own settings first, and each fix leads to the next', async () => {
  const harness = await startHarness('');
  await harness.run('source.setPort', { id: 'dev', dtr: false, flowControl: 'hardware' });
  await harness.run('source.disconnect', { id: 'dev' });
  for (const cause of [/not connected/, /DTR is off/, /does not raise CTS/]) {
    expect((await first(harness)).cause).toMatch(cause);
    await fix(harness);
  }
});

test('a device or a channel that has stopped is told from a slow one', async () => {
  const harness = await startHarness(READINGS);
  skipAhead(30_000);
  expect((await first(harness)).cause).toMatch(/sent nothing for 30 s/);
  harness.print(lines(9, () => 'temp:1'));
  expect((await first(harness)).cause).toMatch(/^dev.hum: no sample for 30 s/);

  const slow = await startHarness('');
  for (let i = 0; i < 4; i++) {
    slow.print('temp:1\n');
    skipAhead(60_000);
  }
  expect(await first(slow)).toBeUndefined();
});

test.each([
  ['view.pause', {}, /paused/],
  ['view.range', { from: 9000, to: 9001 }, /none of its samples/],
  ['view.trace', { widget: 'p', channel: 'dev.temp', visible: false }, /dev.temp: the trace is switched off/],
  ['widget.update', { id: 'p', min: 100, max: 200 }, /outside the fixed range of p/],
  ['view.show', { page: 'captures' }, /Another page/],
  [
    'source.update',
    { id: 'dev', decoder: { kind: 'justfloat' } },
    /look like text, but its justfloat decoder plots none/,
  ],
])('what %s hid is found, and the fix brings it back', async (command, args, cause) => {
  const harness = await startHarness(READINGS);
  await harness.run('widget.add', { id: 'p', kind: 'plot', channels: ['dev.temp'] });
  await harness.run(command, args);
  await harness.engine.settled();
  expect((await first(harness)).cause).toMatch(cause);
  await fix(harness);
  await harness.engine.settled();
  expect(await first(harness)).toBeUndefined();
});

test('a widget whose channel was renamed by a reflash is found', async () => {
  const harness = await startHarness(READINGS);
  await harness.run('widget.add', { id: 'g', kind: 'gauge', channel: 'dev.temp' });
  await harness.run('source.update', {
    id: 'dev',
    decoder: { kind: 'script', code: 'const parse = () => ({ temp1: 1, hum: 2 })' },
  });
  await harness.engine.settled();
  expect((await first(harness)).cause).toMatch(/\bg: there is no channel "dev.temp". Did you mean "dev.temp1"\?/);
});

test.each([{ kind: 'auto' }, { kind: 'script', code: 'function parse(line) { throw new Error(line) }' }])(
  'with the $kind decoder it needs no consent, quotes nothing from the device, and fits a small window',
  async (decoder) => {
    const harness = await startHarness(
      lines(40, (i) => `CANARY here\n{"CANARY": 73519,\n${'abcdefghij'[i % 10].repeat(30)}:73519`),
    );
    await harness.run('source.update', { id: 'dev', decoder });
    for (const id of ['a', 'b', 'c', 'd', 'e', 'f']) await harness.run('source.add', { id, link: { kind: 'serial' } });
    await harness.engine.settled();
    const told = async (resultCharacters) =>
      JSON.stringify(await asAssistant(harness, { resultCharacters, consent: async () => false })('source.diagnose'));
    expect(await told(Infinity)).toContain('"reasons"');
    expect(await told(Infinity)).not.toMatch(/CANARY|73519/);
    expect((await told(1500)).length).toBeLessThanOrEqual(1500);
  },
);
