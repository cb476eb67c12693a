import * as z from 'zod';
import { countOf } from '../../../text';
import { frequencyOf, RisingCrossings, steadyPeriods } from '../../crossings';
import { kept, readBetween, shifted, sumOver, tabulate } from '../../numerics/arrays';
import { correlate } from '../../numerics/correlate';
import { centred, deviationOf, momentsOf } from '../../numerics/moments';
import { Polynomial } from '../../numerics/polynomial';
import { medianOf } from '../../numerics/quantiles';
import { Periodogram } from '../../periodogram';
import { peakOf } from '../../spectrum';
import type { Even } from '../even';
import { evenOf, longestIn } from '../even';
import { defineOperation } from '../operation';
import { amount, frequencyUnit, quantity } from '../results';
import type { Timed } from '../timing';
import { readAt } from '../timing';

/** Noise alone leaves its highest bin under 5 times the median of those around it. */
const STANDS_OUT = 6;
const LEAST_CYCLES = 3;
const AGREES_WITHIN = 0.1;
/** A wandering signal can have a few equal periods by chance, so its shape must repeat too. */
const FEW_PERIODS = 8;
const LEAST_LIKENESS = 0.8;
const MOST_COMPARED = 65_536;
const MOST_CYCLES = 64;

/** NaN unless one stands out. */
function strongestTone({ stretches, rate }: Even): { frequency: number; binWidth: number } {
  const { y } = longestIn(stretches);
  const binWidth = rate / y.length;
  if (y.length < 8) return { frequency: NaN, binWidth };
  const trend = new Polynomial(
    tabulate(y.length, (i) => i),
    y,
    1,
  );
  const level = y.map((value, i) => value - trend.base - trend.riseAt(i));
  // What is left of a straight line is rounding, which has tones of its own.
  const rounding = Math.abs(trend.weights[1]!) / 100;
  const amplitudes = new Periodogram(y.length, 'hann', false).squares(level).map(Math.sqrt);
  const bin = peakOf(amplitudes, 'hann')?.bin ?? 0;
  const top = Math.round(bin);
  // Drift makes a slope, whose highest bin stands above what follows it but not above what comes before.
  const [below, above] = [
    amplitudes.subarray(top >> 2, Math.max(0, top - 2)),
    amplitudes.subarray(top + 3, 2 * top + 12),
  ];
  const floor = Math.max(medianOf(below) || 0, medianOf(above) || 0, medianOf(amplitudes));
  const isClear = bin >= LEAST_CYCLES && amplitudes[top]! > Math.max(STANDS_OUT * floor, rounding);
  return { frequency: isClear ? bin * binWidth : NaN, binWidth };
}

/** The correlation of the signal with itself one period later. */
function likeness(timed: Timed, period: number): number {
  const later = readAt(timed, shifted(timed.x, period));
  const [a, b] = [timed.y, later].map((values) => centred(kept(values, (_, i) => !Number.isNaN(later[i])))) as [
    Float64Array,
    Float64Array,
  ];
  return sumOver(a.length, (i) => a[i]! * b[i]!) / Math.sqrt(momentsOf(a).scatter * momentsOf(b).scatter);
}

function periodsOf(timed: Timed): Float64Array {
  const { x, y, pieces } = timed;
  const looksAt = (values: Float64Array): RisingCrossings[] => {
    const moments = momentsOf(values);
    return pieces.map((span) => {
      const look = RisingCrossings.ofMean(moments);
      look.add(x.subarray(...span), values.subarray(...span));
      return look;
    });
  };
  const rising = looksAt(y);
  // In two cycles or so, it takes the falling crossings too to show a steady pace.
  const isShort = rising.every(({ times }) => times.length < 3);
  const periods = steadyPeriods(isShort ? [...rising, ...looksAt(y.map((value) => -value))] : rising);
  const mayBeChance = periods.length > 0 && periods.length < FEW_PERIODS;
  return mayBeChance && !(likeness(timed, momentsOf(periods).mean) > LEAST_LIKENESS) ? new Float64Array() : periods;
}

/** How many cycles of the strongest tone it takes for the whole shape to repeat, as with bursts of ringing. */
function cyclesPerRepeat({ stretches, rate }: Even, tone: number): number {
  const y = centred(longestIn(stretches).y.subarray(0, MOST_COMPARED));
  const sums = correlate(y, y).subarray(y.length - 1);
  const matches = tabulate(Math.min(MOST_CYCLES, Math.floor((y.length * tone) / rate / 3)), (i) => {
    const lag = ((i + 1) * rate) / tone;
    return readBetween(sums, lag) / sums[0]! / (1 - lag / y.length);
  });
  const best = Math.max(LEAST_LIKENESS, ...matches);
  return Math.max(1, matches.findIndex((match) => match > 0.9 * best) + 1);
}

export const frequency = defineOperation({
  name: 'frequency',
  family: 'measure',
  label: 'Frequency',
  summary: 'How often the signal repeats, from crossings of its mean, or from its spectrum when those are unsteady.',
  inputs: ['signal'],
  params: z.strictObject({}),
  run([signal]) {
    const even = evenOf(signal, 3);
    const { x, y } = even.timed;
    const periods = periodsOf(even.timed);
    const tone = strongestTone(even);
    const crossed = frequencyOf(periods) ?? NaN;
    const apart = Math.abs(crossed - tone.frequency);
    // Noise adds and hides a few crossings, which the spectrum does not mind. A harmonic lies much further off.
    const usesTone = Number.isNaN(crossed) || (apart > tone.binWidth / 4 && apart < AGREES_WITHIN * crossed);
    const found = usesTone ? tone.frequency : crossed;
    const [unit, range] = [frequencyUnit(signal), { at: x[0], until: x.at(-1) }];
    const reason =
      momentsOf(y).scatter === 0
        ? 'The signal is constant.'
        : 'It does not repeat steadily, and no tone stands out. It needs over two cycles.';
    const notes = [...even.notes];
    if (!usesTone) notes.push(`From ${countOf(periods.length, 'period')} between crossings of the mean.`);
    else if (found)
      notes.push('The crossings of the mean are unsteady, so this is the strongest tone in the spectrum.');
    if (!usesTone && apart > Math.max(tone.binWidth, AGREES_WITHIN * crossed))
      notes.push(`The strongest tone is another, at ${amount(tone.frequency, unit)}.`);
    const cycles = found ? cyclesPerRepeat(even, found) : 1;
    if (cycles > 1) notes.push(`The whole shape repeats at ${amount(found / cycles, unit)}.`);
    return {
      quantities: [
        quantity('frequency', found, unit, { ...range, reason }),
        quantity('period', 1 / found, signal.xAxis.unit, { reason }),
        quantity('periodJitter', deviationOf(momentsOf(periods)), signal.xAxis.unit, {
          reason: 'There are no steady crossings.',
        }),
      ],
      notes,
    };
  },
});
