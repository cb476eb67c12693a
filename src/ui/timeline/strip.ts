import { pause } from '../../core/pause';
import type { Marker } from '../../core/capture/entry';
import type { Overview } from '../../core/engine/api';
import { isSame } from '../../core/isSame';
import type { TimeRange } from '../../core/series/trace';
import { extentOf } from '../../core/series/trace';
import type { App } from '../app';
import { navigationKeys, showPart, zoom } from '../dashboard/navigation';
import { clamp } from '../kit/clamp';
import type { ColorResolver } from '../kit/colors';
import { rangeIn } from '../live/liveFeed';
import type { MarkColors } from '../widgets/plot/marks';
import { markColors, paintMarks } from '../widgets/plot/marks';
import { projection } from '../widgets/plot/projection';
import { TracePainter } from '../widgets/plot/tracePainter';
import { drawableRange } from '../widgets/scale';

export interface Outline {
  range: TimeRange;
  markers: (Marker & { source: string })[];
  /** The sources that have sends to show. */
  sentTo: string[];
}

const REFRESH_MS = 400;
const DRAG_THRESHOLD_PX = 4;
const LEAST_WINDOW_PX = 6;
/** A window that covers more of the strip than this is not for dragging, so a drag chooses a range. */
const WHOLE = 0.95;
const CLICKED_SHARE = 0.1;
const MOST_SENDS_NAMED = 6;

/** Draws the timeline and takes its gestures, outside React. */
export class Strip {
  private readonly canvas = document.createElement('canvas');
  private readonly window = Object.assign(document.createElement('div'), { className: 'window' });
  private readonly painter = new TracePainter();
  private readonly stop = new AbortController();
  private readonly colors: MarkColors;
  private outline: Outline = { range: { fromS: 0, toS: 1 }, markers: [], sentTo: [] };
  private hasOutline = false;

  constructor(
    private readonly app: App,
    private readonly element: HTMLElement,
    private readonly subject: { axis: string; guide: string | undefined },
    resolveColor: ColorResolver,
    private readonly onOutline: (outline: Outline) => void,
  ) {
    this.colors = markColors(resolveColor);
    element.append(this.canvas, this.window);
    const { signal } = this.stop;
    const { axis } = subject;
    const unsubscribe = app.feed.subscribe({
      // Moving the box costs the whole page a layout, so it keeps to the beat of the text.
      intervalMs: 'text',
      draw: ({ ranges }) => this.placeWindow(rangeIn(ranges, axis)),
    });
    signal.addEventListener('abort', unsubscribe);
    element.addEventListener('pointerdown', (event) => this.drag(event), { signal });
    element.addEventListener('pointermove', (event) => void this.nameSends(event), { signal });
    element.addEventListener('dblclick', () => app.act('view.live', { axis }), { signal });
    element.addEventListener('keydown', navigationKeys(app, axis), { signal });
    element.addEventListener('keydown', (event) => this.jump(event), { signal });
    element.addEventListener('wheel', ({ deltaY }) => zoom(app, axis, Math.exp(deltaY / 400)), {
      signal,
      passive: true,
    });
    void this.follow();
  }

  centreOn(timeS: number): void {
    const [start, end] = this.fractions(this.app.feed.rangeOf(this.subject.axis));
    const width = end - start > WHOLE ? CLICKED_SHARE : end - start;
    const [centre] = this.fractions({ fromS: timeS, toS: timeS });
    this.show(centre - width / 2, centre + width / 2);
  }

  destroy(): void {
    this.stop.abort();
    this.element.replaceChildren();
  }

  private async follow(): Promise<void> {
    const { app, subject, element, stop } = this;
    for (let drawn = ''; ; await pause(REFRESH_MS)) {
      if (document.hidden && !stop.signal.aborted) continue;
      const overview = await app
        .overview(subject.axis, subject.guide, Math.max(16, element.clientWidth))
        .catch(() => undefined);
      if (stop.signal.aborted) return;
      // A banner says that the engine is silent.
      if (!overview) continue;
      const { range, marks, trace } = overview;
      const state = JSON.stringify([range, marks, element.clientWidth, extentOf([trace], range)]);
      if (state !== drawn) this.draw(overview);
      drawn = state;
    }
  }

