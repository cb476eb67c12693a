import { partitionPoint } from '../search';
import type { Arrivals } from '../series/clock';
import type { PageStore } from '../series/pages';
import { Series } from '../series/series';

/**
 * Events, markers and bytes have arrival times, while a device's clock or a declared rate may put its samples elsewhere.
 * This goes from one to the other. With no points, the two are the same.
 */
export class ArrivalMap implements Arrivals {
  /** Each read's newest sample time, with its arrival as the value. */
  private points: Series;

  constructor(private readonly pages: PageStore) {
    this.points = new Series(pages);
  }

  get isEmpty(): boolean {
    return this.points.count === 0;
  }

  add(sampleS: number, arrivalS: number): void {
    const { points } = this;
    if (!(sampleS > points.latestS)) return;
    // A frame that was held back arrived before the last read.
    points.append(sampleS, this.isEmpty ? arrivalS : Math.max(arrivalS, points.valueAt(points.count - 1)));
  }

  toSample(arrivalS: number): number {
    return this.across(arrivalS, 'valueAt', 'timeAt');
  }

  toArrival(sampleS: number): number {
    return this.across(sampleS, 'timeAt', 'valueAt');
  }

  forgetAfter(sampleS: number): void {
    const { points } = this;
    const [, kept] = points.range(undefined, sampleS);
    if (kept === points.count) return;
    this.points = new Series(this.pages);
    for (let i = 0; i < kept; i++) this.points.append(points.timeAt(i), points.valueAt(i));
    points.dispose();
  }

  dispose(): void {
    this.points.dispose();
  }

  private across(timeS: number, from: 'timeAt' | 'valueAt', to: 'timeAt' | 'valueAt'): number {
    const { points } = this;
    if (points.count === 0 || !Number.isFinite(timeS)) return timeS;
    const next = partitionPoint(points.count, (i) => points[from](i) < timeS);
    const near = Math.min(next, points.count - 1);
    const isBetween = next > 0 && next < points.count;
    const slope = isBetween
      ? (points[to](next) - points[to](next - 1)) / (points[from](next) - points[from](next - 1))
      : 1;
    return points[to](near) + (timeS - points[from](near)) * slope;
  }
}
