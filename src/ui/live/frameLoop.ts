import type { StoreApi } from 'zustand';
import type { ViewState } from '../../commands/viewState';
import { rangesNow } from '../../commands/viewState';
import type { EngineApi, ViewFrame } from '../../core/engine/api';
import { LIVE_AXIS } from '../../core/engine/api';
import { pause } from '../../core/pause';
import { followedBy } from './followed';
import { FrameBudget } from './frameBudget';
import type { LiveFeed, Subscription } from './liveFeed';
import { rangeIn } from './liveFeed';
import type { Status } from './statusMonitor';
import { beatOf, Subscriber, TEXT_INTERVAL_MS } from './subscriber';

/** A file that is being decoded changes with every frame, and drawing each would take a core from the decoding. */
const DECODING_INTERVAL_MS = 300;
/** A picture that has stood still for so long is checked on a timer, which lets the browser stop making frames. */
const RESTING = { afterMs: 1500, intervalMs: 100 };

/** Asks the engine for what is in view and due: one request for each animation frame, and one in flight. */
export class FrameLoop {
  private readonly subscribers = new Set<Subscriber>();
  /** The frames in which text changes have less room, and must not hold back the others. */
  private readonly budgets = { onBeat: new FrameBudget(), between: new FrameBudget() };
  private readonly byElement = new Map<Element | null | undefined, Set<Subscriber>>();
  private readonly inView = new IntersectionObserver((entries) => this.noteViews(entries));
  private ranges: ViewFrame['ranges'] = {};
  private revision: string | undefined;
  private cursor: number | undefined;
  private undrawn: { ranges: ViewFrame['ranges']; subscribers: Subscriber[]; budget: FrameBudget } | undefined;
  private readonly awaitingBeat: (() => void)[] = [];
  /** How many callers want what is out of view drawn. */
  private wantsAll = 0;
  private isScheduled = false;
  private isInFlight = false;
  private restTimer: ReturnType<typeof setTimeout> | undefined;
  private requestedMs = 0;
  private movedMs = 0;
  /** The frame before this one, if it drew anything. */
  private drawn: { startMs: number; budget: FrameBudget } | undefined;

  constructor(
    private readonly engine: Pick<EngineApi, 'view'>,
    private readonly view: StoreApi<ViewState>,
    private readonly status: StoreApi<Status>,
    private readonly onReplayEnd: (axis: string) => void,
  ) {
    const invalidate = (): void => this.stir(this.subscribers, 'drawAgain');
    view.subscribe(invalidate);
    status.subscribe((next, previous) => {
      if (next.labels !== previous.labels) return invalidate();
      // Something happened in the engine, so everything is behind until it says otherwise.
      this.revision = undefined;
      this.rest(0);
    });
  }

  /** The feed of the whole page, or of one tile. */
  feed(tile?: Element): LiveFeed {
    const own = tile ? new Set<Subscriber>() : this.subscribers;
    return {
      subscribe: (subscription) => this.add(subscription, subscription.element ?? tile, own),
      rangeOf: (axis) => rangesNow(this.view.getState())[axis] ?? rangeIn(this.ranges, axis),
      cursor: () => this.cursor,
      setCursor: (fraction) => {
        if (fraction === this.cursor) return;
        this.cursor = fraction;
        this.stir(this.subscribers, 'lookAgain');
      },
      invalidate: () => this.stir(own, 'drawAgain'),
      catchUp: async () => {
        // A hidden tab has no animation frames to wait for.
        if (document.hidden) return;
        this.stir(own, 'drawAgain');
        await Promise.all(Array.from(own, (subscriber) => subscriber.caughtUp()));
      },
      drawOutOfView: () => {
        this.wantsAll++;
        this.stir(this.subscribers, 'lookAgain');
        return () => void this.wantsAll--;
      },
      nextBeat: () => this.nextBeat(),
      within: (inner) => this.feed(inner),
    };
  }

  private add(subscription: Subscription, element: Element | null | undefined, own: Set<Subscriber>): () => void {
    const subscriber = new Subscriber(subscription, element);
    const neighbours = this.byElement.get(element) ?? new Set();
    this.byElement.set(element, neighbours);
    subscriber.isInView = neighbours.values().next().value?.isInView ?? true;
    if (element) this.inView.observe(element);
    const sets = [this.subscribers, own, neighbours];
    for (const set of sets) set.add(subscriber);
    this.stir([subscriber], 'drawAgain');
    return () => {
      for (const set of sets) set.delete(subscriber);
      subscriber.release();
      if (neighbours.size > 0 || this.byElement.get(element) !== neighbours) return;
      this.byElement.delete(element);
      if (element) this.inView.unobserve(element);
    };
  }

  private async nextBeat(): Promise<void> {
    const isSteady = this.cursor === undefined && !this.view.getState().ranges[LIVE_AXIS];
    // Text follows a hand at once. And frames may stop before the beat comes.
    if (isSteady && this.isMoving(performance.now()))
      await Promise.race([
        new Promise<void>((resolve) => void this.awaitingBeat.push(resolve)),
        pause(2 * TEXT_INTERVAL_MS),
      ]);
  }

  private noteViews(entries: IntersectionObserverEntry[]): void {
    const isInView = new Map(entries.map(({ target, isIntersecting }) => [target, isIntersecting]));
    const moved = [...this.subscribers].filter(({ element }) => element && isInView.has(element));
    for (const subscriber of moved) subscriber.isInView = isInView.get(subscriber.element!)!;
    this.stir(moved, 'lookAgain');
  }

