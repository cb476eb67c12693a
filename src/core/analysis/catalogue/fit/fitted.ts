import type { FittedCalibration, Outcome, Quantity, Signal } from '../../data';
import { tabulate } from '../../numerics/arrays';
import { momentsOf } from '../../numerics/moments';
import { quantity, withY } from '../results';

const POOR_FIT = 0.5;

interface Fitted {
  quantities: Quantity[];
  notes: string[];
  /** The curve is `base` plus `riseAt`, which are kept apart so that residuals keep their digits. */
  base: number;
  riseAt: (x: number) => number;
  calibration?: Omit<FittedCalibration, 'unit'>;
}

/** A number as an expression takes it. */
export const term = (value: number): string => (value < 0 ? `(${value})` : `${value}`);

/** What every fit gives: its parameters, how good it is, the curve and the residuals. */
export function fitOutcome(signal: Signal, { quantities, notes, base, riseAt, calibration }: Fitted): Outcome {
  const { x, y, yAxis } = signal;
  const rises = tabulate(x.length, (i) => riseAt(x[i]!));
  const residuals = tabulate(x.length, (i) => y[i]! - base - rises[i]!);
  const { count, mean, scatter } = momentsOf(residuals);
  const misfit = scatter + count * mean * mean;
  const rSquared = 1 - misfit / momentsOf(y).scatter;
  const { look: _look, ...asLine } = signal;
  return {
    quantities: [
      ...quantities,
      quantity('rSquared', rSquared, '', { label: 'R²', reason: 'The signal is constant.' }),
      quantity('residualRms', Math.sqrt(misfit / count), yAxis.unit, { label: 'Residual RMS' }),
    ],
    outputs: {
      fit: withY(
        asLine,
        tabulate(x.length, (i) => base + rises[i]!),
        { name: `Fit of ${yAxis.name}` },
      ),
      residuals: withY({ ...asLine, look: 'points' }, residuals, { name: 'Residual' }),
    },
    notes:
      rSquared < POOR_FIT
        ? [...notes, 'The curve explains less than half of the variance. Look at the residuals.']
        : notes,
    ...(calibration && { calibration: { ...calibration, unit: yAxis.unit } }),
  };
}
