/**
 * Linear least squares, one row at a time. Rows are rotated into a triangle, which needs no memory for them and loses half
 * as many digits as the normal equations.
 */
export class LeastSquares {
  /** The sum of squared residuals. */
  misfit = 0;
  private readonly triangle: Float64Array;

  constructor(private readonly size: number) {
    this.triangle = new Float64Array(size * (size + 1));
  }

  /** `row` is the value of each term, then the value to be fitted. It is overwritten. */
  add(row: Float64Array): void {
    const { size, triangle } = this;
    for (let i = 0, at = 0; i < size; i++, at += size + 1) {
      const lead = row[i]!;
      if (lead === 0) continue;
      const diagonal = triangle[at + i]!;
      const length = Math.sqrt(diagonal * diagonal + lead * lead);
      if (length === 0) continue;
      const cos = diagonal / length;
      const sin = lead / length;
      triangle[at + i] = length;
      for (let j = i + 1; j <= size; j++) {
        const above = triangle[at + j]!;
        triangle[at + j] = cos * above + sin * row[j]!;
        row[j] = cos * row[j]! - sin * above;
      }
    }
    this.misfit += row[size]! ** 2;
  }

  /** The weight of each term. `damping` holds them back in proportion to each term's size. */
  solve(damping = 0): number[] {
    const { size, triangle } = this;
    if (damping === 0) return this.backSubstitute((i) => this.at(i, size));
    const damped = new LeastSquares(size);
    damped.triangle.set(triangle);
    for (let term = 0; term < size; term++) {
      const length = Math.hypot(...Array.from({ length: term + 1 }, (_, i) => this.at(i, term)));
      damped.add(new Float64Array(size + 1).with(term, Math.sqrt(damping) * (length || 1)));
    }
    return damped.solve();
  }

  /** The standard deviation of a weighted sum of the solution, when each fitted value has a deviation of 1. */
  spreadOf(shares: number[]): number {
    return Math.hypot(...this.forwardSubstitute(shares));
  }

  /** Weights for the terms of a row, which give how far that row's value moves a weighted sum of the solution. */
  influenceOn(shares: number[]): number[] {
    const halfway = this.forwardSubstitute(shares);
    return this.backSubstitute((i) => halfway[i]!);
  }

  private at(row: number, column: number): number {
    return this.triangle[row * (this.size + 1) + column]!;
  }

  private forwardSubstitute(targets: number[]): number[] {
    const solved: number[] = [];
    for (let i = 0; i < this.size; i++)
      solved[i] = solved.reduce((rest, value, j) => rest - this.at(j, i) * value, targets[i]!) / this.at(i, i);
    return solved;
  }

  private backSubstitute(targetAt: (row: number) => number): number[] {
    const solved = Array.from({ length: this.size }, () => 0);
    for (let i = this.size - 1; i >= 0; i--)
      solved[i] = solved.reduce((rest, value, j) => rest - this.at(i, j) * value, targetAt(i)) / this.at(i, i);
    return solved;
  }
}
