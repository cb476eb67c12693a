import { binsFor, merged, tally } from '../../analysis/histogram';
import { extentIn } from '../../series/seek';
import { PAGE_NUMBERS } from '../../series/spill';
import { readPoints } from '../../series/trace';
import type { Prober } from './probe';
import { newestFirst, NO_SAMPLES, pickIn, strideFor } from './probe';

/** Up to 4 million samples are all counted. */
const MOST_PAGES = 1024;
/** Leaves room to square it. */
const LARGEST_VALUE = 1e150;

export const histogram: Prober<'histogram'> = {
  answer({ min, max, count }, { inputs: [{ channel }], start, end, memo }) {
    const { series, calibration } = channel;
    const extent = extentIn(series, start, end, calibration);
    if (!(extent.min <= extent.max)) return NO_SAMPLES;
    if (Math.max(-extent.min, extent.max) > LARGEST_VALUE)
      return 'Some values are too large to count. Zoom in on a part.';
    const valuesIn = (from: number, to: number): Float64Array => readPoints(series, from, to, calibration).values;
    const isWhole = [extent.min, extent.max, ...valuesIn(Math.max(start, end - 256), end)].every(
      (value) => Number.isNaN(value) || Number.isInteger(value),
    );
    const bins = binsFor(extent, { min, max, count }, isWhole);
    const stride = strideFor((end - start) / PAGE_NUMBERS, MOST_PAGES);
    const bucketOf = (index: number): number => Math.floor(index / PAGE_NUMBERS / stride);
    const parts = newestFirst(bucketOf(start), bucketOf(end - 1)).flatMap((bucket) => {
      const page = pickIn(bucket, stride);
      const [from, to] = [Math.max(start, page * PAGE_NUMBERS), Math.min(end, (page + 1) * PAGE_NUMBERS)];
      const key = `${bins.min} ${bins.max} ${bins.count} ${from} ${to}`;
      return (from < to && memo.inTime(key, () => tally(valuesIn(from, to), bins))) || [];
    });
    return { ...merged(parts, bins), bins, share: 1 / stride };
  },
};
