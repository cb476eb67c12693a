import * as z from 'zod';
import { choice, optional } from '../fields';
import { defineOperation } from '../operation';
import { per } from '../results';
import type { Derived } from './scaled';
import { curveOutcome, offsetOf, scaledOf } from './scaled';
import { solveStep } from './stepModel';

export const fitStep = defineOperation({
  name: 'fitStep',
  family: 'fit',
  label: 'Step response fit',
  summary: 'Fit a first-order lag (time constant) or a second-order one (damping, natural frequency) to one step.',
  inputs: ['signal'],
  params: z.strictObject({
    order: choice('Order', ['auto', 'first', 'second']),
    start: optional('Response starts at', 'In units of x. By default it is fitted, and then includes any dead time.'),
  }),
  run([signal], given, report) {
    const scaled = scaledOf(signal, 6);
    const { origin, span, deviation, mean } = scaled;
    const start = given.start === undefined ? undefined : (given.start - origin) / span;
    if (start !== undefined && start >= 1)
      throw new Error(`The start must come before the last sample, at ${origin + span}.`);
    const { order, model, solution, startOf, isStartAssumed } = solveStep(scaled, given.order, start, report);
    const { xAxis, yAxis } = signal;
    const speedOf = (params: number[]): number => Math.exp(params[2]!) / span;
    const dynamics: Derived[] =
      order === 'first'
        ? [{ name: 'timeConstant', unit: xAxis.unit, of: (params) => 1 / speedOf(params) }]
        : [
            { name: 'damping', unit: '', of: (params) => params[3]! },
            { name: 'naturalFrequency', unit: per('rad', xAxis.unit), of: speedOf },
          ];
    const assumed = isStartAssumed
      ? ['The range begins on the slope, so its first sample was taken as the start.']
      : [];
    return curveOutcome(
      scaled,
      model,
      solution,
      [
        ...dynamics,
        { name: 'start', unit: xAxis.unit, of: (params) => startOf(params) * span, plus: origin, isPlace: true },
        offsetOf(scaled, 'initial'),
        { name: 'final', unit: yAxis.unit, of: ([initial, height]) => (initial! + height!) * deviation, plus: mean },
      ],
      { notes: [`Fitted a ${order}-order response.`, ...assumed] },
    );
  },
});
