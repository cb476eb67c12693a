import * as z from 'zod';
import type { FilterSpec } from '../../filters';
import { heldAtEnds, shifted, sumOver, tabulate } from '../../numerics/arrays';
import { slide } from '../../numerics/correlate';
import type { WindowName } from '../../windows';
import { windowOf } from '../../windows';
import { checkWindow, evenOf, mapStretches } from '../even';
import { choice, odd } from '../fields';
import { defineOperation } from '../operation';
import { column, tableOf, withY } from '../results';
import { band, bandOf, zeroPhase } from './band';

const MOST_TAPS = 10_001;

/** The ideal response cut short by a window, and scaled to a gain of 1 in its first pass band. */
function design(
  spec: Exclude<FilterSpec, { kind: 'notch' }>,
  rate: number,
  count: number,
  window: WindowName,
): Float64Array {
  const middle = (count - 1) / 2;
  const [low, high] = 'highHz' in spec ? [spec.lowHz / rate, spec.highHz / rate] : [0, spec.cutoffHz / rate];
  const weights = windowOf(window, count - 1);
  const isTurnedOver = spec.kind === 'highPass' || spec.kind === 'bandStop';
  const taps = tabulate(count, (i) => {
    const angle = Math.PI * (i - middle);
    const passed = angle === 0 ? 2 * (high - low) : (Math.sin(2 * high * angle) - Math.sin(2 * low * angle)) / angle;
    return weights[i % (count - 1)]! * (isTurnedOver ? Number(angle === 0) - passed : passed);
  });
  const inBand = { lowPass: 0, bandStop: 0, highPass: 0.5, bandPass: (low + high) / 2 }[spec.kind];
  const gain = sumOver(count, (i) => taps[i]! * Math.cos(2 * Math.PI * inBand * (i - middle)));
  return taps.map((tap) => tap / gain);
}

export const fir = defineOperation({
  name: 'fir',
  family: 'process',
  label: 'FIR filter',
  summary: 'A windowed-sinc filter, which delays every frequency alike. Also gives its taps.',
  inputs: ['signal'],
  params: z.strictObject({
    ...band.shape,
    taps: odd('Taps', 101, MOST_TAPS),
    window: choice('Window', ['hamming', 'hann', 'blackmanHarris', 'rectangular']),
    zeroPhase,
  }),
  run([signal], params) {
    const even = evenOf(signal, 2);
    checkWindow(even.timed, params.taps);
    const { spec, notes } = bandOf(params, even.rate, signal);
    const taps = design(spec, even.rate, params.taps, params.window);
    const gainAtRest = sumOver(taps.length, (i) => taps[i]!);
    const ahead = params.zeroPhase ? (taps.length - 1) / 2 : 0;
    const result = mapStretches(signal, even, 1, (values) => {
      const rest = values[0]!;
      return shifted(
        slide(taps, heldAtEnds(shifted(values, -rest), taps.length - 1 - ahead, ahead)),
        rest * gainAtRest,
      );
    });
    const edge = ('highHz' in spec ? Math.min(spec.lowHz, spec.highHz - spec.lowHz) : spec.cutoffHz) / even.rate;
    const needed = 2 * Math.ceil(1 / edge) + 1;
    if (params.taps < needed)
      notes.push(`${params.taps} taps are too few to make this band. Use ${needed} or more, or a Butterworth filter.`);
    return {
      outputs: { result: withY(signal, result.y), taps: tableOf(column({ name: 'Tap', unit: '' }, taps)) },
      notes: [...result.notes, ...notes],
    };
  },
});
