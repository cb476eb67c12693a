import { MAX, MIN, NODE_FIELDS, NODES_PER_PAGE, samplesPerNode } from './pyramid';
import type { Extent, Series } from './series';

/** The exact extremes of the samples [start, end), from the largest nodes that fit. Infinite if there are none. */
export function extentBetween(series: Series, start: number, end: number): Extent {
  const { levels } = series.summary();
  const extent = { min: Infinity, max: -Infinity };
  const widen = (low: number, high: number): void => {
    if (low < extent.min) extent.min = low;
    if (high > extent.max) extent.max = high;
  };
  const cover = (level: number, from: number, to: number): void => {
    if (level < 0) {
      for (const { values } of series.runs(from, to)) for (const value of values) widen(value, value);
      return;
    }
    const size = samplesPerNode(level);
    const [first, last] = [Math.ceil(from / size), Math.floor(to / size)];
    if (first >= last) return cover(level - 1, from, to);
    for (let node = first; node < last; node++) {
      const nodes = levels[level]!.page(Math.floor(node / NODES_PER_PAGE));
      const at = (node % NODES_PER_PAGE) * NODE_FIELDS;
      widen(nodes[at + MIN]!, nodes[at + MAX]!);
    }
    cover(level - 1, from, first * size);
    cover(level - 1, last * size, to);
  };
  cover(levels.length - 1, start, end);
  return extent;
}
