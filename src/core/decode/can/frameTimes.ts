import type { Clock } from '../../series/clock';
import { EARLIEST_EPOCH_S } from '../../series/clock';
import type { CanFrame } from './canFrame';

const MINUTE_MS = 60_000;
/** Frames of several buses, and echoes of sent ones, are logged a little out of order. A longer way back is a restart. */
const LONGEST_DISORDER_NS = 1e9;
const FRAMES_TO_SPOT_INTERVALS = 64;

const isRelative = ({ stamp, whole }: CanFrame): boolean => stamp === 'seconds' && whole < EARLIEST_EPOCH_S;

/** Places frames in time, by their own stamps where the clock is automatic. One serves one connection. */
export class FrameTimes {
  private readonly instant = { wholeS: 0, nanos: 0, hasZone: true };
  private firstWholeS = NaN;
  private latestNs = -Infinity;
  /** An adapter's count: as it last read, and without its wraps. */
  private adapter = { readingMs: NaN, totalMs: 0, arrivalS: 0, periodMs: MINUTE_MS };
  private readonly relative = { count: 0, sumNs: 0, areIntervals: false, lastNsByBus: [] as number[] };

  /**
   * candump -td prints intervals just as -tz prints times, but they soon go down on one bus. Each frame passes here
   * before it is placed. Returns whether later ones may yet change what its stamp means.
   */
  preview(frame: CanFrame, bus: number): boolean {
    const { relative } = this;
    if (!isRelative(frame) || relative.areIntervals || relative.count++ >= FRAMES_TO_SPOT_INTERVALS) return false;
    const readingNs = frame.whole * 1e9 + frame.nanos;
    relative.areIntervals = readingNs < relative.lastNsByBus[bus]!;
    relative.lastNsByBus[bus] = readingNs;
    return !relative.areIntervals;
  }

  place(frame: CanFrame, stream: unknown, clock: Clock, arrivalS: number, position: number): number {
    const { stamp, whole, nanos } = frame;
    if (stamp === 'none' || clock.config.kind !== 'auto') return clock.tick(arrivalS, stream);
    if (stamp === 'adapter') return clock.count(this.adapterMs(whole, arrivalS), 1000, arrivalS, position);
    if (isRelative(frame))
      return clock.count(this.inOrder(this.relativeNs(whole * 1e9 + nanos)), 1e9, arrivalS, position);
    const { instant } = this;
    if (Number.isNaN(this.firstWholeS)) this.firstWholeS = whole;
    const sinceFirstNs = (whole - this.firstWholeS) * 1e9 + nanos;
    if (this.inOrder(sinceFirstNs) === sinceFirstNs) {
      instant.wholeS = whole;
      instant.nanos = nanos;
      instant.hasZone = stamp === 'seconds';
    }
    return clock.date(instant, arrivalS, position);
  }

  private inOrder(readingNs: number): number {
    if (readingNs > this.latestNs || this.latestNs - readingNs > LONGEST_DISORDER_NS) this.latestNs = readingNs;
    return this.latestNs;
  }

  private relativeNs(readingNs: number): number {
    const { relative } = this;
    relative.sumNs += readingNs;
    return relative.areIntervals ? relative.sumNs : readingNs;
  }

  /** It starts over each minute, or on some adapters at 65,536. Arrival shows how often it did so in a silence. */
  private adapterMs(readingMs: number, arrivalS: number): number {
    const { adapter } = this;
    if (readingMs > MINUTE_MS) adapter.periodMs = 2 ** 16;
    const { periodMs } = adapter;
    if (Number.isNaN(adapter.readingMs)) adapter.totalMs = readingMs;
    else {
      const stepMs = (readingMs - adapter.readingMs + periodMs) % periodMs;
      const unseenMs = (arrivalS - adapter.arrivalS) * 1000 - stepMs;
      // A frame that is stamped just before the last one is not a minute late.
      if (periodMs - stepMs < 1000 && unseenMs < -periodMs / 2) return adapter.totalMs;
      adapter.totalMs += stepMs + periodMs * Math.max(0, Math.round(unseenMs / periodMs));
    }
    adapter.readingMs = readingMs;
    adapter.arrivalS = arrivalS;
    return adapter.totalMs;
  }
}
