import * as z from 'zod';
import { countOf } from '../../../text';
import { frequencyOf, RisingCrossings, steadyPeriods } from '../../crossings';
import { deviationOf, momentsOf } from '../../numerics/moments';
import { medianOf } from '../../numerics/quantiles';
import { Periodogram } from '../../periodogram';
import { peakOf } from '../../spectrum';
import type { Even } from '../even';
import { evenOf, longestIn } from '../even';
import { defineOperation } from '../operation';
import { amount, frequencyUnit, quantity } from '../results';

/** Noise alone leaves its highest bin under 5 times the median of those around it. */
const STANDS_OUT = 6;
const LEAST_CYCLES = 1.5;
const AGREES_WITHIN = 0.1;

/** NaN unless one stands out. */
function strongestTone({ stretches, rate }: Even): { frequency: number; binWidth: number } {
  const { y } = longestIn(stretches);
  const binWidth = rate / y.length;
  if (y.length < 8) return { frequency: NaN, binWidth };
  const amplitudes = new Periodogram(y.length, 'hann', false).squares(y).map(Math.sqrt);
  const bin = peakOf(amplitudes, 'hann')?.bin ?? 0;
  const top = Math.round(bin);
  // Drift makes a slope, whose highest bin stands above what follows it but not above what comes before.
  const [below, above] = [
    amplitudes.subarray(top >> 2, Math.max(0, top - 2)),
    amplitudes.subarray(top + 3, 2 * top + 12),
  ];
  const floor = Math.max(medianOf(below) || 0, medianOf(above) || 0, medianOf(amplitudes));
  const isClear = bin >= 2 * LEAST_CYCLES && amplitudes[top]! > STANDS_OUT * floor;
  return { frequency: isClear ? bin * binWidth : NaN, binWidth };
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
    const { x, y, pieces } = even.timed;
    const moments = momentsOf(y);
    const looks = pieces.map((span) => {
      const look = RisingCrossings.ofMean(moments);
      look.add(x.subarray(...span), y.subarray(...span));
      return look;
    });
    const periods = steadyPeriods(looks);
    const tone = strongestTone(even);
    const crossed = frequencyOf(periods) ?? NaN;
    const apart = Math.abs(crossed - tone.frequency);
    // Noise adds and hides a few crossings, which the spectrum does not mind. A harmonic lies much further off.
    const usesTone = Number.isNaN(crossed) || (apart > tone.binWidth / 4 && apart < AGREES_WITHIN * crossed);
    const found = usesTone ? tone.frequency : crossed;
    const [unit, range] = [frequencyUnit(signal), { at: x[0], until: x.at(-1) }];
    const reason =
      moments.scatter === 0
        ? 'The signal is constant.'
        : 'It does not repeat steadily, and no tone stands out. It needs three cycles or more.';
    const notes = [...even.notes];
    if (!usesTone) notes.push(`From ${countOf(periods.length, 'period')} between rising crossings of the mean.`);
    else if (found)
      notes.push('The crossings of the mean are unsteady, so this is the strongest tone in the spectrum.');
    if (!usesTone && apart > Math.max(tone.binWidth, AGREES_WITHIN * crossed))
      notes.push(`The strongest tone is another, at ${amount(tone.frequency, unit)}.`);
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
