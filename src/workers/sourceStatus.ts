import type { Notice, Snapshot, SourceStatus } from '../core/engine/api';
import { LIVE_AXIS } from '../core/engine/api';
import { diagnose, hasPrompted } from '../core/engine/diagnosis';
import { isAhead } from '../core/engine/liveRange';
import type { SourceData } from '../core/engine/sourceData';
import type { Recorder } from '../core/capture/recorder';
import { LIMITS } from '../core/limits';
import { sizeOf } from '../core/text';
import type { Connection } from '../links/connection';

const CLOCK_AHEAD: Notice = {
  code: 'clock',
  message: "Its printed times run ahead of the other sources', so its newest samples are beyond the live view.",
};
const NO_ROOM: Notice = {
  code: 'capture',
  message: 'The disk has no room for more samples, so the oldest have left the plots.',
};
const NOTHING_DECODED: Notice = {
  code: 'undecoded',
  message: 'Nothing in it reads as data. The Frames tab gives the reason for each line.',
};
const SCRIPT_BEHIND: Notice = {
  code: 'script',
  message: 'The script is slower than the device, so the plots are behind. Nothing is skipped.',
};
const MAKE_ROOM = 'Export and delete captures, or free some space';

export function statusOf(connection: Connection, hasCompany: boolean, nowS: number): SourceStatus {
  const { state, data, count, notice } = connection;
  const { decoding, axis, progress, recorder, stored } = data;
  const { decoder, frames, channels } = decoding;
  const framesPerS = state === 'connected' ? data.intake.frameRate.perSecond(nowS) : 0;
  const isOutOfView =
    hasCompany && !stored && axis === LIVE_AXIS && channels.all().some(({ series }) => isAhead(series, nowS));
  const isRing = recorder && data.config.link.kind === 'demo';
  const notices = [
    notice ?? diagnose(data, nowS, framesPerS),
    storedNotice(data),
    ...Array.from(decoder.notices, (message): Notice => ({ code: decoder.script ? 'script' : 'limit', message })),
    data.lagBytes > 0 ? SCRIPT_BEHIND : undefined,
    isOutOfView ? CLOCK_AHEAD : undefined,
    !isRing && channels.all().some(({ series }) => series.start > 0) ? NO_ROOM : undefined,
  ];
  return {
    id: data.id,
    state: data.config.link.kind === 'capture' ? 'stored' : state,
    connection: count,
    format: decoder.format,
    bytes: decoding.received,
    frames: frames.counts.plotted,
    rejected: frames.unplotted,
    dropped: decoding.overruns,
    framesPerS,
    isGuessing: decoder.isGuessing,
    isIdleConsole: channels.size === 0 && hasPrompted(data),
    axis,
    capture: data.capture && { id: data.capture.id, kind: stored?.kind ?? (recorder!.isKept ? 'recording' : 'unkept') },
    decoding: progress,
    notices: notices.filter((each) => each !== undefined),
  };
}

function storedNotice({ failure, stored, progress, decoding, config }: SourceData): Notice | undefined {
  if (failure) return { code: 'capture', message: failure };
  if (!stored || progress) return undefined;
  const { wholeBytes = stored.bytes } = stored;
  if (decoding.received < wholeBytes) {
    const message = `Only ${sizeOf(decoding.received)} of its ${sizeOf(wholeBytes)} could be read. The rest was not stored, or is damaged.`;
    return { code: 'capture', message };
  }
  if (decoding.missingBytes > 0)
    return {
      code: 'capture',
      message: `${sizeOf(decoding.missingBytes)} of it was not stored, or is damaged. The timeline shows where.`,
    };
  return config.link.kind === 'capture' && decoding.channels.size === 0 && !decoding.decoder.script?.problem
    ? NOTHING_DECODED
    : undefined;
}

export function diskStatus(recorders: Recorder[], isLow: boolean): Snapshot['disk'] {
  const kept = recorders.filter(({ isKept }) => isKept);
  const failing = kept.find(({ failure }) => failure);
  if (failing) {
    const fate =
      failing.lostBytes > 0
        ? `${sizeOf(failing.lostBytes)} has been lost.`
        : `Up to ${sizeOf(LIMITS.unwrittenBytes)} waits in memory, so keep this tab open.`;
    return {
      isFailing: true,
      message: `${failing.failure} The live view goes on. ${fate} ${MAKE_ROOM}, and capturing resumes by itself.`,
    };
  }
  return isLow && kept.some(({ open }) => open)
    ? { isFailing: false, message: `There is room for less than ${sizeOf(LIMITS.lowDiskBytes)} more. ${MAKE_ROOM}.` }
    : undefined;
}
