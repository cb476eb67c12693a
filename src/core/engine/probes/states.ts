import { seek } from '../../series/seek';
import { calibrate } from '../../series/trace';
import type { Shown } from '../liveRange';
import type { StateRun } from './api';
import type { Prober } from './probe';
import { columnS, newestFirst, NO_SAMPLES } from './probe';

const BLOCK_COLUMNS = 16;
/** Enough for a state that comes and goes within one pixel. */
const MOST_CHANGES_IN_COLUMN = 3;

export const states: Prober<'states'> = {
  takesText: true,
  scrolls: true,
  answer({ pixels }, { inputs: [input], range, end, memo, axisEndS }) {
    const { series } = input.channel;
    const latestS = series.latestS + input.source.shiftS;
    const untilS = Math.min(range.toS, Math.max(latestS, axisEndS()));
    if (end === series.start || untilS < range.fromS) return NO_SAMPLES;
    const stepS = columnS(range, pixels);
    const blockS = stepS * BLOCK_COLUMNS;
    const blocks = newestFirst(Math.floor(range.fromS / blockS), Math.floor(untilS / blockS)).map((block) => {
      const [fromS, toS] = [block * blockS, (block + 1) * blockS];
      const key = `${stepS} ${block} ${toS >= latestS ? series.count : ''}`;
      return memo.inTime(key, () => runsIn(input, fromS, toS, stepS)) ?? [{ fromS, value: NaN }];
    });
    return { untilS, runs: joined(blocks.toReversed().flat(), stepS) };
  },
};

/** Makes one run of equal neighbours, and of busy stretches that have less than a column between them. */
function joined(pieces: StateRun[], stepS: number): StateRun[] {
  const runs: StateRun[] = [];
  let lastMixed = NaN;
  for (const run of pieces) {
    if (run.value === 'mixed' && run.fromS - (runs[lastMixed + 1]?.fromS ?? NaN) < stepS) runs.length = lastMixed + 1;
    if (!Object.is(run.value, runs.at(-1)?.value)) runs.push(run);
    if (run.value === 'mixed') lastMixed = runs.length - 1;
  }
  return runs;
}

/** The state at `fromS`, and each change before `toS`. */
function runsIn({ channel, source: { shiftS } }: Shown, fromS: number, toS: number, stepS: number): StateRun[] {
  const { series, calibration, texts } = channel;
  const firstFrom = (timeS: number): number => series.range(timeS, undefined, shiftS)[0];
  const runAt = (index: number, timeS: number): StateRun => {
    const raw = index < series.start ? NaN : series.valueAt(index);
    // Adding 0 makes one state of 0 and -0.
    return { fromS: timeS, value: calibrate(raw, calibration) + 0, text: texts?.[raw] };
  };
  const end = firstFrom(toS);
  let index = firstFrom(fromS) - 1;
  const runs = [runAt(index, fromS)];
  for (let column = -1, changes = 0; ;) {
    const held = index < series.start ? NaN : series.valueAt(index);
    const next = seek(series, index + 1, end, 'first', (min, max) =>
      Number.isNaN(held) ? min <= max : min !== held || max !== held,
    );
    if (next === undefined) return runs;
    index = next;
    const timeS = series.timeAt(index) + shiftS;
    const place = Math.floor((timeS - fromS) / stepS);
    changes = place === column ? changes + 1 : 1;
    column = place;
    if (changes <= MOST_CHANGES_IN_COLUMN) {
      runs.push(runAt(index, timeS));
      continue;
    }
    const columnEndS = Math.min(toS, fromS + (column + 1) * stepS);
    const [{ fromS: mixedS }] = runs.splice(-MOST_CHANGES_IN_COLUMN) as [StateRun];
    index = Math.max(index, firstFrom(columnEndS) - 1);
    runs.push({ fromS: mixedS, value: 'mixed' }, runAt(index, columnEndS));
    changes = 0;
  }
}
