import * as z from 'zod';
import type { Quantity } from '../../data';
import { kept } from '../../numerics/arrays';
import { deviationOf, momentsOf } from '../../numerics/moments';
import { noiseOf } from '../../numerics/quantiles';
import { piecesNote } from '../even';
import { optional } from '../fields';
import { defineOperation } from '../operation';
import { column, frequencyUnit, quantity, tableOf } from '../results';
import type { Span, Timed } from '../timing';
import { timedOf } from '../timing';
import { crossingAt, referencePercent } from './edges';
import { levelsOf } from './levels';

/** In deviations of the noise. Levels closer than this are the noise's own. */
const LEAST_SWING = 4;

interface Edge {
  isRising: boolean;
  /** Where it passes halfway. */
  at: number;
  duration: number;
}

/** An edge runs from the last sample beyond one reference level to the first beyond the other. */
function edgesIn(timed: Timed, [start, end]: Span, lower: number, upper: number): Edge[] {
  const { y } = timed;
  const middle = (lower + upper) / 2;
  const edges: Edge[] = [];
  let left: number | undefined;
  for (let i = start; i < end; i++) {
    if (y[i]! > lower && y[i]! < upper) continue;
    const isRising = y[i]! >= upper;
    if (left !== undefined && isRising !== y[left]! >= upper) {
      let half = left + 1;
      while (isRising ? y[half]! < middle : y[half]! > middle) half++;
      const duration =
        crossingAt(timed, i, isRising ? upper : lower) - crossingAt(timed, left + 1, isRising ? lower : upper);
      edges.push({ isRising, at: crossingAt(timed, half, middle), duration });
    }
    left = i;
  }
  return edges;
}

/** The mean of some lengths, with the place of the first. */
function averaged(name: string, unit: string, found: [at: number, length: number][], reason: string): Quantity {
  const moments = momentsOf(Float64Array.from(found, ([, length]) => length));
  const uncertainty = deviationOf(moments) / Math.sqrt(moments.count - 1);
  return quantity(name, moments.count > 0 ? moments.mean : NaN, unit, { uncertainty, at: found[0]?.[0], reason });
}

export const pulses = defineOperation({
  name: 'pulses',
  family: 'measure',
  label: 'Pulses and edges',
  summary: 'Duty cycle, pulse width, rise and fall time, period, and the low and high level, averaged over every edge.',
  inputs: ['signal'],
  params: z.strictObject({
    low: optional('Low level', 'By default, where the signal dwells.'),
    high: optional('High level', 'By default, where the signal dwells.'),
    referencePercent,
  }),
  run([signal], params) {
    const timed = timedOf(signal, 2);
    const found = levelsOf(timed.y);
    const { low = found[0], high = found[1] } = params;
    const isGiven = (params.low ?? params.high) !== undefined;
    if (isGiven && low >= high) throw new Error(`The low level (${low}) must be below the high level (${high}).`);
    const isTwoLevel =
      high - low > (isGiven ? 0 : LEAST_SWING * noiseOf(kept(timed.y, (value) => value < (low + high) / 2)));
    const inset = ((high - low) * params.referencePercent) / 100;
    const runs = isTwoLevel ? timed.pieces.map((span) => edgesIn(timed, span, low + inset, high - inset)) : [];
    const lengths = (isRising: boolean, lengthOf: (edges: Edge[], i: number) => number | false): [number, number][] =>
      runs.flatMap((edges) =>
        edges.flatMap((edge, i): [number, number][] => {
          const length = edge.isRising === isRising && lengthOf(edges, i);
          return length === false ? [] : [[edge.at, length]];
        }),
      );
    const until =
      (ahead: number, needed = ahead) =>
      (edges: Edge[], i: number) =>
        i + needed < edges.length && edges[i + ahead]!.at - edges[i]!.at;
    const lacks = (what: string): string =>
      isTwoLevel ? `There is no ${what} in the range.` : 'The signal does not have two levels.';
    const { xAxis, yAxis } = signal;
    const all = runs.flat();
    // Whole periods are counted from whichever kind of edge comes first.
    const startsRising = all[0]?.isRising ?? true;
    const periods = lengths(startsRising, until(2));
    const period = averaged('period', xAxis.unit, periods, lacks('whole period'));
    const isUnsteady = period.uncertainty! * Math.sqrt(periods.length) > period.value! / 5;
    const firstPart = (averaged('', '', lengths(startsRising, until(1, 2)), '').value ?? NaN) / (period.value ?? NaN);
    const [riseTime, fallTime] = [true, false].map((isRising) =>
      averaged(
        isRising ? 'riseTime' : 'fallTime',
        xAxis.unit,
        lengths(isRising, (edges, i) => edges[i]!.duration),
        lacks(`${isRising ? 'rising' : 'falling'} edge`),
      ),
    ) as [Quantity, Quantity];
    const isTooQuick = Math.min(riseTime.value ?? Infinity, fallTime.value ?? Infinity) < 2 * timed.step;
    return {
      quantities: [
        quantity('dutyCycle', 100 * (startsRising ? firstPart : 1 - firstPart), '%', { reason: lacks('whole period') }),
        averaged('pulseWidth', xAxis.unit, lengths(true, until(1)), lacks('whole high pulse')),
        averaged('lowWidth', xAxis.unit, lengths(false, until(1)), lacks('whole low pulse')),
        riseTime,
        fallTime,
        period,
        quantity('frequency', 1 / (period.value ?? NaN), frequencyUnit(signal), { reason: lacks('whole period') }),
        quantity('low', low, yAxis.unit, { label: 'Low level' }),
        quantity('high', high, yAxis.unit, { label: 'High level' }),
        quantity('edges', all.length, ''),
      ],
      outputs: {
        edges: tableOf(
          column(
            xAxis,
            Float64Array.from(all, ({ at }) => at),
          ),
          column(
            { name: 'Edge', unit: '' },
            all.map(({ isRising }) => (isRising ? 'rising' : 'falling')),
          ),
          column(
            { name: 'Duration', unit: xAxis.unit },
            Float64Array.from(all, ({ duration }) => duration),
          ),
        ),
      },
      notes: [
        ...timed.notes,
        ...piecesNote(timed),
        ...(isUnsteady ? ['The pulses come at no steady pace, so the period and frequency are only averages.'] : []),
        ...(isTooQuick ? ['The edges are about as quick as the sampling, so they may be quicker than shown.'] : []),
      ],
    };
  },
});
