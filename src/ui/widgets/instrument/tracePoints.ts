import type { Points, Trace } from '../../../core/series/trace';

/** One point for each column of a dense trace: its last sample, so that channels of one frame stay in step. */
export function pointsOf(trace: Trace | undefined): Omit<Points, 'kind'> {
  if (!trace) return { times: new Float64Array(), values: new Float64Array() };
  if (trace.kind === 'points') return trace;
  const { startS, stepS, min, last } = trace;
  const isFilled = (_: number, i: number): boolean => !Number.isNaN(min[i]);
  return { times: last.map((_, i) => startS + (i + 0.5) * stepS).filter(isFilled), values: last.filter(isFilled) };
}
