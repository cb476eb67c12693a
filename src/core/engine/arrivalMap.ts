import { partitionPoint } from '../search';
import type { PageStore } from '../series/pages';
import { Series } from '../series/series';

/**
 * Events, markers and bytes have arrival times, while a device's clock or a declared rate may put its samples elsewhere.
 * This goes from one to the other. With no points, the two are the same.
 */
export class ArrivalMap {
  /** Each read's newest sample time, with its arrival as the value. */
  private points: Series;

  constructor(private readonly pages: PageStore) {
    this.points = new Series(pages);
  }

  add(sampleS: number, arrivalS: number): void {
    if (sampleS > this.points.latestS) this.points.append(sampleS, arrivalS);
  }

  toSample(arrivalS: number): number {
    return this.across(arrivalS, 'valueAt', 'timeAt');
  }

  toArrival(sampleS: number): number {
    return this.across(sampleS, 'timeAt', 'valueAt');
  }

  clear(): void {
    this.dispose();
    this.points = new Series(this.pages);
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
