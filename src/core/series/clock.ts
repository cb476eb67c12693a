/** A time that the device printed. */
export interface Stamp {
  seconds: number;
  /** A time of day starts again at midnight. */
  isTimeOfDay: boolean;
  /** Printed without a fraction, so several frames may carry the same one. */
  isWholeSeconds: boolean;
}

/** Places a source's frames on the time axis that all live sources share. */
export interface Clock {
  /** `track` names a run of stamps that never goes back: a device may print one variable's batch after another's. */
  place(stamp: Stamp, arrivalS: number, track: string): number;
  /** Forgets where the device's time sat on the axis, as after a reconnection. */
  restart(): void;
}

export const arrivalClock: Clock = {
  place: (_stamp, arrivalS) => arrivalS,
  restart: () => undefined,
};

const DAY_S = 86_400;
/** A longer leap is a clock being set, not time passing. */
const LONGEST_STEP_S = 32 * DAY_S;

interface Track {
  seconds: number;
  firstArrivalS: number;
}

/** Keeps the device's own intervals, starting from where its first stamp arrived. */
export class DeviceClock implements Clock {
  private anchor: { seconds: number; axisS: number } | undefined;
  private readonly tracks = new Map<string, Track>();
  private latestS = -Infinity;

  place(stamp: Stamp, arrivalS: number, trackName: string): number {
    let track = this.tracks.get(trackName);
    const previous = track?.seconds ?? this.anchor?.seconds ?? stamp.seconds;
    const days = stamp.isTimeOfDay ? Math.max(0, Math.round((previous - stamp.seconds) / DAY_S)) : 0;
    const seconds = stamp.seconds + days * DAY_S;
    if ((track && seconds < previous) || Math.abs(seconds - previous) > LONGEST_STEP_S) {
      this.restart();
      track = undefined;
    }
    this.anchor ??= { seconds, axisS: Math.max(arrivalS, this.latestS) };
    if (track?.seconds !== seconds) this.tracks.set(trackName, (track = { seconds, firstArrivalS: arrivalS }));
    // Frames that share a whole second are spread across it as they arrived.
    const withinS = stamp.isWholeSeconds ? Math.min(arrivalS - track.firstArrivalS, 0.999) : 0;
    const timeS = this.anchor.axisS + (seconds - this.anchor.seconds) + withinS;
    this.latestS = Math.max(this.latestS, timeS);
    return timeS;
  }

  restart(): void {
    this.anchor = undefined;
    this.tracks.clear();
  }
}
