// Bytes into the store, beside a bare byte loop and the usual split and Number.
import assert from 'node:assert/strict';
import { FRAME_STREAMS } from './frameStreams.mjs';
import { FORMATS, ROWS } from './streams.mjs';
import { startWorkerJobs } from './workerJobs.mjs';

async function startTimer() {
  const { run, browser } = await startWorkerJobs('bench/decodeWorker.mjs');
  const time = async (contender, format, lines, options) => {
    const result = await run({ contender, format, lines, ...options });
    // Some protocols know a frame's end only when the next begins.
    if (FORMATS[format] || (FRAME_STREAMS[format] && !options?.isNoise))
      assert.ok(Math.abs(result.counted - lines) <= 1, format);
    return result;
  };

  return { time, browser };
}

export async function benchDecode(report) {
  const { time, browser } = await startTimer();
  const bare = await time('bare', ROWS, 5_000_000);
  const row = (name, { linesPerS, bytesPerS }) => [
    name,
    (linesPerS / 1e6).toFixed(2),
    (bytesPerS / 1e6).toFixed(0),
    (bytesPerS / bare.bytesPerS).toFixed(2),
  ];
  const rows = [
    row('Baseline: bare byte loop', bare),
    row('The same, keeping its values', await time('keeping', ROWS, 5_000_000)),
    row('split and Number', await time('split', ROWS, 500_000)),
    row(`${ROWS}, the first 0.5 M`, await time('sonde', ROWS, 500_000)),
    row(`${ROWS}, the first 5 M`, await time('sonde', ROWS, 5_000_000)),
    row(`${ROWS}, once pages are reused`, await time('sonde', ROWS, 5_000_000, { prefill: 2_500_000 })),
    row(`${ROWS}, 64-byte reads`, await time('sonde', ROWS, 500_000, { readBytes: 64 })),
  ];
  for (const format of Object.keys(FORMATS).slice(1)) rows.push(row(format, await time('sonde', format, 500_000)));
  report('Decoding into the store', ['Input', 'M lines/s', 'MB/s', 'Of the bare loop, by bytes'], rows);
  await browser.close();
}

export async function benchFrames(report) {
  const { time, browser } = await startTimer();
  const bare = await time('bare', ROWS, 500_000);
  const rows = [['Baseline: bare byte loop', '', (bare.bytesPerS / 1e6).toFixed(0), '1.00', '']];
  for (const format of Object.keys(FRAME_STREAMS)) {
    const { linesPerS, bytesPerS } = await time('sonde', format, format.startsWith('32') ? 500_000 : 100_000);
    const noise = await time('sonde', format, 0, { isNoise: true });
    rows.push([
      format,
      (linesPerS / 1e6).toFixed(2),
      (bytesPerS / 1e6).toFixed(0),
      (bytesPerS / bare.bytesPerS).toFixed(2),
      `${(bytesPerS / noise.bytesPerS).toFixed(1)}×`,
    ]);
  }
  report('Frames and protocols', ['Input', 'M frames/s', 'MB/s', 'Of the bare loop', 'Time on noise'], rows);
  await browser.close();
}
