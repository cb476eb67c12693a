import { LIMITS } from '../limits';
import type { TimeBasis } from './clock';

/** How far a source's axis has come, and where each run of the device's own time begins on it. */
export class Axis {
  basis: TimeBasis = { kind: 'samples' };
  readonly rebootsS: number[] = [];
  latestS = -Infinity;
  /** The last interval, which is also the room left at a reboot. */
  private stepS = 0.001;

  constructor(readonly isFile: boolean) {}

  reach(timeS: number): number {
    if (timeS > this.latestS) {
      if (this.latestS > -Infinity) this.stepS = timeS - this.latestS;
      this.latestS = timeS;
    }
    return timeS;
  }

  /** Where a first reading goes. A file keeps `ownS`, unless samples that were only numbered have passed it. */
  begin(ownS: number, arrivalS: number): number {
    if (!this.isFile) return Math.max(arrivalS, this.latestS);
    return this.latestS > Math.max(ownS, 0) ? this.reboot(arrivalS) : ownS;
  }

  /** Where the first reading goes after the device's time has jumped back. */
  reboot(arrivalS: number): number {
    const { latestS, isFile } = this;
    const stepS = Math.max(isFile ? this.stepS : 1e-6, Math.abs(latestS) * Number.EPSILON);
    const timeS = isFile ? latestS + stepS : Math.max(arrivalS, latestS + stepS);
    this.noteReboot(timeS);
    return timeS;
  }

  /** Lines that are placed again bring the same one again. */
  noteReboot(timeS: number): void {
    const { rebootsS } = this;
    if (rebootsS.length < LIMITS.rebootsLogged && !(timeS <= rebootsS.at(-1)!)) rebootsS.push(timeS);
  }
}
