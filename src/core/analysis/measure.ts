import { Pacer } from '../pacer';
import type { Series } from '../series/series';
import { PAGE_NUMBERS } from '../series/spill';
import { Sums } from '../series/sums';
import type { Calibration } from '../series/trace';
import { calibrate } from '../series/trace';
import { frequencyOf, RisingCrossings, steadyPeriods } from './crossings';
import type { Moments } from './numerics/moments';
import { deviationOf } from './numerics/moments';

/** Gaps are left out. With no samples, all but the counts are null. */
export interface Measurement {
  count: number;
  gaps: number;
  min: number | null;
  max: number | null;
  /** When they were first reached. */
  minAt: number | null;
  maxAt: number | null;
  mean: number | null;
  rms: number | null;
  /** Of the samples themselves, dividing by their count. */
  std: number | null;
  /** In Hz, or null unless the signal crosses its middle at a steady pace. */
  frequency: number | null;
  sampleRateHz: number | null;
  /** The times of the first and last sample measured. */
  from: number | null;
  to: number | null;
}

/** The part of a range that lies in one page. */
interface Block {
  start: number;
  end: number;
  sums: Sums;
}

/** Crossings are sought in this many pages at most, shared out between looks all along the range. */
const MOST_PAGES_READ = 256;
const LOOKS = 16;

/** Whole pages are known from their sums, so the work hardly grows with the range. */
export async function measure(
  series: Series,
  start: number,
  end: number,
  calibration: Calibration,
): Promise<Measurement> {
  const [from, to] = end > start ? [series.timeAt(start), series.timeAt(end - 1)] : [null, null];
  const blocks = blocksOf(series, start, end);
  const moments = combined(blocks);
  const spanS = (to ?? 0) - (from ?? 0);
  const counts = {
    count: moments.count,
    gaps: end - start - moments.count,
    from,
    to,
    sampleRateHz: spanS > 0 ? (end - start - 1) / spanS : null,
  };
  if (moments.count === 0)
    return {
      ...counts,
      min: null,
      max: null,
      minAt: null,
      maxAt: null,
      mean: null,
      rms: null,
      std: null,
      frequency: null,
    };

  const extremes = (['min', 'max'] as const).map((which) => {
    const block = blocks.find(({ sums }) => sums[which] === moments[which])!;
    const [run] = series.runs(block.start, block.end);
    return { value: calibrate(moments[which], calibration), atS: run!.times[run!.values.indexOf(moments[which])]! };
  });
  const [low, high] = calibration.scale < 0 ? extremes.toReversed() : extremes;
  const mean = calibrate(moments.mean, calibration);
  const std = deviationOf(moments) * Math.abs(calibration.scale);
  return {
    ...counts,
    min: low!.value,
    max: high!.value,
    minAt: low!.atS,
    maxAt: high!.atS,
    mean,
    rms: Math.hypot(mean, std),
    std,
    frequency: frequencyOf(steadyPeriods(await crossingsIn(series, blocks, moments))),
  };
}

/** Those with a value. */
function blocksOf(series: Series, start: number, end: number): Block[] {
  const pyramid = series.summary();
  const blocks: Block[] = [];
  for (let first = start; first < end;) {
    const page = Math.floor(first / PAGE_NUMBERS);
    const after = Math.min(end, (page + 1) * PAGE_NUMBERS);
    const [run] = after - first < PAGE_NUMBERS ? series.runs(first, after) : [];
    const sums = run ? new Sums().add(run.values) : pyramid.sumsOf(page);
    if (sums.count > 0) blocks.push({ start: first, end: after, sums });
    first = after;
  }
  return blocks;
}

function combined(blocks: Block[]): Moments {
  const base = blocks[0]?.sums.base ?? 0;
  const all = { count: 0, min: Infinity, max: -Infinity, mean: 0, scatter: 0 };
  for (const { sums } of blocks) {
    const shift = sums.sum / sums.count;
    const step = sums.base - base + shift - all.mean;
    const share = sums.count / (all.count + sums.count);
    all.scatter += Math.max(0, sums.squares - sums.sum * shift) + step * step * all.count * share;
    all.mean += step * share;
    all.count += sums.count;
    all.min = Math.min(all.min, sums.min);
    all.max = Math.max(all.max, sums.max);
  }
  return { ...all, mean: base + all.mean };
}

/** Reads only the pages in which the signal can go low or come up. Where those are too many, it jumps ahead and looks afresh. */
async function crossingsIn(series: Series, blocks: Block[], moments: Moments): Promise<RisingCrossings[]> {
  const pacer = new Pacer();
  const looks = [RisingCrossings.ofMean(moments)];
  const { level, margin } = looks[0]!;
  let pagesRead = 0;
  let isCutShort = false;
  // Of the pages passed over, those that can hold the crossing: the last to dip below the level, and the one after it.
  let passed: Block[] = [];
  let wantsNext = false;
  for (const [index, block] of blocks.entries()) {
    const share = (Math.floor((index * LOOKS) / blocks.length) + 1) / LOOKS;
    if (blocks.length > MOST_PAGES_READ && pagesRead >= share * MOST_PAGES_READ) {
      isCutShort = true;
      continue;
    }
    if (isCutShort) looks.push(new RisingCrossings(level, margin));
    isCutShort = false;
    const look = looks.at(-1)!;
    const { min, max } = block.sums;
    if (look.isLow ? max > level + margin : min < level - margin) {
      for (const { start, end } of look.isLow ? [...passed, block] : [block]) {
        for (const { times, values } of series.runs(start, end)) look.add(times, values);
        pagesRead++;
      }
      [passed, wantsNext] = [[], true];
      if (pacer.isDue) await pacer.breathe();
    } else if (min < level) [passed, wantsNext] = [[block], true];
    else if (wantsNext) [passed, wantsNext] = [[...passed, block], false];
  }
  return looks;
}
