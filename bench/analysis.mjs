// Operations in a browser's worker, beside SciPy on the same samples. Each figure is the best of 25 runs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { startWorkerJobs } from './workerJobs.mjs';

const PREFIX = '.cache/scipy';
const PYTHON = process.env.SCIPY_PYTHON ?? `${PREFIX}/bin/python`;
const MOST_MEASURE_MS = 100;

const operation = (name, params) => ({ kind: 'operation', count: 1e6, name, params });
const lowPass = (order, zeroPhase) => operation('butterworth', { cutoffHz: 50, order, zeroPhase });

/** The last number is the most that it may take, in times SciPy's. */
const BESIDE_SCIPY = [
  ['Butterworth, order 4', lowPass(4, false), 1.5],
  ['Butterworth, order 8', lowPass(8, false), 1.5],
  ['Butterworth, order 4, zero phase', lowPass(4, true), 1.5],
  ['Statistics and percentiles', operation('statistics'), 1.5],
  ['Welch, segments of 4,096', operation('welch', { segment: 4096 }), 1.5],
  ['Amplitude spectrum', operation('spectrum'), 3],
  ['FFT of 1,000,000', { kind: 'fft', count: 1e6 }, 3],
  ['FFT of 1,048,576', { kind: 'fft', count: 2 ** 20 }, 3],
  ['FFT of 999,999 (3³·7·11·13·37)', { kind: 'fft', count: 999_999 }, 3],
  ['FFT of 1,000,003 (a prime)', { kind: 'fft', count: 1_000_003 }, 3],
];

export async function benchAnalysis(report) {
  if (!process.env.SCIPY_PYTHON && !existsSync(PYTHON))
    execFileSync('micromamba', ['create', '-y', '-q', '-p', PREFIX, '-c', 'conda-forge', 'scipy'], {
      stdio: 'inherit',
    });
  const { run, browser } = await startWorkerJobs('bench/analysisWorker.mjs');
  const rows = [];
  for (const [name, job, most] of BESIDE_SCIPY) {
    const ours = await run(job);
    const theirs = JSON.parse(execFileSync(PYTHON, ['bench/analysis.py', JSON.stringify(job)]));
    assert.ok(Math.abs(ours.check / theirs.check - 1) < 1e-8, `${name}: ${ours.check} is not ${theirs.check}`);
    rows.push([name, ours.ms.toFixed(1), theirs.ms.toFixed(1), (ours.ms / theirs.ms).toFixed(2), most]);
  }
  report('A million samples', ['Operation', 'Sonde (ms)', 'SciPy (ms)', 'Ratio', 'Target'], rows);

  const measured = [];
  for (const period of [40, 1e6]) {
    const { ms, check } = await run({ kind: 'measure', count: 1e8, period });
    assert.ok(Math.abs((check * period) / 1000 - 1) < 1e-3, `The frequency read ${check} Hz.`);
    measured.push([
      `A noisy sine of ${period.toLocaleString('en-US')} samples a cycle`,
      ms.toFixed(1),
      MOST_MEASURE_MS,
    ]);
  }
  report('channel.measure over 100 million samples in memory', ['Signal', 'Time (ms)', 'Target'], measured);
  await browser.close();
}
