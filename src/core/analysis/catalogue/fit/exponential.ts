import * as z from 'zod';
import type { Model } from '../../numerics/curveFit';
import { bestFit, ladder } from '../../numerics/curveFit';
import { defineOperation } from '../operation';
import { term } from './fitted';
import { curveOutcome, offsetOf, scaledOf } from './scaled';

const MODEL: Model = {
  linear: 2,
  curve(params) {
    const [offset, amplitude, rate] = params as [number, number, number];
    return (x, slopes) => {
      const decay = Math.exp(-rate * x);
      slopes[0] = 1;
      slopes[1] = decay;
      slopes[2] = -amplitude * x * decay;
      return offset + amplitude * decay;
    };
  },
};

export const fitExponential = defineOperation({
  name: 'fitExponential',
  family: 'fit',
  label: 'Exponential fit',
  summary:
    'Fit offset + amplitude·exp(−(x − x0)/timeConstant), with x0 the first sample. Growth has a negative time constant.',
  inputs: ['signal'],
  params: z.strictObject({}),
  run([signal], _, report) {
    const scaled = scaledOf(signal, 4);
    const { origin, span, deviation } = scaled;
    const rates = [...ladder(0.05, 1000, 2), ...ladder(0.05, 200, 2).map((rate) => -rate)].map((rate) => [rate]);
    const quick = ladder(1000, scaled.x.length, 5).map((rate) => [rate]);
    const solution = bestFit(MODEL, scaled, rates, quick, { report });
    const isStraight = Math.abs(solution.params[2]!) < 0.01;
    return curveOutcome(
      scaled,
      MODEL,
      solution,
      [
        { name: 'timeConstant', unit: signal.xAxis.unit, of: (params) => span / params[2]! },
        { name: 'amplitude', unit: signal.yAxis.unit, of: (params) => params[1]! * deviation },
        offsetOf(scaled),
      ],
      {
        notes: isStraight ? ['The data is nearly a straight line, which fitPolynomial suits better.'] : [],
        expressionOf: ({ offset, amplitude, timeConstant }) =>
          `${term(offset!)} + ${term(amplitude!)} * exp((${term(origin)} - {x}) / ${term(timeConstant!)})`,
      },
    );
  },
});
