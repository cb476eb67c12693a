import * as z from 'zod';
import type { Axis, Quantity, Signal } from '../../data';
import { tabulate } from '../../numerics/arrays';
import { Periodogram } from '../../periodogram';
import { decibels, peakOf } from '../../spectrum';
import { WINDOW_NAMES } from '../../windows';
import { longestOf } from '../even';
import { choice, flag } from '../fields';
import { defineOperation } from '../operation';
import { frequencyUnit, quantity } from '../results';

/** In dB. It stands for nothing at all, whose logarithm cannot be drawn. */
const SILENCE = -400;

export const window = choice('Window', WINDOW_NAMES);
export const keepMean = flag('Keep the mean', false);
export const inDecibels = (amplitude: number): number => Math.max(SILENCE, decibels(amplitude));
export const decibelUnit = (unit: string): string => (unit ? `dB re 1 ${unit}` : 'dB');

export const frequencyAxis = (signal: Signal): Axis => ({ name: 'Frequency', unit: frequencyUnit(signal) });

export const overFrequency = (signal: Signal, binWidth: number, y: Float64Array, yAxis: Axis): Signal => ({
  kind: 'signal',
  x: tabulate(y.length, (bin) => bin * binWidth),
  y,
  xAxis: frequencyAxis(signal),
  yAxis,
  basis: 'frequency',
});

export const NO_TONE = { reason: 'The spectrum has no peak.' };

export const binQuantities = (signal: Signal, binWidth: number, peakBin = NaN): Quantity[] => [
  quantity('peakFrequency', peakBin * binWidth, frequencyUnit(signal), { ...NO_TONE, at: peakBin * binWidth }),
  quantity('binWidth', binWidth, frequencyUnit(signal)),
];

export const spectrum = defineOperation({
  name: 'spectrum',
  family: 'process',
  label: 'Amplitude spectrum',
  summary:
    'The FFT of every sample, scaled so that a sine shows its peak amplitude, and the strongest tone. Peaks of its result lists the others.',
  inputs: ['signal'],
  params: z.strictObject({ window, scale: choice('Scale', ['linear', 'dB']), keepMean }),
  run([signal], params) {
    const { y, rate, notes } = longestOf(signal, 4);
    const amplitudes = new Periodogram(y.length, params.window, params.keepMean).squares(y);
    for (let bin = 0; bin < amplitudes.length; bin++) amplitudes[bin] = Math.sqrt(amplitudes[bin]!);
    const peak = peakOf(amplitudes, params.window);
    const [binWidth, { unit }] = [rate / y.length, signal.yAxis];
    const isLinear = params.scale === 'linear';
    const yAxis = { name: 'Amplitude', unit: isLinear ? unit : decibelUnit(unit) };
    return {
      quantities: binQuantities(signal, binWidth, peak?.bin).toSpliced(
        1,
        0,
        quantity('peakAmplitude', peak?.amplitude ?? NaN, unit, NO_TONE),
      ),
      outputs: { result: overFrequency(signal, binWidth, isLinear ? amplitudes : amplitudes.map(inDecibels), yAxis) },
      notes,
    };
  },
});
