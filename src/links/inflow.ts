import type { Intake } from '../core/engine/intake';
import { Pacer } from '../core/pacer';
import { Turns } from '../core/turns';

/** Hands a link's reads on in order, a long one in slices, so that a key or Stop gets through during a flood. */
export class Inflow {
  /** Set while reads wait. It settles once those have been taken. */
  pending: Promise<void> | undefined;
  private readonly turns = new Turns();
  private pacer = new Pacer();

  constructor(
    private readonly intake: Intake,
    private readonly sliceBytes: number,
  ) {}

  /** A read that `isFrame` has no other sign of its end, so it stays whole. */
  add(bytes: Uint8Array, atS: number, isFrame: boolean): Promise<void> | undefined {
    const sliceBytes = isFrame ? bytes.length : this.sliceBytes;
    if (!this.pending && bytes.length <= sliceBytes) return void this.intake.receive(bytes, atS);
    if (!this.pending) this.pacer = new Pacer();
    const taken = this.turns
      .take(() => this.takeInSlices(bytes, atS, sliceBytes))
      .finally(() => {
        if (this.pending === taken) this.pending = undefined;
      });
    return (this.pending = taken);
  }

  private async takeInSlices(bytes: Uint8Array, atS: number, sliceBytes: number): Promise<void> {
    for (let start = 0; start < bytes.length; start += sliceBytes) {
      if (this.pacer.isDue) await this.pacer.breathe();
      const end = Math.min(bytes.length, start + sliceBytes);
      this.intake.receive(bytes.subarray(start, end), atS, bytes.length - end);
    }
  }
}
