// Curves are fitted where x runs from 0 to 1 and y has a mean of 0 and a deviation of 1, whatever the units.
import type { Outcome, Quantity, Signal } from '../../data';
import type { Model, Points, Solution } from '../../numerics/curveFit';
import { centred, deviationOf, momentsOf } from '../../numerics/moments';
import { spreadOut } from '../known';
import { quantity } from '../results';
import { retimed } from '../timing';
import { fitOutcome } from './fitted';

export interface Scaled extends Points {
  original: Signal;
  /** With the times that were fitted. */
  signal: Signal;
  origin: number;
  span: number;
  mean: number;
  deviation: number;
  notes: string[];
}

export function scaledOf(original: Signal, least: number): Scaled {
  const { signal, notes } = retimed(original);
  const known = spreadOut(signal, least);
  const moments = momentsOf(known.y);
  const deviation = deviationOf(moments);
  if (deviation === 0) throw new Error('The signal is constant, so it has no shape to measure.');
  const [origin, span] = [known.x[0]!, known.x.at(-1)! - known.x[0]!];
  const [x, y] = [known.x.map((at) => (at - origin) / span), centred(known.y).map((value) => value / deviation)];
  return { x, y, original, signal, origin, span, mean: moments.mean, deviation, notes: [...notes, ...known.notes] };
}

/** Something worked out from the parameters. `plus` is added last, so that a large offset does not drown its slopes. */
export interface Derived {
  name: string;
  label?: string;
  unit: string;
  of: (params: number[]) => number;
  plus?: number;
  isPlace?: boolean;
}

/** Its uncertainty follows from the scatter of the residuals, which are taken to be independent. */
export function derive(
  { x }: Points,
  { params, misfit, squares }: Solution,
  { name, label, unit, of, plus = 0, isPlace }: Derived,
): Quantity {
  const slopes = params.map((value, i) => {
    const nudge = 1e-6 * (Math.abs(value) + 1e-3);
    return (of(params.with(i, value + nudge)) - of(params.with(i, value - nudge))) / (2 * nudge);
  });
  const uncertainty = squares.spreadOf(slopes) * Math.sqrt(misfit / (x.length - params.length));
  const value = of(params) + plus;
  return quantity(name, value, unit, { uncertainty, at: isPlace ? value : undefined, ...(label && { label }) });
}

/** `expressionOf` is given each derived value by name. */
export function curveOutcome(
  scaled: Scaled,
  model: Model,
  solution: Solution,
  derived: Derived[],
  about: { notes: string[]; expressionOf?: (values: Record<string, number>) => string },
): Outcome {
  const { origin, span, mean, deviation } = scaled;
  const quantities = derived.map((each) => derive(scaled, solution, each));
  const isSure = solution.isSettled && quantities.every(({ uncertainty }) => uncertainty !== undefined);
  const doubt = isSure
    ? []
    : ['The data does not pin this curve down, so do not trust its parameters. Try another range or fit.'];
  const [curve, slopes] = [model.curve(solution.params), new Float64Array(solution.params.length)];
  const expression =
    isSure && about.expressionOf?.(Object.fromEntries(quantities.map(({ name, value }) => [name, value!])));
  const outcome = fitOutcome(scaled.signal, {
    quantities,
    notes: [...scaled.notes, ...about.notes, ...doubt],
    base: mean,
    // Gaps at the ends lie beyond what was fitted.
    riseAt: (x) => (x < origin || x - origin > span ? NaN : deviation * curve((x - origin) / span, slopes)),
    ...(expression && { calibration: { expression } }),
  });
  const outputs = Object.entries(outcome.outputs).map(([name, output]) => [name, { ...output, x: scaled.original.x }]);
  return { ...outcome, outputs: Object.fromEntries(outputs) };
}

export const offsetOf = ({ signal, deviation, mean }: Scaled, name = 'offset'): Derived => ({
  name,
  unit: signal.yAxis.unit,
  of: ([offset]) => offset! * deviation,
  plus: mean,
});
