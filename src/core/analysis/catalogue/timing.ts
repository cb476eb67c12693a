// When samples were taken, as far as their times tell, and where the recording breaks off.
import type { Signal } from '../data';
import { kept, stepsOf, sumOver } from '../numerics/arrays';
import { medianOf } from '../numerics/quantiles';
import type { Known } from './known';
import { spreadOut } from './known';
import { amount } from './results';

/** In steps. Times this near an even grid have only been rounded. */
export const MOST_JITTER = 0.25;
/** In steps. A shorter gap is bridged with a straight line, and nothing is carried over a longer one. */
const LONGEST_BRIDGE = 16;
/** This many long steps in a row are a slower rate, not gaps. */
const LEAST_SLOW_STEPS = 4;
/** How long a sample may be held up on its way. */
const LONGEST_HOLD_UP_S = 0.25;
/** With this share of repeats, the clock is coarser than the sampling. */
const COARSE_SHARE = 0.25;

export type Span = [start: number, end: number];

export interface Timed extends Known {
  /** The usual distance between samples. */
  step: number;
  isEven: boolean;
  /** The runs of samples between long gaps. */
  pieces: Span[];
}

const meanStep = (x: Float64Array): number => (x.at(-1)! - x[0]!) / (x.length - 1);

/** With `y`, it must also have no gaps. */
function isEven(x: Float64Array, y = x): boolean {
  const first = x[0]!;
  const step = meanStep(x);
  const allowed = MOST_JITTER * step;
  for (let i = 0; i < x.length; i++)
    if (Math.abs(x[i]! - first - i * step) > allowed || Number.isNaN(y[i])) return false;
  return true;
}

function splitAt(x: Float64Array, longest: number): Span[] {
  const spans: Span[] = [];
  for (let start = 0, i = 1; i <= x.length; i++) {
    if (i < x.length && x[i]! - x[i - 1]! <= longest) continue;
    spans.push([start, i]);
    start = i;
  }
  return spans;
}

/** Moves the times onto their best line, halving the run until none has to move further than `reach`. */
function straighten(x: Float64Array, reach: number): void {
  const { length } = x;
  if (length < 3) return;
  const [first, middle] = [x[0]!, (length - 1) / 2];
  const mean = sumOver(length, (i) => x[i]! - first) / length;
  const slope = sumOver(length, (i) => (i - middle) * (x[i]! - first)) / ((length ** 3 - length) / 12);
  const lineAt = (i: number): number => first + (mean + slope * (i - middle));
  if (x.every((time, i) => Math.abs(time - lineAt(i)) <= reach)) for (let i = 0; i < length; i++) x[i] = lineAt(i);
  else for (const half of [x.subarray(0, length >> 1), x.subarray(length >> 1)]) straighten(half, reach);
}

/** Spreads out times that came in bursts, or from a clock too coarse to tell the samples apart. */
export function retimed(signal: Signal): { signal: Signal; notes: string[] } {
  const { x, basis } = signal;
  if ((basis !== 'seconds' && basis !== 'arrival') || isEven(x)) return { signal, notes: [] };
  const ticks = kept(stepsOf(x), (step) => step > 0);
  const isCoarse = ticks.length < (1 - COARSE_SHARE) * (x.length - 1);
  if (!isCoarse && basis === 'seconds') return { signal, notes: [] };
  const reach = Math.max(basis === 'arrival' ? LONGEST_HOLD_UP_S : 0, isCoarse ? 2.5 * medianOf(ticks) : 0);
  const spread = x.slice();
  for (const span of splitAt(x, reach)) straighten(spread.subarray(...span), reach);
  let moved = 0;
  for (let i = 0; i < x.length; i++) {
    if (spread[i]! < spread[i - 1]!) spread[i] = spread[i - 1]!;
    moved = Math.max(moved, Math.abs(spread[i]! - x[i]!));
  }
  const notes = [
    `The times were bunched, so the samples were spread evenly, moving them by up to ${amount(moved, 's')}.`,
  ];
  return { signal: { ...signal, x: spread }, notes: moved > 0 ? notes : [] };
}

/** The mean of the steps near the median: a median alone would keep the rounding of the times. */
function usualStep(x: Float64Array): number {
  const steps = kept(stepsOf(x), (step) => step > 0).toSorted();
  const median = steps[(steps.length - 1) >> 1]!;
  const usual = kept(steps, (step) => Math.abs(step - median) < median / 2);
  const step = sumOver(usual.length, (i) => usual[i]!) / usual.length;
  // Times that fall at random have many short steps and some long ones, none of which is a gap.
  return usual.length < steps.length / 2 ? Math.max(step, Math.min(meanStep(x), 2 * step)) : step;
}

/** The runs of samples that are close enough together to be put on a grid of this step. */
export const densePieces = (x: Float64Array, step: number): Span[] => splitAt(x, (LONGEST_BRIDGE + 1.5) * step);

/** The index of the sample after each long gap. Where the sampling slows down, a gap must be long for that rate. */
function gapsIn(x: Float64Array, step: number): number[] {
  const ends = densePieces(x, step)
    .slice(1)
    .map(([start]) => start);
  const gaps: number[] = [];
  for (let first = 0, next = 1; first < ends.length; first = next++) {
    while (ends[next] === ends[next - 1]! + 1) next++;
    if (next - first < LEAST_SLOW_STEPS) gaps.push(...ends.slice(first, next));
    else {
      const start = ends[first]! - 1;
      const slow = x.subarray(start, ends[next - 1]! + 1);
      for (const gap of gapsIn(slow, usualStep(slow))) gaps.push(start + gap);
    }
  }
  return gaps;
}

const evenly = (known: Known): Timed => ({
  ...known,
  step: meanStep(known.x),
  isEven: true,
  pieces: [[0, known.x.length]],
});

/** The known samples at their likeliest times. */
export function timedOf(original: Signal, least: number): Timed {
  if (original.x.length >= least && meanStep(original.x) > 0 && isEven(original.x, original.y))
    return evenly({ x: original.x, y: original.y, notes: [] });
  const { signal, notes } = retimed(original);
  const known = spreadOut(signal, Math.max(2, least));
  const { x } = known;
  const timed = { ...known, notes: [...notes, ...known.notes] };
  if (isEven(x)) return evenly(timed);
  const step = usualStep(x);
  const starts = [0, ...gapsIn(x, step)];
  return { ...timed, step, isEven: false, pieces: starts.map((start, i) => [start, starts[i + 1] ?? x.length]) };
}

/** How far rounding may have moved a time, or a difference of two. It matters far from 0, as with seconds since 1970. */
export const roundingOf = (x: Float64Array): number =>
  4 * Number.EPSILON * Math.max(Math.abs(x[0]!), Math.abs(x.at(-1)!));

/** The line through the samples, read at places in order. NaN beyond the ends and in long gaps. */
export function readAt({ x, y, pieces, step }: Timed, places: Float64Array, holds = false): Float64Array {
  const values = new Float64Array(places.length).fill(NaN);
  const slack = Math.min(step / 4, step * 1e-6 + roundingOf(x));
  let next = 0;
  for (const [start, end] of pieces) {
    while (places[next]! < x[start]! - slack) next++;
    for (let i = start; places[next]! <= x[end - 1]! + slack; next++) {
      while (i + 1 < end && x[i + 1]! <= places[next]! + slack) i++;
      const past = places[next]! - x[i]!;
      const isOnSample = holds || past <= slack || i + 1 === end;
      values[next] = isOnSample ? y[i]! : y[i]! + ((y[i + 1]! - y[i]!) * past) / (x[i + 1]! - x[i]!);
    }
  }
  return values;
}
