import * as z from 'zod';
import { Polynomial } from '../../numerics/polynomial';
import { whole } from '../fields';
import { spreadOut } from '../known';
import { defineOperation } from '../operation';
import { per, quantity } from '../results';
import { fitOutcome, term } from './fitted';

export const fitPolynomial = defineOperation({
  name: 'fitPolynomial',
  family: 'fit',
  label: 'Polynomial fit',
  summary: 'Fit c0 + c1·x + c2·x² and so on. Degree 1 is a line.',
  inputs: ['signal'],
  params: z.strictObject({ degree: whole('Degree', 1, [0, 10]) }),
  run([signal], { degree }) {
    const { x, y, notes } = spreadOut(signal, degree + 1);
    const curve = new Polynomial(x, y, degree);
    const noise = Math.sqrt(curve.squares.misfit / (x.length - degree - 1));
    const terms = curve.weights.map((_, power) => curve.coefficient(power));
    const quantities = terms.map(({ value, spread }, power) => {
      const unit =
        power === 0
          ? signal.yAxis.unit
          : per(signal.yAxis.unit, signal.xAxis.unit && `${signal.xAxis.unit}${power > 1 ? `^${power}` : ''}`);
      const label = ['Offset c0', 'Slope c1'][power] ?? `c${power}`;
      return quantity(`c${power}`, value, unit, { label, uncertainty: spread * noise });
    });
    // Plain powers of x would cancel each other's digits far from 0.
    const place = `({x} - ${term(curve.centre)}) / ${curve.reach}`;
    const expression = curve.weights
      .map((weight, power) => (power === 0 ? term(curve.base + weight) : `${term(weight)} * (${place})^${power}`))
      .join(' + ');
    const line = degree === 1 && terms[1]!.value !== 0 && { line: { scale: terms[1]!.value, offset: terms[0]!.value } };
    return fitOutcome(signal, {
      quantities,
      notes,
      base: curve.base,
      riseAt: (at) => curve.riseAt(at),
      ...(degree > 0 && { calibration: { expression, ...line } }),
    });
  },
});
