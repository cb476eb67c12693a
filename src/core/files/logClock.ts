import { FrameLog } from '../decode/frameLog';
import { AutoDecoder } from '../decode/text/autoDecoder';
import { UPTIME } from '../decode/text/lineTimes';
import { isClockName, isTimeName, timeUnitOf } from '../decode/time/timeNames';
import { directionOf, epochUnitOf } from '../decode/time/timeReading';
import type { ClockConfig } from '../project/decoding';
import type { DiscoveredChannel } from '../series/channelSet';
import { ChannelSet } from '../series/channelSet';
import { createClock } from '../series/clocks';
import { textOf } from '../text';

/** ESP-IDF's `I (1200)`, and a kernel's or a sketch's `[ 12.345]` and `[1200]`. */
const UPTIME_PREFIX = /^\S{0,8}?(?:[EWIDV] \(\d+\) |\[ *(?:\d+\.\d+|\d{2,})\] )/gm;

/** Decodes the beginning of a log, to see whether it has readings and what times them. */
export function tryAsLog(sample: Uint8Array): { clock: ClockConfig; plottedLines: number } {
  const output = { channels: new ChannelSet(), frames: new FrameLog(), clock: createClock({ kind: 'auto' }, 'file') };
  const decoder = new AutoDecoder(output);
  decoder.push({ bytes: sample, offset: 0, fromS: 0, toS: 0 });
  decoder.finish();
  const plottedLines = output.frames.counts.plotted;
  const channels = output.channels.all();
  if (output.clock.basis.kind !== 'samples' || plottedLines === 0) return { clock: { kind: 'auto' }, plottedLines };
  const mostSamples = Math.max(...channels.map(({ series }) => series.count));
  const time = channels.find(
    (channel) => channels.length > 1 && channel.series.count * 2 >= mostSamples && isClock(channel),
  );
  const hasUptime = (textOf(sample).match(UPTIME_PREFIX)?.length ?? 0) * 2 > plottedLines;
  const column = hasUptime ? UPTIME : time?.name;
  return { clock: column ? { kind: 'column', column } : { kind: 'auto' }, plottedLines };
}

function isClock({ name, unit, series }: DiscoveredChannel): boolean {
  if (!isClockName(name, unit) && (name === 'T' || !isTimeName(name) || (unit && !timeUnitOf(unit)))) return false;
  const values = [...series.runs(0, series.count)].flatMap((run) => [...run.values]);
  return (
    directionOf(values) > 0 || (epochUnitOf(values[0]!) !== undefined && values.every((value) => value === values[0]))
  );
}
