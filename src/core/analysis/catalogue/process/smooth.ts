import * as z from 'zod';
import { LIMITS } from '../../../limits';
import type { Outcome, Signal } from '../../data';
import { MovingAverage } from '../../movingAverage';
import { heldAtEnds, shifted, tabulate } from '../../numerics/arrays';
import { slide } from '../../numerics/correlate';
import { Polynomial } from '../../numerics/polynomial';
import { MovingMedian } from '../../smoothing';
import { checkWindow, evenOf, mapStretches, piecesNote } from '../even';
import { odd, whole } from '../fields';
import { withGapsOf } from '../known';
import { defineOperation } from '../operation';
import { per, withY } from '../results';
import { timedOf } from '../timing';
import { zeroPhase } from './band';

type Stage = typeof MovingMedian | typeof MovingAverage;

/** Beyond the ends, the end values are held. */
export function moving(Kind: Stage, values: Float64Array, size: number, isCentred = true): Float64Array {
  const ahead = isCentred ? (size - 1) >> 1 : 0;
  const padded = heldAtEnds(values, size - 1 - ahead, ahead);
  new Kind(size).run(padded, padded);
  return padded.subarray(size - 1);
}

/** It counts samples, whatever their spacing: resampling would smear the spikes that a median is there to remove. */
function smoothed(Kind: Stage, signal: Signal, params: { samples: number; zeroPhase: boolean }): Partial<Outcome> {
  const timed = timedOf(signal, 2);
  checkWindow(timed, params.samples);
  const results = new Float64Array(timed.y.length);
  for (const [start, end] of timed.pieces)
    results.set(moving(Kind, timed.y.subarray(start, end), params.samples, params.zeroPhase), start);
  const uneven = timed.isEven ? [] : ['The spacing is uneven, and the window counts samples.'];
  return {
    outputs: { result: withY(signal, withGapsOf(signal.y, results)) },
    notes: [...timed.notes, ...uneven, ...piecesNote(timed)],
  };
}

export const median = defineOperation({
  name: 'median',
  family: 'process',
  label: 'Median filter',
  summary: 'Remove spikes and keep edges, with the median of the samples around each.',
  inputs: ['signal'],
  params: z.strictObject({ samples: odd('Samples', 5, LIMITS.medianSamples), zeroPhase }),
  run: ([signal], params) => smoothed(MovingMedian, signal, params),
});

export const movingAverage = defineOperation({
  name: 'movingAverage',
  family: 'process',
  label: 'Moving average',
  summary: 'Smooth with the mean of the samples around each.',
  inputs: ['signal'],
  params: z.strictObject({ samples: whole('Samples', 9, [2, LIMITS.averageSamples]), zeroPhase }),
  run: ([signal], params) => smoothed(MovingAverage, signal, params),
});

/** The coefficient of one power in the best polynomial around each value. The ends use the first and last whole window. */
function localCoefficients(size: number, degree: number, power: number): (values: Float64Array) => Float64Array {
  const half = size >> 1;
  const places = tabulate(size, (i) => i - half);
  const { squares, weights } = new Polynomial(places, places, degree);
  const influence = squares.influenceOn(weights.map((_, k) => (k === power ? half ** -power : 0)));
  const taps = places.map((place) => influence.reduceRight((sum, weight) => (sum * place) / half + weight));
  return (values) => {
    const rest = values[0]!;
    const out = heldAtEnds(shifted(slide(taps, shifted(values, -rest)), power === 0 ? rest : 0), half, half);
    const [head, tail] = [values.subarray(0, size), values.subarray(-size)].map(
      (end) => new Polynomial(places, end, degree),
    );
    for (let i = 1; i <= half; i++) {
      out[half - i] = head!.coefficient(power, -i).value;
      out[out.length - 1 - half + i] = tail!.coefficient(power, i).value;
    }
    return out;
  };
}

export const savitzkyGolay = defineOperation({
  name: 'savitzkyGolay',
  family: 'process',
  label: 'Savitzky-Golay filter',
  summary: 'Smooth, or differentiate, with a polynomial fitted around each sample. It keeps peaks and has no delay.',
  inputs: ['signal'],
  params: z.strictObject({
    samples: odd('Samples', 11, 10_001),
    degree: whole('Degree', 3, [0, 8]),
    derivative: whole('Derivative', 0, [0, 2], '0 smooths, 1 gives the slope and 2 the curvature.'),
  }),
  run([signal], { samples, degree, derivative }) {
    if (degree >= samples) throw new Error('The degree must be less than the number of samples.');
    if (derivative > degree) throw new Error('The derivative must not be higher than the degree.');
    const even = evenOf(signal, samples);
    const coefficientsOf = localCoefficients(samples, degree, derivative);
    const scale = Math.max(1, derivative) * even.rate ** derivative;
    const { y, notes } = mapStretches(signal, even, samples, (values) =>
      coefficientsOf(values).map((value) => value * scale),
    );
    const { xAxis, yAxis } = signal;
    const unit = per(yAxis.unit, ['', xAxis.unit, xAxis.unit && `${xAxis.unit}^2`][derivative]!);
    return { outputs: { result: withY(signal, y, { unit: derivative ? unit : yAxis.unit }) }, notes };
  },
});
