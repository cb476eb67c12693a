export const CHUNK_SAMPLES = 4096;

/** The pyramid: a leaf summarises 64 samples, and each node above it 8 nodes, up to one for the chunk. */
export const LEAF_SAMPLES = 64;
export const FAN_OUT = 8;
export const TOP_LEVEL = 2;
const LEVEL_STARTS = [0, 64, 72];
const NODE_COUNT = 73;

/** A node's fields. FIRST and LAST may be gaps; MIN and MAX leave gaps out. */
export const FROM_S = 0;
export const TO_S = 1;
export const FIRST = 2;
export const MIN = 3;
export const MAX = 4;
export const LAST = 5;
const NODE_FIELDS = 6;

export const nodeAt = (level: number, index: number): number => (LEVEL_STARTS[level]! + index) * NODE_FIELDS;
export const samplesPerNode = (level: number): number => LEAF_SAMPLES << (3 * level);

/** A run of samples and their min/max pyramid. A gap is NaN. Times never decrease. */
export class Chunk {
  length = 0;
  readonly nodes: Float64Array;
  times: Float64Array;
  values: Float64Array;
  private summarised = 0;

  constructor(times: Float64Array, reused?: Chunk) {
    this.times = times;
    this.values = reused?.values ?? new Float64Array(times.length);
    this.nodes = reused?.nodes ?? new Float64Array(NODE_COUNT * NODE_FIELDS);
  }

  /** Brings the pyramid up to date with the samples added since the last call. */
  summarise(): void {
    if (this.summarised === this.length) return;
    for (let level = 0; level <= TOP_LEVEL; level++) {
      const size = samplesPerNode(level);
      for (let index = Math.floor(this.summarised / size); index * size < this.length; index++) {
        if (level === 0) this.summariseLeaf(index);
        else this.summariseNode(level, index);
      }
    }
    this.summarised = this.length;
  }

  private summariseLeaf(index: number): void {
    const { times, values, nodes } = this;
    const start = index * LEAF_SAMPLES;
    const end = Math.min(start + LEAF_SAMPLES, this.length);
    let min = Infinity;
    let max = -Infinity;
    for (let i = start; i < end; i++) {
      const value = values[i]!;
      if (value < min) min = value;
      if (value > max) max = value;
    }
    const node = nodeAt(0, index);
    nodes[node + FROM_S] = times[start]!;
    nodes[node + TO_S] = times[end - 1]!;
    nodes[node + FIRST] = values[start]!;
    nodes[node + MIN] = min;
    nodes[node + MAX] = max;
    nodes[node + LAST] = values[end - 1]!;
  }

  private summariseNode(level: number, index: number): void {
    const { nodes } = this;
    const childCount = Math.ceil(this.length / samplesPerNode(level - 1));
    const first = nodeAt(level - 1, index * FAN_OUT);
    const end = nodeAt(level - 1, Math.min((index + 1) * FAN_OUT, childCount));
    const node = nodeAt(level, index);
    nodes.copyWithin(node, first, first + NODE_FIELDS);
    for (let child = first + NODE_FIELDS; child < end; child += NODE_FIELDS) {
      nodes[node + TO_S] = nodes[child + TO_S]!;
      nodes[node + MIN] = Math.min(nodes[node + MIN]!, nodes[child + MIN]!);
      nodes[node + MAX] = Math.max(nodes[node + MAX]!, nodes[child + MAX]!);
      nodes[node + LAST] = nodes[child + LAST]!;
    }
  }
}
