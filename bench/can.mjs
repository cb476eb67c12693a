// A saturated CAN bus and a large DBC, beside the usual regular expression and BigInt.
import assert from 'node:assert/strict';
import { randomBus, slcanLine } from '../src/core/can/testing/randomBus.mjs';
import { openSonde } from './sonde.mjs';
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
  const { page, device, run, received, close } = await openSonde();
  const frames = Array.from({ length: 5000 }, () => slcanLine(frame(40))).join('');
  device.toBrowser.write(frames);
  await received(frames.length);
  const time = (name, args) =>
    page.evaluate(
      async ([command, input]) => {
        const startMs = performance.now();
        await window.sonde.run(command, input);
        return performance.now() - startMs;
      },
      [name, args],
    );
  const timeEdits = async () => {
    const times = [];
    for (let i = 0; i < 21; i++) times.push(await time('project.rename', { name: `Bus ${i}` }));
    return times.toSorted((a, b) => a - b)[10];
  };
  const plainMs = await timeEdits();
  const openMs = await time('file.open', { name: 'bus.dbc', base64: Buffer.from(dbc).toString('base64') });
  assert.match((await run('channel.list'))[0].id, /Message\d+_Signal/);
  const loadedMs = await timeEdits();
  report(
    `A DBC of ${Math.round(dbc.length / 1000)} kB`,
    ['Step', 'ms', 'Target'],
    [
      ['Opening it, and decoding 5,000 frames again', openMs.toFixed(0), openMs < MOST_OPENING_MS ? 'met' : 'MISSED'],
      ['Baseline: an edit without it', plainMs.toFixed(1), ''],
      ['An edit with it', loadedMs.toFixed(1), ''],
    ],
  );
  await close();
}
