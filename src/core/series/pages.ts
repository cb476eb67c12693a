import { LIMITS } from '../limits';
import type { Place } from './spill';
import { PAGE_NUMBERS, Spill } from './spill';

export const PAGE_BYTES = 8 * PAGE_NUMBERS;

/** Numbers that no longer change: in memory, in the spill file, or both. */
export class Page {
  /** Channels of one frame share their pages of times. */
  users = 1;
  place: Place | undefined;
  /** Kept apart, so that a search by time reads one page. */
  readonly first: number;
  numbers: Float64Array | undefined;

  constructor(numbers: Float64Array) {
    this.numbers = numbers;
    this.first = numbers[0]!;
  }
}

/**
 * Keeps the newest pages in memory and the rest on disk, which is what makes history unbounded. Reading a page back takes the
 * memory of one that is already written, so looking at the past never waits for a write.
 */
export class PageStore {
  readonly spill = new Spill();
  /** Both have their oldest first. */
  private readonly unwritten = new Set<Page>();
  /** Those that were read back. */
  private readonly written = new Set<Page>();

  /** `budget` is for each of the two kinds. */
  constructor(private readonly budget: number = LIMITS.sampleMemoryBytes / 2 / PAGE_BYTES) {}

  get inMemory(): number {
    return this.unwritten.size + this.written.size;
  }

  /** Room for a page. Memory is used again where it can be, because its first touch costs as much as decoding. */
  blank(): Float64Array {
    return (this.unwritten.size >= this.budget && this.spillOldest()) || new Float64Array(PAGE_NUMBERS);
  }

  seal(numbers: Float64Array): Page {
    const page = new Page(numbers);
    this.unwritten.add(page);
    return page;
  }

  /** Other reads and appends may take the result's memory, so it must not be kept across an await. */
  read(page: Page): Float64Array {
    const { written } = this;
    if (!page.place) return page.numbers!;
    if (!written.delete(page)) {
      const numbers = this.reclaim();
      this.spill.read(page.place, numbers);
      page.numbers = numbers;
    }
    written.add(page);
    return page.numbers!;
  }

  release(page: Page): void {
    if (--page.users > 0) return;
    takeOut(page.place ? this.written : this.unwritten, page);
    if (page.place) this.spill.free(page.place);
  }

  /** Moves out what piled up while the file could take nothing. */
  shrink(): void {
    while (this.unwritten.size > this.budget && this.spillOldest());
  }

  /** Returns the memory that the page had. */
  private spillOldest(): Float64Array | undefined {
    const [page] = this.unwritten;
    return page && (page.place = this.spill.write(page.numbers!)) && takeOut(this.unwritten, page);
  }

  private reclaim(): Float64Array {
    const [oldest] = this.written.size >= this.budget ? this.written : [];
    return oldest ? takeOut(this.written, oldest) : new Float64Array(PAGE_NUMBERS);
  }
}

function takeOut(pages: Set<Page>, page: Page): Float64Array {
  const { numbers } = page;
  pages.delete(page);
  page.numbers = undefined;
  return numbers!;
}
