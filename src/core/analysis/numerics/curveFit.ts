// Nonlinear least squares, by Levenberg and Marquardt's method.
import { sumOver, tabulate } from './arrays';
import { LeastSquares } from './leastSquares';

export interface Points {
  x: Float64Array;
  y: Float64Array;
}

export interface Model {
  /** The first this many parameters only weigh terms, so they need no guess. */
  linear: number;
  /** The curve for some parameters. It also writes its slope with respect to each. */
  curve(params: number[]): (x: number, slopes: Float64Array) => number;
}

export interface Solution {
  params: number[];
  /** The sum of squared residuals. */
  misfit: number;
  /** The problem, made linear at these parameters. */
  squares: LeastSquares;
  isSettled: boolean;
}

const SKETCH_POINTS = 600;
const STARTS_TRIED = 3;
const MOST_ROUNDS = 300;
/** A bound on rounds × points, so that a fit that wanders ends soon. */
const MOST_WORK = 2e7;
const ROUNDS_TO_CATCH_UP = 3;

export interface Watch {
  report?: ((done: number) => void) | undefined;
  /** The misfit of a rival. The fit gives up once even a straight run from where it stands would not get below that. */
  toBeat?: number | undefined;
}

function assess(model: Model, { x, y }: Points, params: number[], size = params.length): Solution {
  const squares = new LeastSquares(size);
  const curve = model.curve(params);
  const row = new Float64Array(params.length + 1);
  let misfit = 0;
  for (let i = 0; i < x.length; i++) {
    const residual = y[i]! - curve(x[i]!, row);
    misfit += residual * residual;
    row[size] = residual;
    squares.add(row);
  }
  return { params, misfit: Number.isFinite(squares.misfit) ? misfit : Infinity, squares, isSettled: false };
}

/** Completes each guess at the nonlinear parameters with the best linear ones. The best come first. */
export function ranked(model: Model, points: Points, guesses: number[][]): number[][] {
  const zeros = Array.from({ length: model.linear }, () => 0);
  return guesses
    .map((guess) => {
      const { squares } = assess(model, points, [...zeros, ...guess], model.linear);
      return { params: [...squares.solve(1e-12), ...guess], misfit: squares.misfit };
    })
    .filter(({ params, misfit }) => [...params, misfit].every(Number.isFinite))
    .toSorted((a, b) => a.misfit - b.misfit)
    .map(({ params }) => params);
}

export function refine(
  model: Model,
  points: Points,
  start: number[],
  { report, toBeat = Infinity }: Watch = {},
): Solution {
  const count = points.x.length;
  const rounds = Math.min(MOST_ROUNDS, Math.max(12, MOST_WORK / count));
  let best = assess(model, points, start);
  let damping = 1e-4;
  for (let round = 0; round < rounds; round++) {
    report?.(1 - 0.8 ** (round + 1));
    const negligible = 1e-12 * best.misfit + 1e-28 * count;
    if (best.misfit - best.squares.misfit <= negligible || damping > 1e8) return { ...best, isSettled: true };
    if (round >= ROUNDS_TO_CATCH_UP && best.squares.misfit > toBeat) break;
    const moves = best.squares.solve(damping);
    const trial = assess(
      model,
      points,
      best.params.map((value, i) => value + moves[i]!),
    );
    if (Math.abs(trial.misfit - best.misfit) <= negligible) return { ...best, isSettled: true };
    const isBetter = trial.misfit < best.misfit;
    damping = isBetter ? Math.max(1e-16, damping / 10) : damping * 10;
    if (isBetter) best = trial;
  }
  return best;
}

/** A few hundred means of neighbours, on which many guesses can be tried. */
export function sketchOf(points: Points): Points {
  const count = points.x.length;
  if (count <= SKETCH_POINTS) return points;
  const edge = (block: number): number => Math.round((block * count) / SKETCH_POINTS);
  const means = (values: Float64Array): Float64Array =>
    tabulate(SKETCH_POINTS, (block) => {
      const [start, length] = [edge(block), edge(block + 1) - edge(block)];
      return sumOver(length, (i) => values[start + i]!) / length;
    });
  return { x: means(points.x), y: means(points.y) };
}

/** `rough` guesses are tried on a sketch. `sharp` ones are for features too fine to show in it. */
export function bestFit(model: Model, points: Points, rough: number[][], sharp: number[][], watch: Watch): Solution {
  const sketch = sketchOf(points);
  const sketched = ranked(model, sketch, rough)
    .slice(0, STARTS_TRIED)
    .map((start) => refine(model, sketch, start))
    .toSorted((a, b) => a.misfit - b.misfit)
    .slice(0, 1)
    .map(({ params }) => params.slice(model.linear));
  const [start] = ranked(model, points, [...sketched, ...sharp]);
  if (!start) throw new Error('No curve of this kind comes near the data. Try another fit.');
  return refine(model, points, start, watch);
}

/** From `least` to `most`, each `ratio` times the one before. */
export const ladder = (least: number, most: number, ratio: number): number[] =>
  Array.from({ length: Math.floor(Math.log(most / least) / Math.log(ratio)) + 1 }, (_, i) => least * ratio ** i);
