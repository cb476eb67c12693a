import type { TimeRange, Trace } from '../../series/trace';
import type { Shown } from '../liveRange';
import type { Answer, Probe, ProbeKind } from './api';
import type { Memo } from './memo';

/** What a probe works on. */
export interface Subject {
  inputs: [Shown, ...Shown[]];
  range: TimeRange;
  /** The first input's samples in the range. */
  start: number;
  end: number;
  memo: Memo;
  trace: (shown: Shown, range: TimeRange, pixels: number) => Trace;
  /** Where the axis ends: now, or at the last sample of a recording. */
  axisEndS: () => number;
}

export interface Prober<Kind extends ProbeKind> {
  /** A string says why there is nothing to draw. */
  answer: (probe: Probe<Kind>, subject: Subject) => Answer<Kind> | string;
  takesText?: boolean;
  /** Its answer moves with the range, even while the range has the same samples. */
  scrolls?: boolean;
  /** For one that is quick to answer and often stands still: what tells its answers apart. */
  identify?: (answer: Answer<Kind>) => unknown;
}

export const NO_SAMPLES = 'No samples in this range. Zoom out, or move along the timeline.';

/** The least power of two that thins `count` things to `most`. Powers of two hold still while the count wavers. */
export const strideFor = (count: number, most: number): number => 2 ** Math.max(0, Math.ceil(Math.log2(count / most)));

/** The numbers from `first` to `last`, the last one first, since the newest data matters most. */
export const newestFirst = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => last - i);

/** The width of one of so many columns. Rounding hides the noise in the width of a moving window. */
export const columnS = ({ fromS, toS }: TimeRange, columns: number): number =>
  Number(((toS - fromS) / columns).toPrecision(6));

/** A fixed place within the `bucket`th run of `stride` things. It looks random, so thinning cannot beat with a periodic signal. */
export function pickIn(bucket: number, stride: number): number {
  const mixed = Math.imul(bucket ^ (bucket >>> 15), 0x2c_1b_3c_6d);
  return bucket * stride + ((Math.imul(mixed ^ (mixed >>> 12), 0x29_7a_2d_39) >>> 8) % stride);
}
