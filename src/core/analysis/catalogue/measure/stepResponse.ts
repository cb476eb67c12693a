import * as z from 'zod';
import { countOf } from '../../../text';
import type { Signal } from '../../data';
import { indexesIn, indexOfMax } from '../../numerics/arrays';
import type { Points } from '../../numerics/curveFit';
import { momentsOf } from '../../numerics/moments';
import { medianOf, noiseOf } from '../../numerics/quantiles';
import { optional } from '../fields';
import { scaledOf } from '../fit/scaled';
import { solveStep } from '../fit/stepModel';
import { requireSamples } from '../known';
import { defineOperation } from '../operation';
import { checkSameAxis } from '../process/combine';
import { amount, quantity } from '../results';
import { timedOf } from '../timing';
import { referencePercent } from './edges';
import { readStep, TAIL } from './stepShape';

const LEAST_SAMPLES = 6;
/** Of the signal's range. A smaller change from start to end is a pulse or a wobble, not a step. */
const LEAST_HEIGHT = 0.3;
/** Of the step's height. A fitted response this near the data is trusted with when the step began. */
const CLOSE_FIT = 0.005;

const reading = {
  referencePercent,
  bandPercent: z
    .number()
    .positive()
    .max(50)
    .default(2)
    .meta({ title: 'Settled within (%)', description: 'Of the step.' }),
};

function between({ x, y }: Points, from: number, to: number): Points {
  const span = indexesIn(x, from, to);
  return { x: x.subarray(...span), y: y.subarray(...span) };
}

const meanOf = ({ y }: Points): number => (y.length > 0 ? momentsOf(y).mean : NaN);
const finalOf = (points: Points, from: number): number =>
  meanOf(between(points, points.x.at(-1)! - TAIL * (points.x.at(-1)! - from), Infinity));

/** The level just before the step, over a tenth as long as what follows it. */
function initialOf(points: Points, at: number): number {
  const mean = meanOf(between(points, at - TAIL * (points.x.at(-1)! - at), at));
  return Number.isNaN(mean) ? (between(points, -Infinity, at).y.at(-1) ?? points.y[0]!) : mean;
}

function checkHeight({ y }: Points, height: number): void {
  const { min, max } = momentsOf(y);
  if (Math.abs(height) <= Math.max(LEAST_HEIGHT * (max - min), 4 * noiseOf(y)))
    throw new Error(
      'The signal ends near where it starts. Choose a range with one step in it, from just before it until it has settled.',
    );
}

/** A response leaves its first level too gently to see when, so a fitted curve is asked first. */
function findStart(signal: Signal, points: Points): { at: number; note: string } {
  const { x, y } = points;
  const height = finalOf(points, x[0]!) - y[0]!;
  checkHeight(points, height);
  const noise = noiseOf(y);
  const passes = (share: number): number => y.findIndex((value) => (value - y[0]!) / height >= share);
  const [halfway, nearlyThere] = [passes(0.5), passes(0.9)];
  const reach = Math.max(LEAST_SAMPLES, 4 * (nearlyThere - passes(0.1)));
  const span = [Math.max(0, halfway - reach), halfway + 2 * reach] as const;
  const near = { x: x.subarray(...span), y: y.subarray(...span) };
  if (
    nearlyThere - passes(0.1) > 2 &&
    near.x[0]! < near.x.at(-1)! &&
    new Set(near.x.subarray(0, 1000)).size >= LEAST_SAMPLES
  ) {
    const scaled = scaledOf({ ...signal, ...near, basis: 'other' }, LEAST_SAMPLES);
    const { solution, startOf } = solveStep(scaled, 'auto');
    const at = scaled.origin + startOf(solution.params) * scaled.span;
    const misfit = Math.sqrt(solution.misfit / near.x.length) * scaled.deviation;
    if (misfit <= Math.max(1.5 * noise, CLOSE_FIT * Math.abs(height)) && at < x[halfway]!)
      return {
        at: Math.max(x[0]!, at),
        note: 'The start of the step is from a fitted curve. Give stepAt, or the setpoint, to count dead time too.',
      };
  }
  const rest = medianOf(y.subarray(0, Math.max(1, passes(0.1) >> 1)));
  const last = y
    .subarray(0, halfway)
    .findLastIndex((value) => (value - rest) * Math.sign(height) <= noise + 1e-4 * Math.abs(height));
  return {
    at: x[Math.max(0, last)]!,
    note: 'The step is taken to start at the last sample at rest. Give stepAt, or the setpoint, to be exact.',
  };
}

