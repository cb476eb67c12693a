import { expect, test } from 'vitest';
import { signalOf } from '../../core/analysis/data';
import { columnsOf, paintTrace } from './traces';

const run = (fromS, count, stepS) => Array.from({ length: count }, (_, i) => fromS + i * stepS);

/** Which of `probesS` have a line over them. */
function covered(times, probesS, { widthPx = 300, basis = 'arrival' } = {}) {
  const signal = signalOf(Float64Array.from(times), Float64Array.from(times, Math.sin), { name: 'v', unit: '' }, basis);
  const scale = { min: times[0], max: times.at(-1) };
  const toX = (timeS) => (widthPx * (timeS - scale.min)) / (scale.max - scale.min);
  const lines = [];
  const pen = {
    beginPath() {},
    stroke() {},
    fillRect() {},
    moveTo: (x) => lines.push([x]),
    lineTo: (x) => lines.at(-1).push(x),
  };
  paintTrace(pen, signal, columnsOf(signal, scale, widthPx, false), { scale, widthPx, toX, toY: (value) => value });
  return probesS.filter((timeS) => lines.some(([from, to]) => from < toX(timeS) && toX(timeS) < to));
}

test.each([40, 300, 2000])('no line crosses an outage in a plot %i pixels wide', (widthPx) => {
  expect(covered([...run(0, 200, 0.5), ...run(130, 200, 0.5)], [115], { widthPx })).toEqual([]);
});

test('two outages close together are both gaps, and the samples between them are joined', () => {
  const times = [...run(0, 30, 0.5), ...run(20, 3, 0.5), ...run(30, 30, 0.5)];
  expect(covered(times, [17, 20.25, 25])).toEqual([20.25]);
});

test.each([
  ['a slow, steady signal', run(0, 20, 60), 90],
  ['one missed poll', [...run(0, 30, 1), ...run(31, 30, 1)], 30],
  ['a change of rate', [...run(0, 60, 0.1), ...run(6, 20, 2)], 7],
  ['the bursts of USB', [...run(0, 60, 1e-5), ...run(0.016, 60, 1e-5)], 0.008],
  ['a clock in whole seconds', run(0, 600, 0.01).map(Math.floor), 2.5],
])('%s is no outage', (_, times, probeS) => {
  expect(covered(times, [probeS])).toEqual([probeS]);
});

test('an axis that is not time has no outages', () => {
  expect(covered([...run(0, 30, 1), ...run(100, 30, 1)], [60], { basis: 'other' })).toEqual([60]);
});
