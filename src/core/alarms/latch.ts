/** Times are sums, so 0.3 s can come out a little short. */
export const SLACK_S = 1e-9;

/** Turns what each sample says into an alarm's condition, after its on and off delays. Time is the samples' own. */
export class Latch {
  isOn = false;
  onDelayS = 0;
  offDelayS = 0;
  /** Since when the samples have disagreed with `isOn`. */
  private pendingS: number | undefined;

  constructor(private readonly onChange: (timeS: number, value: number) => void) {}

  get isPending(): boolean {
    return this.pendingS !== undefined;
  }

  /** A gap says nothing either way, and must not be passed in. */
  take(timeS: number, value: number, isAbnormal: boolean): void {
    if (isAbnormal === this.isOn) return this.interrupt();
    this.pendingS ??= timeS;
    if (timeS - this.pendingS + SLACK_S < (this.isOn ? this.offDelayS : this.onDelayS)) return;
    this.isOn = isAbnormal;
    this.interrupt();
    this.onChange(timeS, value);
  }

  /** A delay does not run across a time when nobody was looking. */
  interrupt(): void {
    this.pendingS = undefined;
  }
}
