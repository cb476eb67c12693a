import { ChannelSet } from '../../series/channelSet';
import { DeviceClock } from '../../series/clock';
import { readPoints } from '../../series/trace';
import { FrameLog } from '../frameLog';
import { AutoDecoder } from '../text/autoDecoder';

export function startDecoder(options = {}) {
  const output = { channels: new ChannelSet(), frames: new FrameLog(), clock: new DeviceClock() };
  const decoder = new AutoDecoder(output, options);
  let offset = 0;
  return {
    decoder,
    push(input) {
      const bytes = typeof input === 'string' ? new TextEncoder().encode(input) : input;
      if (bytes.length > 0) decoder.push({ bytes, offset, fromS: 0, toS: 0 });
      offset += bytes.length;
    },
    result() {
      const channels = output.channels.all().map(({ slug, name, unit, series }) => {
        const { times, values } = readPoints(series, 0, series.count, { scale: 1, offset: 0 });
        return { slug, name, unit, times: [...times], values: Array.from(values, (v) => (Number.isNaN(v) ? null : v)) };
      });
      const fates = output.frames.recent(Infinity, 'all').map(({ start, fate, reason }) => ({ start, fate, reason }));
      return { channels, fates, counts: output.frames.counts, format: decoder.format, notices: [...decoder.notices] };
    },
  };
}

/** Decodes a stream whose reads end at the given offsets. */
export function decodeAll(input, splits = [], options = {}) {
  const bytes = typeof input === 'string' ? new TextEncoder().encode(input) : input;
  const run = startDecoder(options);
  const ends = [...splits.toSorted((a, b) => a - b), bytes.length];
  for (const [i, end] of ends.entries()) run.push(bytes.subarray(ends[i - 1] ?? 0, end));
  return run.result();
}

/** Channels as `{ 'name [unit]': values }`. */
export const byName = ({ channels }) =>
  Object.fromEntries(channels.map(({ name, unit, values }) => [unit ? `${name} [${unit}]` : name, values]));
