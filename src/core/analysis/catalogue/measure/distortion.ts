import * as z from 'zod';
import { ranked, refine } from '../../numerics/curveFit';
import { optional, whole } from '../fields';
import { scaledOf } from '../fit/scaled';
import { nearHz, solveSine, tonesModel } from '../fit/sine';
import { defineOperation } from '../operation';
import { column, frequencyUnit, quantity, tableOf } from '../results';
import { timedOf } from '../timing';

const LEAST_CYCLES = 1.5;
/** Of the tone's power: the rounding of the numbers themselves. */
const LEAST_POWER = 1e-32;

/** Harmonics above half the rate fold back. One that lands on another tone, on 0 or on half the rate cannot be told apart. */
function separable(cycles: number, samples: number, highest: number): { multiple: number; folded: number }[] {
  const tones = [{ multiple: 1, folded: cycles }];
  for (let multiple = 2; multiple <= highest; multiple++) {
    const folded = Math.abs(multiple * cycles - samples * Math.round((multiple * cycles) / samples));
    const taken = [0, samples / 2, ...tones.map((tone) => tone.folded)];
    if (taken.every((other) => Math.abs(folded - other) > 0.5)) tones.push({ multiple, folded });
  }
  return tones;
}

export const distortion = defineOperation({
  name: 'distortion',
  family: 'measure',
  label: 'Noise and distortion',
  summary: 'SNR, THD, SINAD and effective bits (ENOB) of a sine, by fitting it and its harmonics.',
  inputs: ['signal'],
  params: z.strictObject({
    harmonics: whole('Highest harmonic', 6, [2, 15]),
    fullScale: optional(
      'Full scale',
      "The converter's whole range, for ENOB. By default, the sine's own.",
      z.number().positive(),
    ),
    nearHz,
  }),
  run([signal], params, report) {
    const scaled = scaledOf(signal, 2 * params.harmonics + 4);
    const { span, deviation, notes, x } = scaled;
    const cycles = solveSine(scaled, (done) => report(done / 2), params.nearHz).params[3]!;
    if (cycles < LEAST_CYCLES) throw new Error('It needs a sine of two cycles or more. Choose a longer range.');
    const tones = separable(cycles, span / timedOf(signal, 2).step, params.harmonics);
    const model = tonesModel(tones.map(({ multiple }) => multiple));
    const solution = refine(model, scaled, ranked(model, scaled, [[cycles]])[0]!, {
      report: (done) => report(0.5 + done / 2),
    });
    const powers = tones.map((_, k) => (solution.params[2 * k + 1]! ** 2 + solution.params[2 * k + 2]! ** 2) / 2);
    const tone = powers[0]!;
    const harmonics = powers.slice(1).reduce((sum, power) => sum + power, 0);
    const noise = solution.misfit / (x.length - solution.params.length);
    const below = (power: number): number => 10 * Math.log10(Math.max(LEAST_POWER, power / tone));
    const amplitudeOf = (power: number): number => Math.sqrt(2 * power) * deviation;
    const fullScale = params.fullScale ?? 2 * amplitudeOf(tone);
    const error = Math.sqrt(Math.max(LEAST_POWER * tone, noise + harmonics)) * deviation;
    const frequency = solution.params.at(-1)! / span;
    const unseen = { reason: 'Every harmonic folds onto another tone. Change the frequency a little.' };
    const thd = tones.length > 1 ? harmonics : NaN;
    if (tones.length < params.harmonics)
      notes.push('Harmonics that fold onto another tone, onto 0 or onto half the rate were left out.');
    if (noise > tone) notes.push('The noise is stronger than the tone, so there may be no sine here.');
    if (!params.fullScale) notes.push('ENOB takes the sine to fill the whole range. Give fullScale if it does not.');
    const { unit } = signal.yAxis;
    return {
      quantities: [
        quantity('snr', -below(noise), 'dB', { label: 'SNR' }),
        quantity('thd', 100 * Math.sqrt(thd / tone), '%', { label: 'THD', ...unseen }),
        quantity('thdDb', below(thd), 'dB', { label: 'THD in dB', ...unseen }),
        quantity('sinad', -below(noise + harmonics), 'dB', { label: 'SINAD' }),
        quantity('enob', Math.log2(fullScale / (error * Math.sqrt(12))), 'bits', { label: 'ENOB' }),
        quantity('frequency', frequency, frequencyUnit(signal)),
        quantity('amplitude', amplitudeOf(tone), unit),
        quantity('noise', Math.sqrt(noise) * deviation, unit, { label: 'Noise RMS' }),
      ],
      outputs: {
        harmonics: tableOf(
          column(
            { name: 'Harmonic', unit: '' },
            Float64Array.from(tones, ({ multiple }) => multiple),
          ),
          column(
            { name: 'Frequency', unit: frequencyUnit(signal) },
            Float64Array.from(tones, ({ multiple }) => multiple * frequency),
          ),
          column({ name: 'Amplitude', unit }, Float64Array.from(powers, amplitudeOf)),
          column({ name: 'Level', unit: 'dBc' }, Float64Array.from(powers, below)),
        ),
      },
      notes,
    };
  },
});
