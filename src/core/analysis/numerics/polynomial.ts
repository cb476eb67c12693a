import { LeastSquares } from './leastSquares';

/** The best polynomial through points with no gaps. It is kept in powers of (x − centre) / reach, which lie within ±1. */
export class Polynomial {
  readonly squares: LeastSquares;
  readonly centre: number;
  readonly reach: number;
  /** Taken from every y first, so that a large offset costs no digits. */
  readonly base: number;
  readonly weights: number[];

  constructor(x: Float64Array, y: Float64Array, degree: number) {
    this.reach = (x.at(-1)! - x[0]!) / 2 || 1;
    this.centre = (x[0]! + x.at(-1)!) / 2;
    this.base = y[0]!;
    this.squares = new LeastSquares(degree + 1);
    const row = new Float64Array(degree + 2);
    for (let i = 0; i < x.length; i++) {
      const place = (x[i]! - this.centre) / this.reach;
      for (let k = 0, power = 1; k <= degree; k++, power *= place) row[k] = power;
      row[degree + 1] = y[i]! - this.base;
      this.squares.add(row);
    }
    this.weights = this.squares.solve();
  }

  /** Its value less `base`. */
  riseAt(x: number): number {
    const place = (x - this.centre) / this.reach;
    let sum = 0;
    for (let k = this.weights.length - 1; k >= 0; k--) sum = sum * place + this.weights[k]!;
    return sum;
  }

  /** The coefficient of this power of (x − origin), and its deviation when each y has a deviation of 1. */
  coefficient(power: number, origin = 0): { value: number; spread: number } {
    let ways = 1;
    const shares = this.weights.map((_, k) => {
      if (k < power) return 0;
      if (k > power) ways *= k / (k - power);
      return (ways * ((origin - this.centre) / this.reach) ** (k - power)) / this.reach ** power;
    });
    const value = shares.reduce((sum, share, k) => sum + share * this.weights[k]!, 0);
    return { value: power === 0 ? value + this.base : value, spread: this.squares.spreadOf(shares) };
  }
}
