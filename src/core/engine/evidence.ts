import type { FrameRecord } from '../decode/frameLog';
import type { TimeRange } from '../series/trace';
import { calibrate } from '../series/trace';
import { isOutage } from './intake';
import type { Shown } from './liveRange';
import { recentIntervalS } from './liveRange';
import type { SampleStore } from './sampleStore';

export interface ChannelEvidence {
  id: string;
  count: number;
  /** How many of its newest samples were looked at, and how many of those are gaps. */
  recent: number;
  gaps: number;
  intervalS: number;
  /** Where its samples lie on their axis. */
  extent: TimeRange;
  /** Of the recent ones. They are device data, so they may be judged but not passed on. */
  min: number;
  max: number;
}

/** What the engine knows about a source that shows nothing, beyond its status. */
export interface Evidence {
  /** Nothing, unless it is connected. */
  connection: { openS: number; bytes: number; quietS: number; frames: number } | undefined;
  /** Frames that were refused, of all that came. Text for people is not among them. */
  refused: number;
  /** Of the newest frames. */
  recentFrames: number;
  /** Why some of those were not plotted, the commonest first. No reason quotes the device. */
  reasons: { reason: string; count: number; isDamage: boolean }[];
  /** In how many seconds of the connection each was reported. */
  lineErrors: Record<string, number>;
  /** Times that the link was lost or the device's clock began again. */
  outages: number;
  restarts: number;
  channels: ChannelEvidence[];
}

const RECENT = { frames: 200, samples: 256 };
const SCRIPT_FAILED = 'The script threw an error, or the line was cut off.';

/** A script's error and a message's id come from the device. */
const reasonOf = ({ reason, fate }: FrameRecord, isScript: boolean): string =>
  isScript && fate === 'rejected'
    ? SCRIPT_FAILED
    : reason
        .replace(/^Line \d+: /, '')
        .replace(/the id .*/, 'its id.')
        .replace(/"[^]*"|“[^]*”/, '…');

export function evidenceOf(store: SampleStore, id: string, nowS: number): Evidence {
  const { decoding, intake } = store.source(id);
  const { open } = intake;
  const { events } = decoding.log;
  const frames = decoding.frames.recent(RECENT.frames, 'all');
  const reasons = new Map<string, Evidence['reasons'][number]>();
  for (const frame of frames) {
    // A header did its job, unless nothing else has come of the stream.
    if (frame.fate === 'plotted' || (frame.fate === 'header' && decoding.channels.size > 0)) continue;
    const reason = reasonOf(frame, decoding.decoder.script !== undefined);
    reasons.set(reason, { reason, count: (reasons.get(reason)?.count ?? 0) + 1, isDamage: frame.fate === 'rejected' });
  }
  const lineErrors: Evidence['lineErrors'] = {};
  for (const { kind, text, timeS } of events)
    if (kind === 'error' && timeS >= (open?.sinceS ?? -Infinity)) lineErrors[text] = (lineErrors[text] ?? 0) + 1;
  return {
    connection: open && {
      openS: nowS - open.sinceS,
      bytes: decoding.raw.end - open.offset,
      quietS: Math.max(0, nowS - Math.max(open.sinceS, decoding.latestArrivalS)),
      frames: decoding.connectionFrames,
    },
    refused: decoding.frames.counts.rejected,
    recentFrames: frames.length,
    reasons: [...reasons.values()].toSorted((a, b) => b.count - a.count),
    lineErrors,
    outages: events.filter(({ kind, text }) => kind === 'gap' && isOutage(text)).length,
    restarts: decoding.rebootsS.length,
    channels: store
      .channels()
      .filter(({ source }) => source === id)
      .map((info) => channelEvidence(info.id, store.shown(info.id))),
  };
}

function channelEvidence(id: string, { channel, source: { shiftS } }: Shown): ChannelEvidence {
  const { series, calibration } = channel;
  const recent = Math.min(RECENT.samples, series.count - series.start);
  const values = Array.from({ length: recent }, (_, i) =>
    calibrate(series.valueAt(series.count - recent + i), calibration),
  ).filter((value) => !Number.isNaN(value));
  return {
    id,
    count: series.count,
    recent,
    gaps: recent - values.length,
    intervalS: recentIntervalS(channel),
    extent: { fromS: series.earliestS + shiftS, toS: series.latestS + shiftS },
    min: Math.min(...values),
    max: Math.max(...values),
  };
}
