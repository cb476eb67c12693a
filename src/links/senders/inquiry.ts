import { isOver, pause } from '../../core/pause';
import type { CaptureRecord } from '../../core/capture/format';
import type { Dialect } from '../../core/send/replies/dialects';
import type { Heard } from '../../core/send/replies/exchange';
import { Exchange } from '../../core/send/replies/exchange';
import type { Turns } from '../../core/turns';
import type { Connection } from '../connection';

/** How long answers to earlier probes are waited for, once the device speaks again. */
const QUIET_MS = 10_000;

export interface Asking {
  write(line: string): Promise<void>;
  timeoutMs: number;
  signals: AbortSignal[];
}

/** The questions and answers of one opening of a link, which all of its polls share. */
export class Inquiry {
  /** One query is in flight at a time. */
  readonly turns: Turns;
  readonly opening: AbortSignal;
  private readonly exchange: Exchange;
  private onHeard: ((heard: Heard | undefined) => void) | undefined;
  private probesOwed = 0;

  constructor(
    { data, opening, queries }: Connection,
    readonly dialect: Dialect,
    /** A reply that was owed when the link closed may still come. */
    earlier: Inquiry | undefined,
  ) {
    this.opening = opening;
    this.turns = queries;
    // The decoder has followed the exchange since before any poll was armed.
    const known = data.progress ? undefined : data.decoding.replies?.exchange;
    const isInStep = known?.dialect === dialect && known.isInStep && (earlier?.isInStep ?? true);
    this.exchange = new Exchange(dialect, isInStep, {
      heard: (heard) => {
        if (heard.kind === 'probe') this.probesOwed = Math.max(0, this.probesOwed - 1);
        if (heard.kind === 'late') this.exchange.doubt();
        this.onHeard?.(heard);
      },
      unanswered: () => this.onHeard?.(undefined),
    });
    const follow = (record: CaptureRecord): void => {
      if (record.kind === 'sent') this.exchange.sent(record.bytes, record.toS);
      else if (record.kind === 'received') this.exchange.received({ ...record, offset: 0 });
      else if (record.kind === 'event' && record.event.kind === 'error') this.exchange.interrupt('damaged');
    };
    data.intake.listeners.add(follow);
    opening.addEventListener('abort', () => data.intake.listeners.delete(follow));
  }

  get isInStep(): boolean {
    return this.exchange.isInStep && this.probesOwed === 0;
  }

  /** Resolves to the reply's numbers, or to nothing if none came in time. */
  async ask(query: string, asking: Asking): Promise<number[] | undefined> {
    const heard = await this.hear('answer', asking, query);
    return heard?.kind === 'answer' && heard.query === query ? heard.numbers : undefined;
  }

  /** Probes at most once. Afterwards `isInStep` says whether it is certain that no earlier reply is on its way. */
  async regainStep(asking: Asking): Promise<void> {
    if (!this.exchange.isInStep) {
      this.probesOwed++;
      if (!(await this.hear('probe', asking, this.dialect.probe))) return;
    }
    // A device that was off never answers the earlier probes. A slow one does, and that must not pass for a later one's answer.
    const timeoutMs = Math.max(asking.timeoutMs, QUIET_MS);
    while (this.probesOwed > 0 && (await this.hear('probe', { ...asking, timeoutMs })));
    if (!isOver(asking.signals)) this.probesOwed = 0;
  }

  private async hear(kind: Heard['kind'], asking: Asking, line?: string): Promise<Heard | undefined> {
    const ending = new AbortController();
    let found: Heard | undefined;
    // Before the write, because a reply can beat it.
    this.onHeard = (heard) => {
      if (found || (heard ? heard.kind !== kind : kind !== 'answer')) return;
      found = heard;
      ending.abort();
    };
    try {
      if (line !== undefined) await asking.write(line);
      await pause(asking.timeoutMs, ...asking.signals, ending.signal);
      return found;
    } finally {
      this.onHeard = undefined;
    }
  }
}
