import { MAX, MIN, NODE_FIELDS, NODES_PER_PAGE, samplesPerNode } from '../series/pyramid';
import type { Series } from '../series/series';

/** Goes on from `index` over the pyramid's nodes whose extremes are `isSteady`, and returns where that ends. */
export function skipSteady(series: Series, index: number, isSteady: (value: number) => boolean): number {
  const { levels, covered } = series.summary();
  for (let level = levels.length - 1; level >= 0; level--) {
    const size = samplesPerNode(level);
    if (index % size !== 0 || index + size > covered) continue;
    const nodes = levels[level]!.page(Math.floor(index / size / NODES_PER_PAGE));
    const at = ((index / size) % NODES_PER_PAGE) * NODE_FIELDS;
    const [min, max] = [nodes[at + MIN]!, nodes[at + MAX]!];
    if (min <= max && !(isSteady(min) && isSteady(max))) continue;
    index += size;
    level = levels.length;
  }
  return index;
}
