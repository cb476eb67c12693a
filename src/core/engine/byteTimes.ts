import { partitionPoint } from '../search';
import type { PageStore } from '../series/pages';
import { Series } from '../series/series';

/** Of a byte, so that rounding cannot cut off the one whose time was asked for. */
const TOLERANCE = 1e-3;

/** Goes between the count of a stream's bytes and the time by which that many had arrived. */
export class ByteTimes {
  private readonly counts: Series;

  constructor(pages: PageStore) {
    this.counts = new Series(pages);
  }

  /** The bytes [start, end) are spread evenly over the time. */
  add(start: number, end: number, fromS: number, toS: number): void {
    if (fromS > this.counts.latestS) this.counts.append(fromS, start);
    this.counts.append(toS, end);
  }

  countAt(arrivalS: number): number {
    const { counts } = this;
    const [, next] = counts.range(undefined, arrivalS);
    return next === 0 ? 0 : Math.floor(this.between(next, arrivalS, 'timeAt', 'valueAt') + TOLERANCE);
  }

  timeOf(count: number): number {
    const { counts } = this;
    const next = partitionPoint(counts.count, (i) => counts.valueAt(i) < count);
    return next === 0 ? counts.earliestS : this.between(next, count, 'valueAt', 'timeAt');
  }

  dispose(): void {
    this.counts.dispose();
  }

  private between(next: number, known: number, from: 'timeAt' | 'valueAt', to: 'timeAt' | 'valueAt'): number {
    const { counts } = this;
    const before = counts[to](next - 1);
    if (next === counts.count) return before;
    const share = (known - counts[from](next - 1)) / (counts[from](next) - counts[from](next - 1));
    return before + share * (counts[to](next) - before);
  }
}
