import type { Reading, ViewFrame, ViewRequest } from '../../core/engine/api';
import type { Share, Subscription } from './liveFeed';

/** Digits that change faster than this cannot be read. Any change costs the page a layout, so all come in one frame. */
export const TEXT_INTERVAL_MS = 120;
/** The browser's own work on a change, which no timer around `draw` sees. */
const UNSEEN_COST_MS = 0.1;
const COST_SMOOTHING = 0.2;

export interface Ask extends Required<Pick<ViewRequest, 'traces' | 'readings' | 'probes'>> {
  subscriber: Subscriber;
  stamps: NonNullable<ViewRequest['stamps']>;
  isForced: boolean;
  isTextDue: boolean;
}

/** Parts of a frame as text, to tell whether they have changed. */
export type Scene = Record<'ranges' | 'marks' | 'everything', string>;

export const beatOf = (nowMs: number): number => Math.floor(nowMs / TEXT_INTERVAL_MS);
const isSameReading = (a: Reading | undefined, b: Reading | undefined): boolean =>
  Object.is(a?.value, b?.value) && a?.text === b?.text && a?.isStale === b?.isStale;

/** What the feed knows of one subscription: what it has, what it costs, and whether it is owed a drawing. */
export class Subscriber {
  isInView = true;
  askedMs = -Infinity;
  /** The channels that it last asked to draw from. */
  drawnChannels: string[] = [];
  /**
   * What it is drawn for, beside what it asks. Traces and probes have their range in their stamps. What reads values may
   * show the time too, as text. What asks for nothing fetches its own data, and is told of any change.
   */
  interest: keyof Scene = 'everything';
  private drawMs = 0;
  private need: 'nothing' | 'a look' | 'a drawing' = 'a drawing';
  private share: Share | undefined;
  private revision: string | undefined;
  private scene = '';
  private isTextBehind = false;
  private readonly owed = { drawing: false, text: false };
  private readonly waiting: (() => void)[] = [];

  constructor(
    readonly subscription: Subscription,
    readonly element: Element | null | undefined,
  ) {}

  get isOnlyText(): boolean {
    return this.subscription.intervalMs === 'text';
  }

  get isWanted(): boolean {
    return this.isInView || this.waiting.length > 0;
  }

  /** It should be asked about in the next frame, whatever its interval. */
  get isStirred(): boolean {
    return this.need !== 'nothing' || this.isPending;
  }

  get costMs(): number {
    return this.isOnlyText ? 0 : this.drawMs + UNSEEN_COST_MS;
  }

  /** The user did something, so text should follow at once. */
  lookAgain(): void {
    if (this.need === 'nothing') this.need = 'a look';
  }

  drawAgain(): void {
    this.need = 'a drawing';
  }

  caughtUp(): Promise<void> {
    this.drawAgain();
    return new Promise((resolve) => void this.waiting.push(resolve));
  }

  release(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  isDue(nowMs: number): boolean {
    const { intervalMs = 0 } = this.subscription;
    if (this.isStirred) return true;
    return intervalMs === 'text' ? beatOf(nowMs) !== beatOf(this.askedMs) : nowMs - this.askedMs >= intervalMs;
  }

  isBehind(revision: string | undefined): boolean {
    return this.isStirred || this.isTextBehind || this.revision !== revision;
  }

  ask(nowMs: number, isOnBeat: boolean): Ask {
    const { subscription, share, need } = this;
    const [traces, probes] = [subscription.traces?.() ?? [], subscription.probes?.() ?? []];
    this.drawnChannels = [...traces.map(({ channel }) => channel), ...probes.flatMap(({ channels }) => channels)];
    this.askedMs = nowMs;
    this.need = 'nothing';
    return {
      subscriber: this,
      traces,
      probes,
      readings: subscription.readings ?? [],
      stamps: {
        traces: traces.map((_, i) => share?.stamps.traces[i]),
        probes: probes.map((_, i) => share?.stamps.probes[i]),
      },
      isForced: need === 'a drawing',
      isTextDue: need !== 'nothing' || isOnBeat || this.isOnlyText,
    };
  }

  /** Takes its part off the front of the frame. Returns whether there is anything to draw. */
  receive({ traces, readings, probes, isForced, isTextDue }: Ask, frame: ViewFrame, scene: Scene): boolean {
    const before = this.share;
    let isChanged = isForced;
    const renewed = <Part extends 'traces' | 'probes'>(part: Part, count: number): [ViewFrame[Part], string[]] => {
      const stamps = frame.stamps[part].splice(0, count);
      const items = frame[part].splice(0, count).map((item, i) => {
        if (stamps[i] === before?.stamps[part][i]) return before![part][i];
        isChanged = true;
        return item;
      });
      return [items as ViewFrame[Part], stamps];
    };
    const [ownTraces, traceStamps] = renewed('traces', traces.length);
    const [ownProbes, probeStamps] = renewed('probes', probes.length);
    const share = {
      ...frame,
      traces: ownTraces,
      probes: ownProbes,
      stamps: { traces: traceStamps, probes: probeStamps },
      readings: frame.readings.splice(0, readings.length),
    } as Share;
    isChanged ||= share.readings.some((reading, i) => !isSameReading(reading, before?.readings[i]));

    this.interest = traces.length + probes.length > 0 ? 'marks' : readings.length > 0 ? 'ranges' : 'everything';
    const isMoved = scene[this.interest] !== this.scene;
    if (this.interest !== 'ranges') isChanged ||= isMoved;
    this.scene = scene[this.interest];
    this.revision = frame.revision;
    if (isChanged || isMoved) this.share = share;
    this.isTextBehind ||= isChanged || isMoved;
    this.owed.drawing ||= isChanged;
    return (isTextDue && this.settleText()) || isChanged;
  }

  /** Its text is due, from its last share. Returns whether there is any to write. */
  settleText(): boolean {
    if (!this.isTextBehind) return false;
    this.isTextBehind = false;
    this.owed.text = true;
    return true;
  }

  draw(): void {
    if (!this.owed.drawing || this.isOnlyText) return;
    this.owed.drawing = false;
    const startMs = performance.now();
    this.call('draw');
    this.drawMs += (performance.now() - startMs - this.drawMs) * COST_SMOOTHING;
  }

  write(): void {
    if (this.owed.text) this.call(this.isOnlyText ? 'draw' : 'write');
    this.owed.text = false;
    if (!this.isPending) this.release();
  }

  private call(step: 'draw' | 'write'): void {
    try {
      this.subscription[step]?.(this.share!);
    } catch (error) {
      // One faulty widget must not freeze the others.
      reportError(error);
    }
  }

  private get isPending(): boolean {
    return this.share?.probes.some((probed) => probed?.isPending) ?? false;
  }
}
