// Runs in a browser's worker, and times one job on the same samples that analysis.py makes.
import { applyOperation } from '../src/core/analysis/catalogue/apply';
import { signalOf } from '../src/core/analysis/data';
import { measure } from '../src/core/analysis/measure';
import { tabulate } from '../src/core/analysis/numerics/arrays';
import { powerAt, realFft } from '../src/core/analysis/numerics/fft';
import { Series } from '../src/core/series/series';

const RATE_HZ = 1000;
const RUNS = 25;

const valueAt = (i, period) =>
  Math.sin((2 * Math.PI * i) / period) + ((((i % 65_521) ** 2 * 7919) % 65_521) / 65_521 - 0.5) / 5;

function seriesOf(count, period) {
  const series = new Series();
  for (let i = 0; i < count; i++) series.append(i / RATE_HZ, valueAt(i, period));
  return series;
}

/** Each gives a function that does the job and returns one number of its result, for comparing with SciPy's. */
const JOBS = {
  operation({ count, name, params }) {
    const signal = signalOf(
      tabulate(count, (i) => i / RATE_HZ),
      tabulate(count, (i) => valueAt(i, 40)),
    );
    return () => {
      const { outputs, quantities } = applyOperation(name, [signal], params);
      return outputs.result?.y[1000] ?? quantities.find((each) => each.name === 'p95').value;
    };
  },
  fft({ count }) {
    const values = tabulate(count, (i) => valueAt(i, 40));
    // SciPy keeps its tables between runs too. The amplitude spectrum pays for making them.
    const { input, run } = realFft(count);
    return () => {
      input.set(values);
      return Math.sqrt(powerAt(run(), 1000));
    };
  },
  measure({ count, period }) {
    const series = seriesOf(count, period);
    return async () => (await measure(series, 1, count, { scale: 1, offset: 0 })).frequency;
  },
};

async function time(job) {
  const run = JOBS[job.kind](job);
  let [ms, check] = [Infinity, NaN];
  for (let i = 0; i < RUNS; i++) {
    const startMs = performance.now();
    check = await run();
    ms = Math.min(ms, performance.now() - startMs);
  }
  return { ms, check };
}

self.addEventListener('message', ({ data }) => void time(data).then(postMessage, reportError));
