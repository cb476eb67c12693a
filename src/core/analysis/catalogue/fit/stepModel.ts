import type { Model, Points, Solution, Watch } from '../../numerics/curveFit';
import { bestFit, ladder } from '../../numerics/curveFit';
import type { Report } from '../operation';

export type Order = 'first' | 'second';

export interface StepFit {
  order: Order;
  model: Model;
  /** The initial value, the height, the logarithm of the speed, any damping, then the start unless it was given. */
  solution: Solution;
  startOf: (params: number[]) => number;
  /** It was taken to be the first sample, because the data begins on the slope. */
  isStartAssumed: boolean;
}

/** The unit step response of 1 / (s² + 2·damping·s + 1), then its slopes in time and in damping. */
function secondOrder(time: number, damping: number, out: Float64Array): void {
  const gap = 1 - damping * damping;
  const rate = Math.sqrt(Math.abs(gap));
  const decay = Math.exp(-damping * time);
  // decay·cos(rate·t) and decay·sin(rate·t)/rate, which turn hyperbolic past critical damping.
  let even = decay;
  let odd = decay * time;
  if (gap > 0) {
    even *= Math.cos(rate * time);
    odd = (decay * Math.sin(rate * time)) / rate;
  } else if (gap < 0) {
    const slow = Math.exp((rate - damping) * time);
    const lost = -Math.expm1(-2 * rate * time);
    even = slow * (1 - lost / 2);
    odd = (slow * lost) / (2 * rate);
  }
  out[0] = 1 - even - damping * odd;
  out[1] = odd;
  out[2] = rate * time < 1e-4 ? (-decay * time ** 3) / 3 : (time * even - odd) / gap;
}

function modelOf(order: Order, given?: number): Model {
  return {
    linear: 2,
    curve(params) {
      const [initial, height, logSpeed, damping] = params as [number, number, number, number];
      const [speed, start, shape] = [Math.exp(logSpeed), given ?? params.at(-1)!, new Float64Array(3)];
      return (x, slopes) => {
        const time = (x - start) * speed;
        if (time <= 0) shape[0] = shape[1] = shape[2] = 0;
        else if (order === 'second') secondOrder(time, damping, shape);
        else shape[0] = 1 - (shape[1] = Math.exp(-time));
        slopes[0] = 1;
        slopes[1] = shape[0]!;
        slopes[2] = height * shape[1]! * time;
        if (order === 'second') slopes[3] = height * shape[2]!;
        if (given === undefined) slopes[params.length - 1] = -height * shape[1]! * speed;
        return initial + height * shape[0]!;
      };
    },
  };
}

/** Where two levels fit best. Noise hardly moves it. The values have a mean of 0. */
function middleOf({ x, y }: Points): number {
  let [sum, best, at] = [0, 0, 0];
  for (let i = 0; i < y.length - 1; i++) {
    sum += y[i]!;
    const apart = (sum * sum) / ((i + 1) * (y.length - i - 1));
    if (apart > best) {
      best = apart;
      at = i;
    }
  }
  return (x[at]! + x[at + 1]!) / 2;
}

function fitOrder(points: Points, order: Order, given: number | undefined, watch: Watch): StepFit {
  const model = modelOf(order, given);
  const middle = middleOf(points);
  const guesses = (speeds: number[], dampings: number[], mayStartAtOnce: boolean): number[][] =>
    speeds.flatMap((speed) =>
      (order === 'second' ? dampings.map((damping) => [damping]) : [[]]).flatMap((damping) => {
        const halfway = damping[0] === undefined ? Math.LN2 : 1 + 0.7 * damping[0];
        const starts = given === undefined ? [[middle - halfway / speed], ...(mayStartAtOnce ? [[0]] : [])] : [[]];
        return starts.map((start) => [Math.log(speed), ...damping, ...start]);
      }),
    );
  const rough = guesses(ladder(1, 1000, 1.5), [0.05, 0.3, 0.8, 2], true);
  const solution = bestFit(model, points, rough, guesses(ladder(1000, points.x.length, 3), [0.5], false), watch);
  const startOf = (params: number[]): number => given ?? params.at(-1)!;
  // From the middle of a first-order rise, any earlier start fits as well as another.
  if (order === 'first' && given === undefined && startOf(solution.params) < points.x[1]! / 2)
    return { ...fitOrder(points, order, 0, {}), isStartAssumed: true };
  return { order, model, solution, startOf, isStartAssumed: false };
}

/** For scaled points. The second order is chosen only if it fits better by more than chance would give. */
export function solveStep(points: Points, order: Order | 'auto', start?: number, report?: Report): StepFit {
  if (order !== 'auto') return fitOrder(points, order, start, { report });
  const first = fitOrder(points, 'first', start, { report: (done) => report?.(done / 2) });
  const count = points.x.length;
  const rounding = 1e-18 * count;
  const toBeat = (first.solution.misfit + rounding) * Math.exp(-(2 * Math.log(count) + 4) / count) - rounding;
  // On a first-order response it would raise its damping for ever, so it needs a reason to stop.
  const second = fitOrder(points, 'second', start, { report: (done) => report?.(0.5 + done / 2), toBeat });
  return second.solution.misfit < toBeat ? second : first;
}
