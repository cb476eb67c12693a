import type { LineTemplate } from './template';

const MOST_BUCKETS = 4096;
const BUCKET_SIZE = 4;

/** The templates of a stream's lines, each linked to the one that usually follows it. */
export class TemplateCache {
  private readonly buckets = new Map<number, LineTemplate[]>();
  /** The template of the last line that had one. */
  latest: LineTemplate | undefined;

  private get isEmpty(): boolean {
    return this.buckets.size === 0;
  }

  /** Returns the first likely template for the line that `matches` accepts. */
  find(line: Uint8Array, matches: (template: LineTemplate) => boolean): LineTemplate | undefined {
    if (this.isEmpty) return undefined;
    // The expected one goes first here too, so that a line split across reads is treated like any other.
    const expected = this.latest?.next;
    const template = expected && matches(expected) ? expected : this.buckets.get(hashOfNames(line))?.find(matches);
    if (template) this.follow(template);
    return template;
  }

  add(line: Uint8Array, template: LineTemplate): void {
    if (this.buckets.size >= MOST_BUCKETS) this.clear();
    const hash = hashOfNames(line);
    this.buckets.set(hash, [template, ...(this.buckets.get(hash) ?? []).slice(0, BUCKET_SIZE - 1)]);
    this.follow(template);
  }

  clear(): void {
    if (!this.isEmpty) this.buckets.clear();
    this.latest = undefined;
  }

  private follow(template: LineTemplate): void {
    if (this.latest) this.latest.next = template;
    this.latest = template;
  }
}

/** Hashes letters and the digits that belong to them, as in `ch12`. An `e` may be an exponent's, so it is left out. */
function hashOfNames(line: Uint8Array): number {
  let hash = 0;
  let isInName = false;
  for (let i = 0; i < line.length; i++) {
    const byte = line[i]!;
    if ((byte | 0x20) === 0x65) continue;
    isInName = byte >= 0x41 || (isInName && byte >= 0x30 && byte <= 0x39);
    if (isInName) hash = (Math.imul(hash, 31) + byte) & 0x3fffffff;
  }
  return hash;
}