export const stepResponse = defineOperation({
  name: 'stepResponse',
  family: 'measure',
  label: 'Step response',
  summary: 'Overshoot, peak time, rise time and settling time of one step.',
  inputs: ['signal'],
  params: z.strictObject({
    stepAt: optional('Step at', 'In units of x. By default, where the signal starts to move.'),
    initial: optional('Initial value', 'By default, the mean just before the step.'),
    final: optional('Final value', 'By default, the mean of the last tenth.'),
    ...reading,
  }),
  run([signal], params) {
    const timed = timedOf(signal, LEAST_SAMPLES);
    const found = params.stepAt === undefined ? findStart(signal, timed) : undefined;
    const at = found?.at ?? params.stepAt!;
    if (at >= timed.x.at(-1)!) throw new Error(`stepAt must come before the last sample, at ${timed.x.at(-1)}.`);
    const { initial = initialOf(timed, at), final = finalOf(timed, Math.max(at, timed.x[0]!)) } = params;
    if (params.final === undefined || initial === final) checkHeight(between(timed, at, Infinity), final - initial);
    const { quantities, notes } = readStep(signal, timed, { at, initial, final }, params);
    if (timed.pieces.length > 1)
      notes.push('There are gaps. A level that was passed in one is timed along a straight line across it.');
    return { quantities, notes: [...timed.notes, ...(found ? [found.note] : []), ...notes] };
  },
});

/** The first sample of each new value. A change over several samples in a row is one step. */
function jumpsOf({ y }: Points): number[] {
  const { min, max } = momentsOf(y);
  const least = Math.max((max - min) / 50, 10 * noiseOf(y));
  const jumpsAt = (i: number): boolean => Math.abs(y[i]! - y[i - 1]!) > least;
  const jumps = [];
  for (let i = 1; i < y.length; i++) if (jumpsAt(i) && !jumpsAt(i - 1)) jumps.push(i);
  return jumps;
}

export const setpointResponse = defineOperation({
  name: 'setpointResponse',
  family: 'measure',
  label: 'Response to a setpoint',
  summary:
    'The step response of the first signal, timed from a step in the second, with its steady error. For tuning a loop.',
  inputs: ['signal', 'signal'],
  params: z.strictObject({
    step: optional('Which step', 'Counted from 1. By default, the last that was held long enough.', z.int().min(1)),
    ...reading,
  }),
  run([signal, wanted], params) {
    checkSameAxis(signal, wanted);
    const [timed, setpoint] = [timedOf(signal, LEAST_SAMPLES), timedOf(wanted, 2)];
    const jumps = jumpsOf(setpoint);
    if (jumps.length === 0)
      throw new Error(
        'The second signal has no step. Give the response first and its setpoint second, over a range with a step in it.',
      );
    const endOf = (k: number): number => setpoint.x[jumps[k + 1]! - 1] ?? timed.x.at(-1)!;
    const holds = Float64Array.from(jumps, (jump, k) => endOf(k) - setpoint.x[jump]!);
    const longest = holds[indexOfMax(holds)]!;
    const chosen = params.step
      ? params.step - 1
      : Math.max(
          0,
          holds.findLastIndex((hold) => hold >= longest / 2),
        );
    if (chosen >= jumps.length) throw new Error(`The setpoint has only ${countOf(jumps.length, 'step')}.`);
    const at = setpoint.x[jumps[chosen]!]!;
    const points = between(timed, setpoint.x[jumps[chosen - 1]!] ?? -Infinity, endOf(chosen));
    const after = between(points, at, Infinity);
    requireSamples(after.x.length, LEAST_SAMPLES);
    const step = { at, initial: initialOf(points, setpoint.x[jumps[chosen]! - 1]!), final: finalOf(points, at) };
    checkHeight(after, step.final - step.initial);
    const { quantities, notes } = readStep(signal, points, step, params);
    const target = medianOf(between(setpoint, at, endOf(chosen)).y);
    return {
      quantities: [...quantities, quantity('steadyError', target - step.final, signal.yAxis.unit)],
      notes: [
        ...timed.notes,
        `Step ${chosen + 1} of ${jumps.length}, to ${amount(target, wanted.yAxis.unit)}. Overshoot is measured from the final value.`,
        ...notes,
      ],
    };
  },
});
