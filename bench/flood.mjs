// As fast as the rig can carry: Sonde beside a worker that reads and does nothing else.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { countRedraws, openSonde } from './sonde.mjs';
import { BLOCK_LINES, blockOf, LINE_BYTES, ROWS } from './streams.mjs';
import { MOST_BLOCKED_MS, timeActions } from './timing.mjs';

const block = blockOf(ROWS);
const TYPING = { lastsMs: 4000, bytesPerMs: 2000, intervalMs: 100, mostDelayMs: 200 };
const YES = Buffer.from('y\r\n'.repeat(20_000));
/** What the device sends, its bytes, and the terminal's mode. */
const FLOODS = [
  ['Baseline: nothing', undefined, 'Line'],
  ['`y` and CR LF', YES, 'Line'],
  ['`y` and CR LF', YES, 'Interactive'],
  [ROWS, block.subarray(0, 1000 * LINE_BYTES), 'Line'],
];

/** Runs in the page: a worker that reads the port and only counts. */
async function readOnly(totalBytes) {
  await window.sonde.run('source.remove', { id: 'dev' });
  const read = async (total) => {
    const [port] = await navigator.serial.getPorts();
    await port.open({ baudRate: 3_000_000, bufferSize: 2 ** 24 });
    console.log('reading');
    let count = 0;
    for await (const bytes of port.readable) if ((count += bytes.length) >= total) break;
    console.log('finished');
  };
  window.reader = new Worker(URL.createObjectURL(new Blob([`(${read})(${totalBytes})`])));
}

/** Lines a second when the device sends as fast as the rig can carry. */
async function flood(isBaseline) {
  const lines = 4_000_000;
  const { page, device, run, received, close } = await openSonde(countRedraws, { bypassCSP: isBaseline });
  const logged = (text) =>
    page.waitForEvent('console', { predicate: (message) => message.text() === text, timeout: 120_000 });
  if (isBaseline) await Promise.all([logged('reading'), page.evaluate(readOnly, lines * LINE_BYTES)]);
  const redrawsBefore = await page.evaluate(() => window.redraws);
  const startMs = performance.now();
  for (let sent = 0; sent < lines; sent += BLOCK_LINES) device.write(block);
  await (isBaseline ? logged('finished') : received(lines * LINE_BYTES));
  const seconds = (performance.now() - startMs) / 1000;
  const fps = ((await page.evaluate(() => window.redraws)) - redrawsBefore) / seconds;
  if (!isBaseline) {
    await run('source.disconnect', { id: 'dev' });
    await page.reload();
    await page.waitForFunction(() => window.sonde);
    // Decoded again from the disk.
    assert.deepEqual(
      (await run('channel.list')).map(({ count }) => count),
      Array(8).fill(lines),
    );
  }
  await close();
  return { linesPerS: lines / seconds, fps };
}

/** Presses Ctrl+C again and again, from before the device begins to repeat `bytes`, and times each to the device. */
async function typeDuring(bytes, mode) {
  const { page, device, run, received, close } = await openSonde();
  await page.getByLabel('Typing mode').selectOption(mode);
  await page.getByLabel(mode === 'Line' ? 'Line to send' : 'Terminal input').focus();
  const delaysMs = [];
  let [endMs, sent] = [0, 0];
  const send = () => {
    if (!bytes || performance.now() > endMs) return;
    sent += bytes.length;
    device.write(bytes);
    setTimeout(send, bytes.length / TYPING.bytesPerMs);
  };
  const type = async () => {
    while (performance.now() < endMs) {
      const startMs = performance.now();
      const arrived = once(device.fromBrowser, 'data').then(() => delaysMs.push(performance.now() - startMs));
      await Promise.all([arrived, page.keyboard.press('Control+c'), sleep(TYPING.intervalMs)]);
    }
  };
  const figures = await timeActions(page, 'flood', async (time) => {
    endMs = performance.now() + TYPING.lastsMs;
    await Promise.all([
      time('typing', { command: ['source.status', { id: 'dev' }], settlingMs: TYPING.lastsMs }),
      sleep(500).then(send),
      type(),
    ]);
  });
  await received(sent);
  await run('source.disconnect', { id: 'dev' });
  assert.equal((await run('capture.list'))[0]?.bytes ?? 0, sent);
  await close();
  delaysMs.sort((a, b) => a - b);
  return [figures.get('typing').taskMs, delaysMs[delaysMs.length >> 1], delaysMs.at(-1)];
}

async function benchTyping(report) {
  const rows = [];
  for (const [name, bytes, mode] of FLOODS) {
    const [taskMs, medianMs, worstMs] = await typeDuring(bytes, mode);
    const isMet = taskMs <= MOST_BLOCKED_MS && worstMs <= TYPING.mostDelayMs;
    rows.push([name, mode, ...[taskMs, medianMs, worstMs].map(Math.round), isMet ? 'yes' : 'no']);
  }
  const targets = `Within ${MOST_BLOCKED_MS} and ${TYPING.mostDelayMs} ms`;
  report(
    `Typing during a flood of ${TYPING.bytesPerMs / 1000} MB/s`,
    ['The device sends', 'Mode', 'Longest task (ms)', 'Key to device: median (ms)', 'Worst (ms)', targets],
    rows,
  );
}

export async function benchFlood(report) {
  const [baseline, sonde] = [await flood(true), await flood(false)];
  const row = (name, { linesPerS, fps }) => [
    name,
    (Math.round(linesPerS / 1000) * 1000).toLocaleString('en-US'),
    (linesPerS / baseline.linesPerS).toFixed(2),
    fps > 0 ? fps.toFixed(1) : '',
  ];
  report(
    'A flood through Web Serial',
    ['Reader', 'Lines/s', 'Of the baseline', 'Redraws/s'],
    [row('Baseline: a worker that only reads', baseline), row('Sonde, capturing and drawing', sonde)],
  );
  await benchTyping(report);
}