  private stir(subscribers: Iterable<Subscriber>, how: 'lookAgain' | 'drawAgain'): void {
    for (const subscriber of subscribers) subscriber[how]();
    this.schedule();
  }

  private get wanted(): Subscriber[] {
    return [...this.subscribers].filter(({ isWanted }) => isWanted || this.wantsAll > 0);
  }

  private get isStirred(): boolean {
    return this.wanted.some(({ isStirred }) => isStirred);
  }

  private get isBehind(): boolean {
    return this.wanted.some((each) => each.isBehind(this.revision));
  }

  private isMoving(nowMs: number): boolean {
    return nowMs - this.movedMs < RESTING.afterMs;
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    requestAnimationFrame((nowMs) => {
      this.isScheduled = false;
      this.drawn?.budget.observe(nowMs - this.drawn.startMs);
      const { undrawn } = this;
      this.undrawn = undefined;
      this.drawn = undrawn && this.isMoving(nowMs) ? { startMs: nowMs, budget: undrawn.budget } : undefined;
      // Asking first lets the engine work on the next frame while this one is drawn.
      if (!undrawn || this.isMoving(nowMs) || this.isStirred || this.view.getState().replay) void this.request(nowMs);
      else this.rest(RESTING.intervalMs);
      if (!undrawn) return;
      this.ranges = undrawn.ranges;
      const due = undrawn.subscribers.filter((subscriber) => this.subscribers.has(subscriber));
      // Text on a canvas has the browser lay out whatever has changed in the page, so the page changes last.
      for (const subscriber of due) subscriber.draw();
      for (const subscriber of due) subscriber.write();
      if (undrawn.budget === this.budgets.onBeat) for (const resolve of this.awaitingBeat.splice(0)) resolve();
      if (this.isMoving(nowMs)) this.schedule();
    });
  }

  /** Asks again after a while, unless frames are running anyway. */
  private rest(delayMs: number): void {
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      // A hidden tab's next animation frame comes when it is shown again.
      if (document.hidden) this.schedule();
      else if (!this.isScheduled) void this.request(performance.now());
    }, delayMs);
  }

  private async request(nowMs: number): Promise<void> {
    if (this.isInFlight) return;
    const { wanted } = this;
    const { replay } = this.view.getState();
    const ranges = rangesNow(this.view.getState());
    if (replay && ranges[replay.axis]!.toS >= replay.untilS) this.onReplayEnd(replay.axis);
    const due = wanted.filter((subscriber) => subscriber.isDue(nowMs));
    if (due.length > 0 && !this.isSparingTheEngine(nowMs)) {
      this.isInFlight = true;
      await this.ask(due, ranges, nowMs).finally(() => (this.isInFlight = false));
    }
    const isLive = this.status
      .getState()
      .sources.some(({ state, decoding }) => decoding ?? (state === 'connected' || state === 'unplugged'));
    const { isBehind } = this;
    if (this.undrawn || replay || this.isStirred || (this.isMoving(nowMs) && (isLive || isBehind))) this.schedule();
    else if (isBehind || (isLive && wanted.length > 0)) this.rest(RESTING.intervalMs);
  }

  private async ask(due: Subscriber[], ranges: ViewFrame['ranges'], nowMs: number): Promise<void> {
    const seen = this.isBehind ? undefined : this.revision;
    const isOnBeat = beatOf(nowMs) !== beatOf(this.requestedMs);
    const budget = isOnBeat ? this.budgets.onBeat : this.budgets.between;
    const asks = budget.choose(due, nowMs).map((subscriber) => subscriber.ask(nowMs, isOnBeat));
    const { cursor } = this;
    this.requestedMs = nowMs;
    const frame = await this.engine.view({
      windowS: this.view.getState().windowS,
      ranges,
      cursor,
      follows: followedBy([...this.subscribers], this.status.getState()),
      traces: asks.flatMap(({ traces }) => traces),
      readings: asks.flatMap(({ readings }) => readings),
      probes: asks.flatMap(({ probes }) => probes),
      stamps: {
        traces: asks.flatMap(({ stamps }) => stamps.traces),
        probes: asks.flatMap(({ stamps }) => stamps.probes),
      },
      seen,
    });
    if (!frame) return;
    this.revision = frame.revision;
    const [shown, marks] = [JSON.stringify(frame.ranges), JSON.stringify(frame.marks)];
    const scene = { ranges: shown, marks, everything: `${shown} ${cursor} ${frame.dataRevision}` };
    const subscribers = asks.flatMap((ask) => (ask.subscriber.receive(ask, frame, scene) ? ask.subscriber : []));
    // Neither text, nor data that arrives behind a paused picture, is a reason to keep frames running.
    const isMotion = ({ interest, isOnlyText }: Subscriber): boolean =>
      !isOnlyText && (interest !== 'everything' || !ranges[LIVE_AXIS]);
    if (subscribers.some(isMotion)) this.movedMs = nowMs;
    if (isOnBeat) subscribers.push(...[...this.subscribers].filter((each) => each.settleText()));
    if (subscribers.length > 0) this.undrawn = { ranges: frame.ranges, subscribers, budget };
    else this.ranges = frame.ranges;
  }

  private isSparingTheEngine(nowMs: number): boolean {
    const { sources } = this.status.getState();
    if (this.isStirred || this.view.getState().replay || sources.some(({ state }) => state === 'connected'))
      return false;
    return sources.some(({ decoding }) => decoding) && nowMs - this.requestedMs < DECODING_INTERVAL_MS;
  }
}
