import { ChannelSet } from '../../series/channelSet';
import { createClock } from '../../series/clocks';
import { readPoints } from '../../series/trace';
import { createDecoder } from '../decoders';
import { DetectingDecoder } from '../detect/detectingDecoder';
import { FrameLog } from '../frameLog';

/** `options` are AutoDecoder's, and optionally a `clock`, an `origin`, or another `decoder`. */
export function startDecoder({ clock = { kind: 'auto' }, origin = 'live', decoder: config, ...options } = {}) {
  const output = { channels: new ChannelSet(), frames: new FrameLog(), clock: createClock(clock, origin) };
  const decoder = config ? createDecoder(config, output, options.learned) : new DetectingDecoder(output, options);
  let offset = 0;
  return {
    decoder,
    output,
    push(input, atS = 0) {
      const bytes = typeof input === 'string' ? new TextEncoder().encode(input) : input;
      if (bytes.length > 0) decoder.push({ bytes, offset, fromS: atS, toS: atS });
      offset += bytes.length;
    },
    result() {
      const channels = output.channels.all().map(({ slug, name, unit, series, texts }) => {
        const { times, values } = readPoints(series, 0, series.count, { scale: 1, offset: 0 });
        const shown = Array.from(values, (value) => (Number.isNaN(value) ? null : (texts?.[value] ?? value)));
        return { slug, name, unit, times: [...times], values: shown };
      });
      const fates = output.frames.recent(Infinity, 'all').map(({ start, fate, reason }) => ({ start, fate, reason }));
      const { format, notices, understood } = decoder;
      const { basis, rebootsS } = output.clock;
      return {
        channels,
        fates,
        counts: output.frames.counts,
        format,
        notices: [...notices],
        understood,
        basis,
        rebootsS,
      };
    },
  };
}

/** A decoder that has been given a stream whose reads end at the given offsets. */
export function fedWith(input, splits = [], options = {}) {
  const bytes = typeof input === 'string' ? new TextEncoder().encode(input) : input;
  const run = startDecoder(options);
  const ends = [...splits.toSorted((a, b) => a - b), bytes.length];
  for (const [i, end] of ends.entries()) run.push(bytes.subarray(ends[i - 1] ?? 0, end));
  return run;
}

export const decodeAll = (input, splits = [], options = {}) => fedWith(input, splits, options).result();

/** Channels as `{ 'name [unit]': values }`. */
export const byName = ({ channels }) =>
  Object.fromEntries(channels.map(({ name, unit, values }) => [unit ? `${name} [${unit}]` : name, values]));
