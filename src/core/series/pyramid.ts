import { Column } from './column';
import type { PageStore } from './pages';
import { PAGE_NUMBERS } from './spill';
import { Sums } from './sums';

/** A leaf summarises 64 samples, and each node above it 8 nodes. */
export const LEAF_SAMPLES = 64;
export const FAN_OUT = 8;

/** A node's fields. FIRST and LAST may be gaps; MIN and MAX leave gaps out. */
export const FROM_S = 0;
export const TO_S = 1;
export const FIRST = 2;
export const MIN = 3;
export const MAX = 4;
export const LAST = 5;
export const NODE_FIELDS = 6;
/** A multiple of the fan-out, so that a node's children share a page. */
export const NODES_PER_PAGE = 680;

const SUM_FIELDS = ['count', 'min', 'max', 'base', 'sum', 'squares'] as const;

export const samplesPerNode = (level: number): number => LEAF_SAMPLES * FAN_OUT ** level;

/** The extremes of ever longer runs of a series. Only whole runs have a node, so no node ever changes. */
export class Pyramid {
  readonly levels: Column[] = [];
  /** How many samples the leaves cover, and their extremes. */
  covered = 0;
  min = Infinity;
  max = -Infinity;

  /** A node's worth of numbers for each full page of samples, in the order of `SUM_FIELDS`. */
  private readonly pageSums: Column;
  private openSums = new Sums();

  constructor(private readonly pages: PageStore) {
    this.pageSums = new Column(pages);
  }

  /** Covers the whole leaves of an open page, whose first sample has the index `first`. */
  cover(times: Float64Array, values: Float64Array, first: number, filled: number): void {
    for (let start = this.covered - first; start + LEAF_SAMPLES <= filled; start += LEAF_SAMPLES) {
      const last = start + LEAF_SAMPLES - 1;
      const sums = this.openSums;
      const { min: pageMin, max: pageMax } = sums;
      sums.min = Infinity;
      sums.max = -Infinity;
      const { min, max } = sums.add(values, start, last + 1);
      sums.min = Math.min(min, pageMin);
      sums.max = Math.max(max, pageMax);
      if (min < this.min) this.min = min;
      if (max > this.max) this.max = max;
      this.covered += LEAF_SAMPLES;
      const { open: nodes, filled: at } = this.levelWithRoom(0);
      nodes[at + FROM_S] = times[start]!;
      nodes[at + TO_S] = times[last]!;
      nodes[at + FIRST] = values[start]!;
      nodes[at + MIN] = min;
      nodes[at + MAX] = max;
      nodes[at + LAST] = values[last]!;
      this.added(0);
      if (this.covered % PAGE_NUMBERS === 0) this.keepSums();
    }
  }

  /** Those of a page that is wholly covered. */
  sumsOf(page: number): Sums {
    const numbers = this.pageSums.page(Math.floor(page / NODES_PER_PAGE));
    const at = (page % NODES_PER_PAGE) * NODE_FIELDS;
    const sums = new Sums();
    for (const [i, field] of SUM_FIELDS.entries()) sums[field] = numbers[at + i]!;
    return sums;
  }

  dropBefore(sample: number): void {
    for (const [level, column] of this.levels.entries())
      column.dropPagesBefore(Math.floor(sample / samplesPerNode(level) / NODES_PER_PAGE));
    this.pageSums.dropPagesBefore(Math.floor(sample / PAGE_NUMBERS / NODES_PER_PAGE));
  }

  private keepSums(): void {
    const column = withRoom(this.pageSums);
    for (const field of SUM_FIELDS) column.open[column.filled++] = this.openSums[field];
    this.openSums = new Sums();
  }

  private levelWithRoom(level: number): Column {
    return withRoom((this.levels[level] ??= new Column(this.pages)));
  }

  private added(level: number): void {
    const column = this.levels[level]!;
    const end = (column.filled += NODE_FIELDS);
    if (end % (FAN_OUT * NODE_FIELDS) !== 0) return;
    const children = column.open;
    const first = end - FAN_OUT * NODE_FIELDS;
    const { open: nodes, filled: at } = this.levelWithRoom(level + 1);
    for (let field = 0; field < NODE_FIELDS; field++) nodes[at + field] = children[first + field]!;
    for (let child = first + NODE_FIELDS; child < end; child += NODE_FIELDS) {
      nodes[at + TO_S] = children[child + TO_S]!;
      nodes[at + MIN] = Math.min(nodes[at + MIN]!, children[child + MIN]!);
      nodes[at + MAX] = Math.max(nodes[at + MAX]!, children[child + MAX]!);
      nodes[at + LAST] = children[child + LAST]!;
    }
    this.added(level + 1);
  }
}

function withRoom(column: Column): Column {
  if (column.filled === NODES_PER_PAGE * NODE_FIELDS) column.seal();
  else if (column.filled + NODE_FIELDS > column.open.length) column.grow();
  return column;
}
