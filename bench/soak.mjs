// Ten minutes in a really hidden tab, on ports that drop what is not read. npm run soak -- 60 runs for an hour.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { startBareBrowser } from '../tools/bareBrowser.mjs';
import { launchWithSerialPorts } from '../tools/serial-rig/rig.mjs';
import { serveFolder } from '../tools/staticServer.mjs';
import { rendererMb } from './largeFiles.mjs';

const MINUTES = Number(process.argv[2] ?? 10);
const MOST_GROWTH = 1.1;
const READ_BYTES = 2 ** 23;
const FILLER = ',1'.repeat(31);
/** The wide one fills the memory for samples in about two minutes. From then on memory must not grow. */
const STREAMS = [
  { id: 'slow', channel: 'slow.n', linesPerS: 100, line: (n) => `n:${n}\n` },
  { id: 'wide', channel: 'wide.Column_1', linesPerS: 3000, line: (n) => `${n}${FILLER}\n` },
].map((stream) => ({ ...stream, sent: 0, hash: createHash('sha256') }));

const POLL = {
  kind: 'poll',
  name: 'Meter',
  source: 'meter',
  protocol: 'scpi',
  everyMs: 500,
  queries: [{ send: 'READ?', name: 'n' }],
};
/** A throttled timer would be a second late, or a minute. */
const MOST_LATE_MS = 250;

const site = await serveFolder();
const {
  context: browser,
  devices,
  close,
} = await launchWithSerialPorts({
  origin: site.origin,
  ports: [...STREAMS, POLL].map(() => ({ lossy: true })),
  start: startBareBrowser,
});
try {
  const evaluate = await browser.openTab(site.url);
  while (!(await evaluate('Boolean(window.sonde)'))) await sleep(100);
  const run = (name, args) => evaluate(`sonde.run(${JSON.stringify(name)}, ${JSON.stringify(args)})`);
  for (const [i, id] of [...STREAMS.map((stream) => stream.id), POLL.source].entries()) {
    const { usbVendorId, usbProductId } = devices[i].info;
    await run('source.add', { id, link: { kind: 'serial', usbVendorId, usbProductId, baudRate: 3_000_000 } });
    await run('source.connect', { id });
  }
  const meter = devices.at(-1);
  const askedMs = [];
  createInterface(meter.fromBrowser).on('line', (line) =>
    meter.write(line === 'READ?' ? `${askedMs.push(performance.now())}\r\n` : 'Sonde,Soak meter,0,1\r\n'),
  );
  const { id: poll } = await run('sender.set', { sender: POLL });
  await run('sender.arm', { id: poll, hash: (await run('sender.preview', { id: poll })).hash });
  await browser.openTab('about:blank');
  await sleep(500);

  const memoryMb = [];
  const startMs = performance.now();
  for (let elapsedS = 0; elapsedS < MINUTES * 60; await sleep(2)) {
    elapsedS = Math.min(MINUTES * 60, (performance.now() - startMs) / 1000);
    for (const [i, stream] of STREAMS.entries()) {
      // Like a UART, it cannot make up for a pause of its own in one burst.
      const due = Math.min(Math.floor(elapsedS * stream.linesPerS), stream.sent + 16);
      let text = '';
      while (stream.sent < due) text += stream.line(stream.sent++);
      stream.hash.update(text);
      if (text) devices[i].write(text);
    }
    if (elapsedS < 60 * (memoryMb.length + 1)) continue;
    memoryMb.push(rendererMb((await browser.send('SystemInfo.getProcessInfo', {})).processInfo, 'VmRSS'));
    console.log(`Minute ${memoryMb.length}: ${memoryMb.at(-1)} MB`);
  }
  await sleep(1500);

  assert.equal(await evaluate('document.visibilityState'), 'hidden');
  await run('sender.stop', {});
  await sleep(POLL.everyMs);
  const { missed } = await run('sender.status', { id: poll });
  const lateMs = askedMs.map((atMs, i) => atMs - askedMs[0] - i * POLL.everyMs);
  const spreadMs = lateMs.reduce((a, b) => Math.max(a, b)) - lateMs.reduce((a, b) => Math.min(a, b));
  console.log(`meter: ${askedMs.length} polls, ${missed} missed, all within ${Math.ceil(spreadMs)} ms of their grid`);
  assert.ok(askedMs.length >= (MINUTES * 60_000) / POLL.everyMs, 'The polls stopped.');
  assert.ok(missed === 0 && spreadMs < MOST_LATE_MS, 'Polls were missed or late.');
  assert.deepEqual(
    (await run('channel.read', { id: 'meter.n' })).v,
    askedMs.map((_, i) => i + 1),
  );
  for (const { id, channel, sent, hash } of STREAMS) {
    const capture = (await run('capture.list', {})).find(({ source }) => source === id);
    const stored = createHash('sha256');
    for (let offset = 0; offset < capture.bytes; offset += READ_BYTES)
      stored.update((await run('capture.read', { id: capture.id, offset, length: READ_BYTES })).base64, 'base64');
    assert.equal(stored.digest('hex'), hash.digest('hex'), `The capture of ${id} differs from what was sent.`);
    const { count, min, max, mean } = await run('channel.measure', { id: channel });
    assert.deepEqual({ count, min, max, mean }, { count: sent, min: 0, max: sent - 1, mean: (sent - 1) / 2 });
    console.log(`${id}: ${sent} lines and ${capture.bytes} bytes, all stored and decoded`);
  }
  const secondHalf = memoryMb.slice(Math.floor(memoryMb.length / 2) - 1);
  assert.ok(Math.max(...secondHalf) <= MOST_GROWTH * secondHalf[0], 'Memory grew in the second half.');
} finally {
  await close();
  await site.close();
}
