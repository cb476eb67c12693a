// Reads a step response that has been scaled to run from 0 to 1.
import { partitionPoint } from '../../../search';
import type { Quantity, Signal } from '../../data';
import { MovingAverage } from '../../movingAverage';
import { indexOfMax, tabulate } from '../../numerics/arrays';
import type { Points } from '../../numerics/curveFit';
import { Polynomial } from '../../numerics/polynomial';
import { noiseOf } from '../../numerics/quantiles';
import { moving } from '../process/smooth';
import { quantity } from '../results';
import { crossingAt } from './edges';

export interface Step {
  at: number;
  initial: number;
  final: number;
}

/** Of the step's height. Less noise than this does not move the readings. */
const QUIET = 2e-4;
/** In deviations. An overshoot smaller than this may be noise. */
const CLEAR = 5;
const LEAST_FITTED = 12;
const BACK_AT_REST = 0.1;
/** It has settled only if it stays in the band for this share of the time after the step. */
export const TAIL = 0.1;

/** The top of a curve through the upper half of the overshoot, which neither noise nor rounding moves much. */
function smoothTop({ x, y }: Points, smooth: Float64Array, top: number): { at: number; height: number } | undefined {
  const half = (1 + smooth[top]!) / 2;
  let [start, end] = [top, top + 1];
  while (smooth[start - 1]! > half) start--;
  while (smooth[end]! > half) end++;
  if (end - start < LEAST_FITTED) return undefined;
  const curve = new Polynomial(x.subarray(start, end), y.subarray(start, end), 4);
  const heights = tabulate(end - start, (i) => curve.base + curve.riseAt(x[start + i]!));
  const best = indexOfMax(heights);
  return Number.isFinite(heights[best]) ? { at: x[start + best]!, height: heights[best]! } : undefined;
}

/** The final value is the mean of the tail, so a response that is still on its way ends in the band too. */
function isCreeping({ x, y }: Points, tailFrom: number, band: number, noise: number): boolean {
  const span = x.at(-1)! - tailFrom;
  const parts = [2, 1, 0].map((back) => {
    const [start, end] = [back, back - 1].map((spans) =>
      partitionPoint(x.length, (i) => x[i]! <= tailFrom - spans * span),
    );
    return y.subarray(start, end);
  });
  const [early = NaN, late = NaN, last = NaN] = parts.map(
    (part) => part.reduce((sum, value) => sum + value, 0) / part.length,
  );
  return late > early && last - late > Math.max(band / 2, (CLEAR * noise) / Math.sqrt(parts[2]!.length));
}

export function readStep(
  { xAxis, yAxis }: Signal,
  whole: Points,
  step: Step,
  params: { referencePercent: number; bandPercent: number },
): { quantities: Quantity[]; notes: string[] } {
  const height = step.final - step.initial;
  const first = Math.max(0, partitionPoint(whole.x.length, (i) => whole.x[i]! <= step.at) - 1);
  const x = whole.x.subarray(first);
  const y = whole.y.subarray(first).map((value) => (value - step.initial) / height);
  const noise = noiseOf(y);
  const riseSamples = y.findIndex((value) => value >= 0.9) - y.findIndex((value) => value >= 0.3);
  const window = noise > QUIET ? 2 * Math.floor(Math.max(0, riseSamples) / 12) + 1 : 1;
  const smooth = window > 1 ? moving(MovingAverage, y, window) : y;
  const reaches = (level: number): number => {
    const index = smooth.findIndex((value) => value >= level);
    return index < 0 ? NaN : crossingAt({ x, y: smooth }, index, level);
  };
  const [riseFrom, riseTo] = [reaches(params.referencePercent / 100), reaches(1 - params.referencePercent / 100)];

  if (smooth.some((value, i) => value < BACK_AT_REST && x[i]! > riseTo))
    throw new Error('The signal goes back to where it started. Choose a range with one step in it, or use pulses.');

  const top = indexOfMax(smooth);
  const tailFrom = x.at(-1)! - TAIL * (x.at(-1)! - step.at);
  // A signal that is still creeping up ends above the mean of its tail, and that is no overshoot.
  const overshoots = smooth[top]! - 1 > Math.max(1e-9, (CLEAR * noise) / Math.sqrt(window)) && x[top]! < tailFrom;
  const isBlunt = noise > QUIET || y[top + 1] === y[top];
  const peak = (overshoots && isBlunt && smoothTop({ x, y }, smooth, top)) || { at: x[top]!, height: smooth[top]! };

  const band = params.bandPercent / 100;
  const outside = smooth.findLastIndex((value) => Math.abs(value - 1) > band);
  const settledAt =
    outside < 0 ? step.at : crossingAt({ x, y: smooth }, outside + 1, 1 + Math.sign(smooth[outside]! - 1) * band);
  const isSettled = settledAt <= tailFrom && !isCreeping({ x, y }, tailFrom, band, noise);
  const none = { reason: 'It does not overshoot.' };
  const notes = window > 1 ? [`Because of noise, it was read through a moving average of ${window} samples.`] : [];
  if (!isSettled) notes.push('It has not settled by the end of the range, so check the final value.');
  return {
    quantities: [
      quantity('overshoot', overshoots ? 100 * (peak.height - 1) : 0, '%', { at: overshoots ? peak.at : undefined }),
      quantity('peakTime', overshoots ? peak.at - step.at : NaN, xAxis.unit, { at: step.at, until: peak.at, ...none }),
      quantity('riseTime', riseTo - riseFrom, xAxis.unit, {
        at: riseFrom,
        until: riseTo,
        reason: 'It does not come near the final value.',
      }),
      quantity('settlingTime', isSettled ? settledAt - step.at : NaN, xAxis.unit, {
        at: step.at,
        until: settledAt,
        reason: `It does not stay within ${params.bandPercent}% of the step. Choose a longer range or a wider band.`,
      }),
      quantity('peak', overshoots ? step.initial + peak.height * height : NaN, yAxis.unit, { at: peak.at, ...none }),
      quantity('initial', step.initial, yAxis.unit),
      quantity('final', step.final, yAxis.unit),
      quantity('stepAt', step.at, xAxis.unit, { at: step.at }),
    ],
    notes,
  };
}
