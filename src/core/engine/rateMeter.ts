const WINDOW_S = 2;

/** The recent rate of a growing count, however slow: it always reaches back to the last two times that it grew. */
export class RateMeter {
  private marks: { atS: number; count: number }[] = [];
  private counter: object | undefined;

  /** Another `counter` has counted the past again, and the step to its count is no growth. */
  note(atS: number, count: number, counter: object): void {
    if (counter !== this.counter) this.marks = [];
    this.counter = counter;
    const last = this.marks.at(-1);
    if (last && count < last.count) this.marks = [];
    if (count !== last?.count) this.marks.push({ atS, count });
    while (this.marks.length > 2 && atS - this.marks[0]!.atS > WINDOW_S) this.marks.shift();
  }

  perSecond(nowS: number): number {
    const [first, last] = [this.marks[0], this.marks.at(-1)];
    if (!first || !last || first === last) return 0;
    const rate = (last.count - first.count) / (last.atS - first.atS);
    return nowS - last.atS > Math.max(WINDOW_S, 3 / rate) ? 0 : rate;
  }
}
