import { createStore } from 'zustand';
import { pause } from '../../core/pause';
import { LIMITS } from '../../core/limits';
import type { Hit, Pattern, TerminalApi } from '../../core/terminal/api';
import { messageOf } from '../../core/text';

/** Long enough to type the next letter. */
const START_MS = 120;
const FOLLOW_MS = 300;

export interface Found {
  hits: Hit[];
  /** With those that a filter has let go. */
  total: number;
  /** `full` waits to be asked for more. */
  state: 'searching' | 'following' | 'full' | 'stopped';
  /** From 0 to 1. */
  done: number;
  problem?: string;
}

/** One search, from the start of a capture on into what arrives. A filter keeps the newest hits in place of the first. */
export class Searcher {
  readonly store = createStore<Found>(() => ({ hits: [], total: 0, state: 'searching', done: 0 }));
  private from = 0;
  private count = 0;
  private most: number = LIMITS.searchHits;
  private running: AbortController | undefined;

  constructor(
    private readonly search: TerminalApi['search'],
    private readonly request: Pattern & { source: string },
    private readonly isFilter: boolean,
  ) {}

  /** Goes on from where it stopped. */
  start(): void {
    if (this.store.getState().state === 'full') this.most += LIMITS.searchHits;
    this.running?.abort();
    const { signal } = (this.running = new AbortController());
    this.store.setState({ state: 'searching' });
    this.run(signal).catch((error: unknown) => this.store.setState({ state: 'stopped', problem: messageOf(error) }));
  }

  stop(): void {
    this.running?.abort();
    this.store.setState({ state: 'stopped' });
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { isFilter, store } = this;
    for (let waitMs = START_MS; ;) {
      if (waitMs > 0) await pause(waitMs);
      if (signal.aborted) return;
      const { from } = this;
      // A hit in a line that was unfinished comes again.
      const kept = store.getState().hits.filter(({ offset }) => offset < from);
      const limit = isFilter ? this.most : this.most - kept.length;
      const step = await this.search({ ...this.request, from, limit, keep: isFilter ? 'last' : 'first', context: 0 });
      if (signal.aborted) return;
      this.from = step.next;
      this.count += step.count;
      const hits = [...kept, ...step.hits].slice(-this.most);
      const isFull = !isFilter && this.count >= this.most;
      store.setState({
        hits,
        total: this.count + step.hits.filter(({ offset }) => offset >= step.next).length,
        state: isFull ? 'full' : step.isAtEnd ? 'following' : 'searching',
        done: step.next / Math.max(1, step.bytes),
      });
      if (isFull) return;
      waitMs = step.isAtEnd ? FOLLOW_MS : 0;
    }
  }
}
