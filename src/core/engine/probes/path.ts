import { partitionPoint } from '../../search';
import { nearestIndex } from '../../series/seek';
import { calibrate } from '../../series/trace';
import type { Shown } from '../liveRange';
import { patienceS } from '../liveRange';
import type { Prober } from './probe';
import { newestFirst, NO_SAMPLES, pickIn, strideFor } from './probe';

const BLOCK_POINTS = 32;

export const path: Prober<'path'> = {
  answer({ mostPoints }, { inputs, start, end, memo }) {
    if (start === end) return NO_SAMPLES;
    const [lead, ...others] = inputs;
    const stride = strideFor(end - start, mostPoints);
    const blockSamples = stride * BLOCK_POINTS;
    // Past this, a partner that is nearer in time may yet arrive.
    const settledS = Math.min(...others.map(({ channel, source }) => channel.series.latestS + source.shiftS));
    const [settled] = lead.channel.series.range(settledS, undefined, lead.source.shiftS);
    const counts = others.map(({ channel }) => channel.series.count).join();
    const blocks = newestFirst(Math.floor(start / blockSamples), Math.floor((end - 1) / blockSamples)).map((block) => {
      const [from, to] = [Math.max(start, block * blockSamples), Math.min(end, (block + 1) * blockSamples)];
      const rows = memo.inTime(`${stride} ${from} ${to} ${to === end} ${to > settled ? counts : ''}`, () => {
        const picks = Array.from({ length: BLOCK_POINTS }, (_, i) => pickIn(block * BLOCK_POINTS + i, stride));
        const inside = picks.filter((index) => index >= from && index < to);
        if (to === end && inside.at(-1) !== end - 1) inside.push(end - 1);
        return rowsAt(inputs, inside, stride);
      });
      return rows ?? inputs.map(() => NaN);
    });
    const length = blocks.reduce((sum, rows) => sum + rows.length, 0) / inputs.length;
    const columns = inputs.map(() => new Float64Array(length));
    let point = 0;
    for (const rows of blocks.toReversed())
      for (let at = 0; at < rows.length; point++) for (const column of columns) column[point] = rows[at++]!;
    return { columns, stride };
  },
};

/** One value of each input for each index, with a row of NaN wherever a connection or a boot began since the pick before. */
function rowsAt([lead, ...others]: [Shown, ...Shown[]], indexes: number[], stride: number): number[] {
  const { series, calibration } = lead.channel;
  const runOf = (index: number): number => partitionPoint(series.restarts.length, (i) => series.restarts[i]! <= index);
  const rows: number[] = [];
  for (const index of indexes) {
    if (runOf(index) !== runOf(pickIn(Math.floor(index / stride) - 1, stride)))
      rows.push(NaN, ...others.map(() => NaN));
    rows.push(calibrate(series.valueAt(index), calibration));
    for (const other of others) rows.push(partnerOf(lead, index, other));
  }
  return rows;
}

/** The other channel's value from the same frame, or else its nearest in time, unless that is stale. */
function partnerOf(lead: Shown, index: number, { channel, source }: Shown): number {
  const { series, calibration } = channel;
  const own = lead.channel.series;
  const ownS = own.timeAt(index);
  const timeS = ownS + (lead.source.shiftS - source.shiftS);
  const valueAt = (at: number): number => calibrate(series.valueAt(at), calibration);
  if (series.count === own.count && index >= series.start && series.timeAt(index) === timeS) return valueAt(index);
  const [first, end] = series.range(timeS, timeS);
  // Frames that came in one read can share a time, and pair up in order.
  if (end > first) return valueAt(Math.min(end - 1, first + index - own.range(ownS)[0]));
  const near = nearestIndex(series, timeS);
  return Math.abs(series.timeAt(near) - timeS) > patienceS(channel) ? NaN : valueAt(near);
}
