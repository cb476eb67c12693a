// A saturated CAN bus and a large DBC, beside the usual regular expression and BigInt.
import assert from 'node:assert/strict';
import { randomBus, slcanLine } from '../src/core/can/testing/randomBus.mjs';
import { openUnwatched } from './unwatched.mjs';
import { startWorkerJobs } from './workerJobs.mjs';

const MOST_SHARE_OF_CORE = 0.1;
const MOST_OPENING_MS = 1000;

export async function benchCan(report) {
  const { run, browser } = await startWorkerJobs('bench/canWorker.mjs');
  const rows = [];
  let baseline;
  for (const [name, job] of Object.entries({
    'Baseline: regular expression and BigInt, keeping nothing': { isBaseline: true },
    'SLCAN, 8 bytes, by a DBC': {},
    'SLCAN, 1 byte, by a DBC': { length: 1 },
    'SLCAN, 8 bytes, by a DBC, in 64-byte reads': { readBytes: 64 },
    'SLCAN, 8 bytes, recognised, with no DBC': { hasDbc: false },
    'candump -l, 8 bytes, by a DBC': { isLog: true },
  })) {
    const { frames, decoded, framesPerS, shareOfCore } = await run(job);
    assert.equal(decoded, frames, name);
    baseline ??= framesPerS;
    rows.push([
      name,
      (framesPerS / 1e6).toFixed(2),
      (framesPerS / baseline).toFixed(1),
      `${(100 * shareOfCore).toFixed(2)}%`,
      job.isBaseline ? '' : shareOfCore < MOST_SHARE_OF_CORE ? 'met' : 'MISSED',
    ]);
  }
  report('A saturated 1 Mbit/s CAN bus', ['Input', 'M frames/s', 'Of the baseline', 'Of a core', 'Under 10%'], rows);
  await browser.close();
  await benchOpening(report);
}

/** In the app, on a port that has sent frames already. */
async function benchOpening(report) {
  const { dbc, frame } = randomBus(2, 1050);
  assert.ok(dbc.length >= 500_000);
  const { device, evaluate, run, received, cpuS, close } = await openUnwatched();
  const { usbVendorId, usbProductId } = device.info;
  await run('source.add', { id: 'dev', link: { kind: 'serial', usbVendorId, usbProductId } });
  await run('source.connect', { id: 'dev' });
  const frames = Array.from({ length: 5000 }, () => slcanLine(frame(40))).join('');
  device.toBrowser.write(frames);
  await received(frames.length);
  const timeOf = (call) =>
    evaluate(`(async (startMs) => (await ${call}, performance.now() - startMs))(performance.now())`);
  const time = (name, args) => timeOf(`sonde.run('${name}', ${JSON.stringify(args)})`);
  const timeEdits = async () => {
    const times = [];
    for (let i = 0; i < 21; i++) times.push(await time('project.rename', { name: `Bus ${i}` }));
    return times.toSorted((a, b) => a - b)[10];
  };
  const plainMs = await timeEdits();
  const base64 = Buffer.from(dbc).toString('base64');
  const bareMs = await timeOf(String.raw`new TextDecoder().decode(Uint8Array.fromBase64('${base64}')).split(/\s+/)`);
  const cpuBeforeS = await cpuS();
  const openMs = await time('file.open', { name: 'bus.dbc', base64 });
  const cpuMs = 1000 * ((await cpuS()) - cpuBeforeS);
  assert.match((await run('channel.list'))[0].id, /Message\d+_Signal/);
  const loadedMs = await timeEdits();
  report(
    `A DBC of ${Math.round(dbc.length / 1000)} kB`,
    ['Step', 'ms', 'Target'],
    [
      ['Baseline: only cutting it into words', bareMs.toFixed(0), ''],
      ['Opening it, and decoding 5,000 frames again', openMs.toFixed(0), openMs < MOST_OPENING_MS ? 'met' : 'MISSED'],
      ["The browser's processor time for that", cpuMs.toFixed(0), ''],
      ['Baseline: an edit without it', plainMs.toFixed(1), ''],
      ['An edit with it', loadedMs.toFixed(1), ''],
    ],
  );
  await close();
}