  private draw({ range, trace, marks }: Overview): void {
    const markers = Object.entries(marks).flatMap(([source, own]) =>
      own.markers.map((marker) => ({ ...marker, source })),
    );
    const outline = { range, markers, sentTo: Object.keys(marks).filter((source) => marks[source]!.sendsS.length > 0) };
    if (!this.hasOutline || !isSame(this.outline, outline)) this.onOutline((this.outline = outline));
    this.hasOutline = true;
    this.placeWindow(this.app.feed.rangeOf(this.subject.axis));
    const { width, height } = Object.assign(this.canvas, {
      width: Math.max(1, this.element.clientWidth * devicePixelRatio),
      height: this.element.clientHeight * devicePixelRatio,
    });
    const margin = 3 * devicePixelRatio;
    const y = drawableRange(extentOf([trace], range), {});
    const ctx = this.canvas.getContext('2d')!;
    const gaps = marks[this.subject.guide?.split('.')[0] ?? '']?.gaps ?? [];
    const inner = projection(range, y, { left: 0, top: margin, width, height: height - 2 * margin });
    if (trace) this.painter.paint(ctx, [{ trace, color: this.colors.note, gaps }], inner);
    paintMarks(ctx, Object.values(marks), projection(range, y, { left: 0, top: 0, width, height }), this.colors);
  }

  private placeWindow(shown: TimeRange): void {
    const [start, end] = this.fractions(shown).map((fraction) => clamp(fraction, 0, 1)) as [number, number];
    const least = `${LEAST_WINDOW_PX}px`;
    this.window.hidden = !this.hasOutline;
    this.window.style.left = `min(${(100 * start).toFixed(1)}%, 100% - ${least})`;
    this.window.style.width = `max(${(100 * (end - start)).toFixed(1)}%, ${least})`;
  }

  private drag(down: PointerEvent): void {
    if (down.button !== 0) return;
    const { element, app, subject } = this;
    const { range } = this.outline;
    const fractionAt = ({ clientX }: PointerEvent): number =>
      clamp((clientX - element.getBoundingClientRect().left) / element.clientWidth, 0, 1);
    const [start, end] = this.fractions(app.feed.rangeOf(subject.axis));
    const from = fractionAt(down);
    const isMoving = down.target === this.window && end - start <= WHOLE;
    const listeners = new AbortController();
    let hasMoved = false;
    const move = (event: PointerEvent): void => {
      if (!(hasMoved ||= Math.abs(event.clientX - down.clientX) >= DRAG_THRESHOLD_PX)) return;
      const to = fractionAt(event);
      if (isMoving) showPart(app, subject.axis, range, start + to - from, end + to - from);
      else if (to !== from) showPart(app, subject.axis, range, Math.min(from, to), Math.max(from, to));
    };
    const finish = (): void => {
      listeners.abort();
      if (!hasMoved) this.centreOn(range.fromS + from * (range.toS - range.fromS));
    };
    element.setPointerCapture(down.pointerId);
    element.addEventListener('pointermove', move, { signal: listeners.signal });
    element.addEventListener('lostpointercapture', finish, { signal: listeners.signal });
  }

  /** The marks of sends say what was sent, as the strip's tooltip. */
  private async nameSends({ clientX, buttons }: PointerEvent): Promise<void> {
    const { element, app } = this;
    const { range, sentTo } = this.outline;
    if (buttons !== 0) return;
    const timeAt = (x: number): number =>
      range.fromS + ((x - element.getBoundingClientRect().left) / element.clientWidth) * (range.toS - range.fromS);
    const near = {
      from: timeAt(clientX - DRAG_THRESHOLD_PX),
      to: timeAt(clientX + DRAG_THRESHOLD_PX),
      last: MOST_SENDS_NAMED,
    };
    // A source may have just been removed.
    const sends = await Promise.all(sentTo.map((id) => app.run('source.sends', { id, ...near }).catch(() => [])));
    element.title = sends.flatMap((own) => own.map(({ text }) => `Sent ${text}`)).join('\n');
  }

  private jump(event: KeyboardEvent): void {
    if (event.key !== 'Home' && event.key !== 'End') return;
    event.preventDefault();
    const [start, end] = this.fractions(this.app.feed.rangeOf(this.subject.axis));
    if (event.key === 'Home') this.show(0, end - start);
    else this.show(1 - (end - start), 1);
  }

  private show(start: number, end: number): void {
    showPart(this.app, this.subject.axis, this.outline.range, start, end);
  }

  private fractions({ fromS, toS }: TimeRange): [start: number, end: number] {
    const whole = this.outline.range;
    return [(fromS - whole.fromS) / (whole.toS - whole.fromS), (toS - whole.fromS) / (whole.toS - whole.fromS)];
  }
}
