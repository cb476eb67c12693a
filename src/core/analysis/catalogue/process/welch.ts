import * as z from 'zod';
import { LIMITS } from '../../../limits';
import { countOf, grouped } from '../../../text';
import type { Image, Signal } from '../../data';
import { sumOver } from '../../numerics/arrays';
import { momentsOf } from '../../numerics/moments';
import { Periodogram } from '../../periodogram';
import { peakOf } from '../../spectrum';
import type { Even } from '../even';
import { evenOf, longestIn, longestOf } from '../even';
import { optional } from '../fields';
import { requireSamples } from '../known';
import { defineOperation } from '../operation';
import { frequencyUnit, per, quantity, times } from '../results';
import { binQuantities, decibelUnit, frequencyAxis, inDecibels, keepMean, overFrequency, window } from './spectrum';

const LEAST_SEGMENT = 4;
/** What the colours of a spectrogram span at most, down from its highest value. */
const SHOWN_DB = 100;

const params = z.strictObject({
  segment: optional(
    'Segment (samples)',
    'Longer ones tell frequencies apart better. By default, it suits the length.',
    z.int().min(LEAST_SEGMENT),
  ),
  overlapPercent: z.number().min(0).max(95).default(50).meta({ title: 'Overlap (%)' }),
  window,
  keepMean,
});

/** `usualFor` suggests a segment for the longest stretch. */
function segmenting(
  { stretches }: Even,
  given: z.output<typeof params>,
  usualFor: (length: number) => number,
): { periodogram: Periodogram; hop: number } {
  const longest = longestIn(stretches).y.length;
  requireSamples(longest, LEAST_SEGMENT);
  const size = given.segment ?? Math.min(longest, 2 ** Math.floor(Math.log2(usualFor(longest))));
  if (size > longest)
    throw new Error(
      `A segment of ${grouped(size)} is longer than the ${grouped(longest)} unbroken samples. Shorten it.`,
    );
  const hop = size - Math.floor((size * given.overlapPercent) / 100);
  return { periodogram: new Periodogram(size, given.window, given.keepMean), hop };
}

const densityUnit = (signal: Signal): string => per(times(signal.yAxis.unit, signal.yAxis.unit), frequencyUnit(signal));

export const welch = defineOperation({
  name: 'welch',
  family: 'process',
  label: 'Power spectral density',
  summary: "Power per Hz, averaged over segments by Welch's method. Use it for noise.",
  inputs: ['signal'],
  params,
  run([signal], given, report) {
    const even = evenOf(signal, LEAST_SEGMENT);
    const { rate, stretches, notes } = even;
    const { periodogram, hop } = segmenting(even, given, (length) => Math.min(65_536, Math.max(256, length / 8)));
    const { size } = periodogram;
    const counts = stretches.map(({ y }) => Math.max(0, Math.floor((y.length - size) / hop) + 1));
    const segments = counts.reduce((sum, count) => sum + count);
    const density = new Float64Array(periodogram.bins);
    let done = 0;
    for (const { y } of stretches)
      for (let start = 0; start + size <= y.length; start += hop) {
        periodogram.addDensity(y.subarray(start, start + size), rate, density, segments);
        if (++done % Math.ceil(segments / 50) === 0) report(done / segments);
      }
    const binWidth = rate / size;
    const gaps = stretches.length > 1 ? `, none across ${countOf(stretches.length - 1, 'long gap')}` : '';
    const rms = Math.sqrt(sumOver(density.length, (bin) => density[bin]!) * binWidth);
    const result = overFrequency(signal, binWidth, density, { name: 'Power density', unit: densityUnit(signal) });
    return {
      quantities: [
        ...binQuantities(signal, binWidth, peakOf(density.map(Math.sqrt), given.window)?.bin),
        quantity('rms', rms, signal.yAxis.unit, { label: 'RMS over all bins' }),
      ],
      outputs: { result: { ...result, look: 'logY' } },
      notes: [...notes, `Averaged ${countOf(segments, 'segment')} of ${grouped(size)} samples${gaps}.`],
    };
  },
});

/** The whole signal while it is mostly there, and otherwise its longest stretch. */
function worthShowing(signal: Signal): Even {
  const even = evenOf(signal, LEAST_SEGMENT);
  const { x } = even.timed;
  if ((x.at(-1)! - x[0]!) * even.rate < Math.min(10 * x.length, LIMITS.samplesPerRead)) return even;
  const longest = longestOf(signal, LEAST_SEGMENT);
  return { ...even, stretches: [longest], notes: longest.notes };
}

export const spectrogram = defineOperation({
  name: 'spectrogram',
  family: 'process',
  label: 'Spectrogram',
  summary: 'An image of power density in dB, with time across and frequency up.',
  inputs: ['signal'],
  params,
  run([signal], given, report) {
    const even = worthShowing(signal);
    const { rate, stretches, notes } = even;
    const { periodogram, hop } = segmenting(even, given, (length) => Math.max(16, 3 * Math.sqrt(length)));
    const { size, bins: height } = periodogram;
    const origin = stretches[0]!.from;
    const offsets = stretches.map(({ from }) => Math.round((from - origin) * rate));
    const width = Math.floor((offsets.at(-1)! + stretches.at(-1)!.y.length - size) / hop) + 1;
    if (width * height > 2 * LIMITS.samplesPerRead)
      throw new Error(`That would make ${grouped(width * height)} pixels. Lower the overlap, or crop first.`);
    const values = new Float64Array(width * height).fill(NaN);
    const density = new Float64Array(height);
    for (const [index, { y }] of stretches.entries())
      for (let column = Math.ceil(offsets[index]! / hop); column * hop + size <= offsets[index]! + y.length; column++) {
        const start = column * hop - offsets[index]!;
        periodogram.addDensity(y.subarray(start, start + size), rate, density.fill(0));
        for (let bin = 0; bin < height; bin++)
          values[(height - 1 - bin) * width + column] = inDecibels(Math.sqrt(density[bin]!));
        if (column % Math.ceil(width / 50) === 0) report(column / width);
      }
    const { count, min, max } = momentsOf(values);
    if (count === 0) throw new Error('No segment fits between the gaps. Shorten it.');
    const from = origin + size / 2 / rate;
    const result: Image = {
      kind: 'image',
      width,
      height,
      values,
      xAxis: { ...signal.xAxis, from, to: from + ((width - 1) * hop) / rate },
      yAxis: { ...frequencyAxis(signal), from: ((height - 1) * rate) / size, to: 0 },
      valueAxis: { name: 'Power density', unit: decibelUnit(densityUnit(signal)) },
      colorMap: 'viridis',
      colorRange: { min: Math.max(min, max - SHOWN_DB), max },
    };
    const gaps = stretches.length > 1 ? ' Those that meet a long gap are empty.' : '';
    return { outputs: { result }, notes: [...notes, `Each column is ${grouped(size)} samples.${gaps}`] };
  },
});
