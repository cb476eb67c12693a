import type { Signal } from '../../core/analysis/data';

/** Anything shorter is the jitter of USB or of a busy computer. */
const SHORTEST_S = 0.25;
const TIMES_THE_USUAL_STEP = 4;
const STEPS_EACH_SIDE = 50;
const FEWEST_STEPS = 4;
/** A second outage nearby must not make the first look usual. */
const USUAL_SHARE = 0.95;

/**
 * Whether nothing came for unusually long before this sample, as in an outage. A signal is a copy, which knows nothing
 * of its source's connections, so the steps around it have to tell.
 */
export function followsSilence({ x, basis }: Pick<Signal, 'x' | 'basis'>, index: number): boolean {
  const stepTo = (i: number): number => x[i]! - x[i - 1]!;
  const stepS = stepTo(index);
  if ((basis !== 'seconds' && basis !== 'arrival') || !(stepS >= SHORTEST_S)) return false;
  let [steps, shorter] = [0, 0];
  for (let i = Math.max(1, index - STEPS_EACH_SIDE); i < Math.min(x.length, index + STEPS_EACH_SIDE + 1); i++) {
    // A coarse clock repeats its times.
    if (i === index || stepTo(i) === 0) continue;
    steps++;
    if (stepTo(i) * TIMES_THE_USUAL_STEP <= stepS) shorter++;
  }
  return steps >= FEWEST_STEPS && shorter >= USUAL_SHARE * steps;
}
