/** However little time there is, so that new samples at both ends of a range cannot starve the rest. */
const LEAST_PIECES = 4;

/**
 * The pieces that a probe's answer is made of. Those that the last answer used are kept, so a scrolling range costs only
 * its new samples, and a long one is worked through over several frames. A key says all that its piece depends on.
 */
export class Memo {
  /** Some piece was put off. */
  isPending = false;
  private kept = new Map<string, unknown>();
  private used = new Map<string, unknown>();
  private untilMs = 0;
  private made = 0;

  begin(budgetMs: number): void {
    [this.kept, this.used] = [this.used, new Map()];
    this.untilMs = performance.now() + budgetMs;
    this.made = 0;
    this.isPending = false;
  }

  /** Nothing, if it is not known and the time is up. */
  inTime<Piece>(key: string, make: () => Piece): Piece | undefined {
    const isKnown = this.kept.has(key) || this.used.has(key);
    if (isKnown || this.made++ < LEAST_PIECES || performance.now() < this.untilMs) return this.always(key, make);
    this.isPending = true;
    return undefined;
  }

  always<Piece>(key: string, make: () => Piece): Piece {
    if (!this.used.has(key)) this.used.set(key, this.kept.has(key) ? this.kept.get(key) : make());
    return this.used.get(key) as Piece;
  }
}
