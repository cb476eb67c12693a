import { Evaluator } from '../computed/evaluator';
import { namesIn, parseExpression } from '../computed/expression';
import { Join } from '../computed/join';
import type { AlarmOf } from '../project/alarm';
import { PAGE_NUMBERS } from '../series/spill';
import type { Detector, Wiring } from './detector';

/** How long one source's samples wait for another's of the same moment. */
const PATIENCE_MS = 200;

/** Abnormal wherever the expression is not 0. Its rows are those of a computed channel, but none is kept. */
export function expressionDetector(
  { expression }: AlarmOf<'expression'>,
  { followers, latch }: Wiring,
  variables: Record<string, number>,
): Detector {
  const steps = parseExpression(expression);
  const missing = namesIn(steps, 'variable').find((name) => !Object.hasOwn(variables, name));
  const evaluator = new Evaluator(steps, variables, 0);
  const results = new Float64Array(PAGE_NUMBERS);
  let join: Join | undefined;
  let basis: unknown[] = [];

  return {
    problem: missing && `There is no variable ${missing}. Add it, or change the expression.`,
    read() {
      const inputs = followers.flatMap(({ input }) => input ?? []);
      if (missing || inputs.length < followers.length) {
        join = undefined;
        const isComing = followers.every(({ input, isBehind }) => input ?? isBehind);
        // Rows that lack a part cannot be judged later either.
        if (missing || !isComing) for (const each of followers) if (each.input) each.advance(each.input.series.count);
        return;
      }
      const present = inputs.flatMap(({ series, calibration }) => [series, calibration!.scale, calibration!.offset]);
      if (present.some((part, i) => part !== basis[i])) join = undefined;
      basis = present;
      join ??= new Join(inputs, Infinity, inputs.some(({ source }) => source !== inputs[0]!.source) ? PATIENCE_MS : 0);

      for (let block; (block = join.nextAsItComes(inputs));) {
        const { times, columns, isRestart } = block;
        if (isRestart) latch.interrupt();
        evaluator.run(columns, results, times);
        for (let i = 0; i < times.length; i++) {
          if (Number.isFinite(results[i]))
            latch.take(times[i]!, columns.length === 1 ? columns[0]![i]! : NaN, results[i] !== 0);
        }
      }
      for (const [i, index] of join.indexes.entries()) followers[i]!.advance(index);
    },
  };
}
