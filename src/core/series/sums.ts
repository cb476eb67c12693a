/**
 * What statistics need of some samples, leaving out gaps. Sums are of distances from `base`, which is one of the samples,
 * so a large offset costs no digits.
 */
export class Sums {
  count = 0;
  min = Infinity;
  max = -Infinity;
  base = 0;
  sum = 0;
  squares = 0;

  add(values: Float64Array, start = 0, end = values.length): this {
    let first = start;
    while (first < end && Number.isNaN(values[first])) first++;
    if (this.count === 0 && first < end) this.base = values[first]!;
    const { base } = this;
    let { min, max } = this;
    let count = end - first;
    let sum = 0;
    let squares = 0;
    for (let i = first; i < end; i++) {
      const value = values[i]!;
      if (Number.isNaN(value)) {
        count--;
        continue;
      }
      if (value < min) min = value;
      if (value > max) max = value;
      sum += value - base;
      squares += (value - base) * (value - base);
    }
    this.count += count;
    this.min = min;
    this.max = max;
    this.sum += sum;
    this.squares += squares;
    return this;
  }
}
