/**
 * The mean of the last `size` samples, leaving out gaps. A gap in gives a gap out.
 *
 * A running sum that subtracts old samples never recovers from one huge value. So the window is kept as the
 * tail of the previous block plus the head of this one, and both sums only ever add.
 */
export class MovingAverage {
  private readonly block: Float64Array;
  private readonly tailSums: Float64Array;
  private readonly tailCounts: Int32Array;
  private position = 0;
  private headSum = 0;
  private headCount = 0;

  constructor(private readonly size: number) {
    this.block = new Float64Array(size);
    this.tailSums = new Float64Array(size + 1);
    this.tailCounts = new Int32Array(size + 1);
  }

  /** Writes the averages after each of `values` to the start of `out`. */
  run(values: Float64Array, out: Float64Array): void {
    const { block, tailSums, tailCounts, size } = this;
    let { position, headSum, headCount } = this;
    for (let i = 0; i < values.length; i++) {
      if (position === size) {
        this.sumTails();
        position = headSum = headCount = 0;
      }
      const value = values[i]!;
      block[position++] = value;
      if (Number.isNaN(value)) {
        out[i] = NaN;
      } else {
        headSum += value;
        headCount++;
        out[i] = (headSum + tailSums[position]!) / (headCount + tailCounts[position]!);
      }
    }
    Object.assign(this, { position, headSum, headCount });
  }

  private sumTails(): void {
    const { block, tailSums, tailCounts } = this;
    for (let i = this.size - 1; i >= 0; i--) {
      const isGap = Number.isNaN(block[i]);
      tailSums[i] = tailSums[i + 1]! + (isGap ? 0 : block[i]!);
      tailCounts[i] = tailCounts[i + 1]! + (isGap ? 0 : 1);
    }
  }
}
