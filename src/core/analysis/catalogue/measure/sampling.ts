import * as z from 'zod';
import { countGaps, indexOfMax, kept, picked, stepsOf, sumOver, tabulate } from '../../numerics/arrays';
import { deviationOf, momentsOf } from '../../numerics/moments';
import { medianOf } from '../../numerics/quantiles';
import { optional } from '../fields';
import { defineOperation } from '../operation';
import { amount, column, frequencyUnit, quantity, tableOf } from '../results';
import { roundingOf } from '../timing';

/** In usual steps. It is halfway to where one sample is lost. */
const GAP = 1.5;

export const samplingQuality = defineOperation({
  name: 'samplingQuality',
  family: 'measure',
  label: 'Sampling quality',
  summary: 'Whether the timing can be trusted: rate, jitter, gaps, repeated times and missing values.',
  inputs: ['signal'],
  params: z.strictObject({
    gap: optional('A gap is over', 'In units of x. By default, 1.5 times the median step.', z.number().positive()),
  }),
  run([signal], params) {
    const { x, y, xAxis, basis } = signal;
    const steps = stepsOf(x);
    const moving = kept(steps, (step) => step > 0);
    const step = medianOf(moving);
    const { gap = GAP * step } = params;
    // A step of just that length must not turn on how its two times were rounded.
    const slack = roundingOf(x);
    const gaps = kept(
      tabulate(steps.length, (i) => i),
      (i) => steps[i]! > gap + slack,
    );
    const longest = indexOfMax(steps);
    const hasTimes = basis !== 'samples';
    const reason = hasTimes
      ? 'It takes two samples at different times.'
      : 'The samples have no times. Give the source a clock or a sample rate.';
    const timed = (name: string, value: number, unit: string, details = {}): ReturnType<typeof quantity> =>
      quantity(name, hasTimes ? value : NaN, unit, { reason, ...details });
    const [repeats, duration] = [steps.length - moving.length, x.at(-1)! - x[0]!];
    const jitter = deviationOf(momentsOf(kept(moving, (each) => each <= gap + slack)));
    const isEven = gaps.length + repeats === 0 && jitter < step / 100;
    const verdict = isEven
      ? `The sampling is even, with a step of ${amount(step, xAxis.unit)}.`
      : 'The sampling is uneven, so filters and spectra even it out first.';
    return {
      quantities: [
        quantity('count', x.length, '', { label: 'Samples' }),
        timed('duration', duration, xAxis.unit),
        timed('medianRate', 1 / step, frequencyUnit(signal)),
        timed('meanRate', steps.length / duration, frequencyUnit(signal)),
        timed('medianStep', step, xAxis.unit),
        timed('jitter', jitter, xAxis.unit),
        timed('repeats', repeats, '', { label: 'Repeated times', at: x[steps.indexOf(0)] }),
        timed('gaps', gaps.length, '', { at: x[gaps[0]!], until: x[gaps[0]! + 1] }),
        timed('longestStep', steps[longest] ?? NaN, xAxis.unit, { at: x[longest], until: x[longest + 1] }),
        timed(
          'lost',
          sumOver(gaps.length, (i) => Math.max(0, Math.round(steps[gaps[i]!]! / step) - 1)),
          '',
          { label: 'Samples that the gaps would hold' },
        ),
        quantity('missing', countGaps(y), '', { label: 'Missing values' }),
      ],
      outputs: {
        gaps: tableOf(
          column(xAxis, picked(x, gaps)),
          column({ name: 'Length', unit: xAxis.unit }, picked(steps, gaps)),
        ),
      },
      notes: hasTimes && step ? [verdict, `A gap is a step over ${amount(gap, xAxis.unit)}.`] : [],
    };
  },
});
