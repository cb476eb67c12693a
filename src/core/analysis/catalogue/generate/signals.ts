import * as z from 'zod';
import { LIMITS } from '../../../limits';
import { grouped } from '../../../text';
import { signalOf } from '../../data';
import { tabulate } from '../../numerics/arrays';
import { choice, number, optional, positive, unit } from '../fields';
import type { Operation } from '../operation';
import { defineOperation } from '../operation';
import { amount } from '../results';
import { addedNoise, noiseFields, normalNoise, uniformNoise } from './noise';

const common = z.strictObject({
  amplitude: number('Amplitude', 1),
  offset: number('Offset', 0),
  durationS: positive('Duration (s)', 1),
  rateHz: positive('Sample rate (Hz)', 1000),
  ...noiseFields,
  unit: unit.default('').meta({ title: 'Unit' }),
});
type Common = z.output<typeof common>;

/** `shapeOf` gives the wave with an amplitude of 1, as a function of time. */
function generator<Shape extends z.ZodRawShape>(
  about: Pick<Operation, 'name' | 'label' | 'summary'>,
  shape: Shape,
  shapeOf: (params: z.output<z.ZodObject<Shape>> & Common) => (timeS: number) => number,
): Operation {
  return defineOperation({
    ...about,
    family: 'generate',
    inputs: [],
    params: z.strictObject({ ...shape, ...common.shape }),
    run(_, given) {
      const params = given as z.output<z.ZodObject<Shape>> &
        Common & { frequencyHz?: number; toHz?: number; fromHz?: number };
      const { amplitude, offset, durationS, rateHz, frequencyHz = 0, fromHz = 0, toHz = 0 } = params;
      const count = Math.round(durationS * rateHz);
      if (count < 1 || count > LIMITS.samplesPerRead)
        throw new Error(
          `Duration × rate must give from 1 to ${grouped(LIMITS.samplesPerRead)} samples, not ${grouped(count)}.`,
        );
      const [waveAt, noiseAt] = [shapeOf(params), addedNoise(params)];
      const x = tabulate(count, (i) => i / rateHz);
      const y = tabulate(count, (i) => offset + amplitude * waveAt(x[i]!) + noiseAt());
      const isAliased = Math.max(frequencyHz, fromHz, toHz) > rateHz / 2;
      return {
        outputs: { result: signalOf(x, y, { name: about.label, unit: params.unit }) },
        notes: isAliased ? [`Frequencies above ${amount(rateHz / 2, 'Hz')}, half the rate, appear as lower ones.`] : [],
      };
    },
  });
}

const frequencyHz = positive('Frequency (Hz)', 10);

export const SIGNAL_GENERATORS = [
  generator(
    { name: 'sine', label: 'Sine', summary: 'Make a sine wave.' },
    { frequencyHz, phaseDeg: number('Phase (°)', 0) },
    (params) => (timeS) => Math.sin(2 * Math.PI * (params.frequencyHz * timeS + params.phaseDeg / 360)),
  ),
  generator(
    { name: 'square', label: 'Square', summary: 'Make a square wave between offset ± amplitude, starting high.' },
    { frequencyHz, dutyPercent: z.number().min(0).max(100).default(50).meta({ title: 'Duty cycle (%)' }) },
    // The nudge keeps a sample that falls on an edge from landing on either side by rounding.
    (params) => (timeS) => ((params.frequencyHz * timeS + 1e-9) % 1 < params.dutyPercent / 100 ? 1 : -1),
  ),
  generator(
    { name: 'chirp', label: 'Chirp', summary: 'Make a cosine whose frequency sweeps.' },
    {
      fromHz: positive('From (Hz)', 1),
      toHz: positive('To (Hz)', 100),
      sweep: choice('Sweep', ['linear', 'logarithmic']),
    },
    ({ fromHz, toHz, sweep, durationS }) => {
      const growth = sweep === 'logarithmic' ? Math.log(toHz / fromHz) / durationS : 0;
      const cycles = (timeS: number): number =>
        growth
          ? (fromHz * Math.expm1(growth * timeS)) / growth
          : timeS * (fromHz + ((toHz - fromHz) * timeS) / durationS / 2);
      return (timeS) => Math.cos(2 * Math.PI * cycles(timeS));
    },
  ),
  generator(
    { name: 'gaussian', label: 'Gaussian', summary: 'Make a bell-shaped pulse.' },
    {
      centerS: optional('Centre (s)', 'By default, the middle.'),
      sigmaS: optional('Sigma (s)', 'By default, a tenth of the duration.', z.number().positive()),
    },
    ({ durationS, centerS = durationS / 2, sigmaS = durationS / 10 }) =>
      (timeS) =>
        Math.exp(-(((timeS - centerS) / sigmaS) ** 2) / 2),
  ),
  generator(
    { name: 'ramp', label: 'Ramp', summary: 'Make a line that rises by the amplitude over the duration.' },
    {},
    ({ durationS }) =>
      (timeS) =>
        timeS / durationS,
  ),
  generator(
    { name: 'step', label: 'Step', summary: 'Make a step from the offset, as high as the amplitude.' },
    { atS: optional('At (s)', 'By default, after a tenth of the duration.') },
    ({ durationS, atS = durationS / 10 }) =>
      (timeS) =>
        Number(timeS >= atS),
  ),
  generator(
    {
      name: 'noise',
      label: 'Noise',
      summary: 'Make white noise. The amplitude is its deviation if normal, or its peak if uniform.',
    },
    { distribution: choice('Distribution', ['normal', 'uniform']) },
    (params) => {
      const uniform = uniformNoise(params.seed);
      return params.distribution === 'normal' ? normalNoise(params.seed) : () => 2 * uniform() - 1;
    },
  ),
];
