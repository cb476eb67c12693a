// Evenly spaced samples, as filters and transforms need them.
import { LIMITS } from '../../limits';
import { countOf, grouped } from '../../text';
import type { Signal } from '../data';
import { readBetween, tabulate } from '../numerics/arrays';
import { requireSamples, withGapsOf } from './known';
import { amount, frequencyUnit } from './results';
import type { Span, Timed } from './timing';
import { densePieces, MOST_JITTER, readAt, timedOf } from './timing';

/** A piece of the signal between long gaps. */
export interface Stretch {
  /** The x of its first value. */
  from: number;
  y: Float64Array;
  /** The known samples that it was made from. */
  span: Span;
  isResampled: boolean;
}

export interface Even {
  timed: Timed;
  rate: number;
  stretches: Stretch[];
  notes: string[];
}

function stretchOf(timed: Timed, span: Span): Stretch {
  const { step } = timed;
  const [x, y] = [timed.x.subarray(...span), timed.y.subarray(...span)];
  const from = x[0]!;
  if (timed.isEven || x.every((at, i) => Math.abs(at - from - i * step) <= MOST_JITTER * step))
    return { from, y, span, isResampled: false };
  const grid = tabulate(Math.floor((x.at(-1)! - from) / step + 1e-3) + 1, (i) => Math.min(from + i * step, x.at(-1)!));
  return { from, y: readAt({ ...timed, pieces: [span] }, grid), span, isResampled: true };
}

export function evenOf(signal: Signal, least: number): Even {
  const whole = timedOf(signal, least);
  const timed = whole.isEven ? whole : { ...whole, pieces: densePieces(whole.x, whole.step) };
  const { x, step, pieces } = timed;
  const stretches = pieces.map((span) => stretchOf(timed, span));
  const notes = [...timed.notes];
  const rate = amount(1 / step, frequencyUnit(signal));
  if (stretches.some(({ isResampled }) => isResampled)) {
    let gaps = 1 - pieces.length;
    for (let i = 1; i < x.length; i++) if (x[i]! - x[i - 1]! > 1.5 * step) gaps++;
    notes.push(`Resampled to ${rate} along straight lines${gaps > 0 ? `, with ${countOf(gaps, 'gap')} bridged` : ''}.`);
  } else if (signal.basis !== 'samples') notes.push(`Taken as evenly sampled at ${rate}.`);
  return { timed, rate: 1 / step, stretches, notes };
}

export const longestIn = (stretches: Stretch[]): Stretch =>
  stretches.reduce((longest, stretch) => (stretch.y.length > longest.y.length ? stretch : longest));

/** For work that needs one unbroken run. */
export function longestOf(signal: Signal, least: number): Stretch & Pick<Even, 'rate' | 'notes'> {
  const { timed, rate, stretches, notes } = evenOf(signal, least);
  const longest = longestIn(stretches);
  if (stretches.length > 1) {
    if (longest.y.length < least)
      throw new Error(
        `It needs ${least} samples in a row, and long gaps leave at most ${longest.y.length}. Choose another range.`,
      );
    const [start, end] = longest.span;
    notes.push(
      `Because of ${countOf(stretches.length - 1, 'long gap')}, only the longest stretch was used: ` +
        `${grouped(end - start)} of ${grouped(timed.x.length)} samples, from ${Number(longest.from.toPrecision(12))} ${signal.xAxis.unit}`.trim() +
        '.',
    );
  }
  requireSamples(longest.y.length, least);
  return { ...longest, rate, notes };
}

/** A window is filled anew for each piece, however short. */
export function checkWindow({ pieces }: Timed, size: number): void {
  if (pieces.length * size > 4 * LIMITS.samplesPerRead)
    throw new Error(
      `Gaps cut the signal into ${grouped(pieces.length)} pieces, too many for a window of ${grouped(size)}. Shorten it.`,
    );
}

export const piecesNote = ({ pieces }: Timed): string[] =>
  pieces.length > 1 ? [`It starts afresh after ${countOf(pieces.length - 1, 'long gap')}.`] : [];

/** Changes each stretch of at least `least` values, and reads the result at the signal's own samples, so its gaps stay. */
export function mapStretches(
  signal: Signal,
  { timed, stretches, notes }: Even,
  least: number,
  change: (values: Float64Array) => Float64Array,
): { y: Float64Array; notes: string[] } {
  requireSamples(longestIn(stretches).y.length, least);
  if (timed.isEven) return { y: withGapsOf(signal.y, change(timed.y)), notes };
  const results = new Float64Array(timed.y.length).fill(NaN);
  let skipped = 0;
  for (const { from, y, span, isResampled } of stretches) {
    const [start, end] = span;
    if (y.length < least) {
      skipped += end - start;
      continue;
    }
    const changed = change(y);
    for (let i = start; i < end; i++)
      results[i] = isResampled ? readBetween(changed, (timed.x[i]! - from) / timed.step) : changed[i - start]!;
  }
  const short = skipped > 0 ? [`Left ${countOf(skipped, 'sample')} empty, in stretches too short to work on.`] : [];
  return { y: withGapsOf(signal.y, results), notes: [...notes, ...piecesNote(timed), ...short] };
}
