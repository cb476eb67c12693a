import type { Axis } from '../../../core/engine/api';
import type { LogLine } from '../../../core/engine/instrumentApi';
import { formatTime } from '../../live/format';

const LINE_PX = 17;
/** A little under the font's own, so that a line is never thought to wrap sooner than it does. */
const CHARACTER_PX = 6.5;
const TIME_STEP_S = 0.001;

/** Puts a log's lines on the page: only those that fit, until someone comes to scroll. It holds still while scrolled back. */
export class LineList {
  private lines: LogLine[] = [];
  private rows = new Map<LogLine, HTMLElement>();
  private room = { rows: 0, columns: 1 };
  private isVisited = false;
  private readonly listening = new AbortController();
  private readonly observer: ResizeObserver;

  constructor(
    private readonly scroller: HTMLElement,
    private readonly axis: Axis,
  ) {
    const { signal } = this.listening;
    scroller.scrollTop = 0;
    for (const name of ['pointerenter', 'pointerleave', 'focus', 'blur', 'scrollend'])
      scroller.addEventListener(name, ({ type }) => this.visited(type === 'pointerenter'), { signal });
    this.observer = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      this.room = { rows: height / LINE_PX, columns: Math.max(1, width / CHARACTER_PX) };
      this.render();
    });
    this.observer.observe(scroller);
  }

  show(lines: LogLine[]): void {
    if (lines === this.lines) return;
    this.lines = lines;
    this.render();
  }

  dispose(): void {
    this.listening.abort();
    this.observer.disconnect();
  }

  private visited(isEntering: boolean): void {
    // The lines are stacked from the bottom, so scrolling back is negative.
    this.isVisited = isEntering || this.scroller.matches(':hover, :focus') || this.scroller.scrollTop < -1;
    this.render();
  }

  private lastThatFit(): LogLine[] {
    let first = this.lines.length;
    for (let rows = 0; first > 0 && rows < this.room.rows; first--)
      rows += Math.ceil(this.lines[first - 1]!.text.length / this.room.columns) || 1;
    return this.lines.slice(first);
  }

  private render(): void {
    if (this.isVisited && this.scroller.scrollTop < -1) return;
    const list = this.scroller.firstElementChild!;
    const shown = this.isVisited ? this.lines : this.lastThatFit();
    const rows = new Map(shown.map((line) => [line, this.rows.get(line) ?? this.rowFor(line)]));
    const kept = new Set<Element>(rows.values());
    // Rows that stay are not moved, which keeps a selection in them.
    for (const row of Array.from(list.children)) if (!kept.has(row)) row.remove();
    let next = list.firstElementChild;
    for (const row of kept) {
      if (row === next) next = next.nextElementSibling;
      else list.insertBefore(row, next);
    }
    this.rows = rows;
  }

  private rowFor({ text, level, timeS }: LogLine): HTMLElement {
    const part = (tag: string, textContent: string): HTMLElement =>
      Object.assign(document.createElement(tag), { textContent });
    const row = Object.assign(document.createElement('p'), { className: level ?? '' });
    if (timeS !== undefined) row.append(part('time', formatTime(this.axis, timeS, TIME_STEP_S, 1)));
    row.append(part('span', text));
    return row;
  }
}
