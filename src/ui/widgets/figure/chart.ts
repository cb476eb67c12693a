import uPlot from 'uplot';
import type { ColorResolver } from '../../kit/colors';
import type { PixelBox } from '../plot/projection';
import type { Ruler } from './rulers';
import { placeOn } from './rulers';
import type { Stage } from './stage';
import { FONT } from './stage';
import 'uplot/dist/uPlot.min.css';

export interface Scene {
  x: Ruler;
  y: Ruler;
  right?: Ruler | undefined;
  /** False leaves out the grid's level lines. */
  hasRows?: boolean;
  /** The grid is drawn afterwards, underneath. */
  paint(ctx: CanvasRenderingContext2D, box: PixelBox): void;
  /** What to say at the pointer, from 0 to 1 across. */
  labelAt?(place: number): string;
}

type Side = 'x' | 'y' | 'right';

const PADDING = { top: 8, bottom: 22, left: 52, right: 18 };
const CHARACTER_PX = 6.6;

/**
 * Axes, a grid and a pointer, by uPlot. Its scales stay at 0 to 1 and the ticks are ours, because uPlot's own
 * give up beyond 17 digits, and devices print 1e21.
 */
export class Chart {
  private readonly plot: uPlot;
  private readonly observer: ResizeObserver;
  private readonly cursorLabel = Object.assign(document.createElement('span'), { className: 'cursor-time' });
  private scene: Scene | undefined;

  /** The charts that are `onTimeline` share one pointer, which all readings follow. */
  constructor({ element, resolveColor, feed }: Stage, onTimeline: boolean) {
    const unit: uPlot.Scale = { time: false, range: [0, 1] };
    const reportCursor = ({ cursor: { left = -1 }, over }: uPlot): void => {
      if (onTimeline) feed.setCursor(left < 0 ? undefined : left / over.clientWidth);
      this.labelCursor();
    };
    this.plot = new uPlot(
      {
        width: element.clientWidth,
        height: element.clientHeight,
        padding: [PADDING.top, 0, 0, 0],
        legend: { show: false },
        cursor: {
          y: false,
          points: { show: false },
          drag: { x: false, y: false },
          bind: { dblclick: () => null },
          ...(onTimeline && { sync: { key: 'dashboard' } }),
        },
        scales: { x: unit, y: unit },
        axes: [
          { ...this.axis('x', resolveColor), size: PADDING.bottom },
          { ...this.axis('y', resolveColor), size: () => this.widthOf('y', PADDING.left) },
          {
            ...this.axis('right', resolveColor),
            scale: 'y',
            // oxlint-disable-next-line typescript/no-unsafe-enum-assignment -- uPlot's enum exists only in its types
            side: 1,
            gap: 14,
            grid: { show: false },
            size: () => (this.scene?.right ? 9 + this.widthOf('right', 0) : PADDING.right),
          },
        ],
        series: [{}, { paths: () => null, points: { show: false } }],
        hooks: { drawClear: [(plot) => this.paint(plot)], setCursor: [reportCursor] },
      },
      [
        [0, 1],
        [0, 1],
      ],
      element,
    );
    this.area.append(this.cursorLabel);
    this.observer = new ResizeObserver(() => {
      this.plot.setSize({ width: element.clientWidth, height: element.clientHeight });
      feed.invalidate();
    });
    this.observer.observe(element);
  }

  /** The element over the data, inside the axes. */
  get area(): HTMLElement {
    return this.plot.over;
  }

  /** The size of that area. */
  get pixels(): number {
    return Math.max(16, Math.round(this.plot.bbox.width / devicePixelRatio) || 0);
  }

  get heightPx(): number {
    return Math.max(1, this.plot.height - PADDING.top - PADDING.bottom);
  }

  get canvas(): HTMLCanvasElement {
    return this.plot.ctx.canvas;
  }

  draw(scene: Scene): void {
    this.scene = scene;
    // Left to itself uPlot draws later, where the feed cannot time it.
    this.plot.batch(() => this.plot.redraw(false, true));
    this.labelCursor();
  }

  destroy(): void {
    this.observer.disconnect();
    this.plot.destroy();
  }

  private axis(side: Side, resolveColor: ColorResolver): uPlot.Axis {
    const places = (): number[] => {
      const ruler = this.scene?.[side];
      return ruler?.ticks.values.map(placeOn(ruler.scale)) ?? [];
    };
    return {
      font: FONT,
      stroke: resolveColor('text-soft'),
      grid: {
        stroke: resolveColor('grid'),
        width: 1,
        filter: (_, splits) => (side === 'y' && this.scene?.hasRows === false ? [] : splits),
      },
      ticks: { show: false },
      gap: 5,
      space: 1,
      splits: places,
      // A label at the very edge would be cut in half.
      values: (_, splits) =>
        (this.scene?.[side]?.ticks.labels ?? []).map((label, i) =>
          side === 'x' && (1 - splits[i]!) * this.pixels < (label.length * CHARACTER_PX) / 2 - PADDING.right
            ? ''
            : label,
        ),
    };
  }

  private widthOf(side: Side, leastPx: number): number {
    const labels = this.scene?.[side]?.ticks.labels ?? [];
    return Math.max(leastPx, 14 + 7 * Math.max(0, ...labels.map(({ length }) => length)));
  }

  private paint({ ctx, bbox }: uPlot): void {
    ctx.globalCompositeOperation = 'source-over';
    ctx.save();
    this.scene?.paint(ctx, bbox);
    ctx.restore();
    ctx.globalCompositeOperation = 'destination-over';
  }

  private labelCursor(): void {
    // uPlot reports its cursor once while it is still being made.
    const left = (this.plot as uPlot | undefined)?.cursor.left ?? -1;
    const text = left < 0 ? '' : (this.scene?.labelAt?.(left / this.pixels) ?? '');
    if (this.cursorLabel.hidden !== !text) this.cursorLabel.hidden = !text;
    if (!text) return;
    this.cursorLabel.textContent = text;
    this.cursorLabel.style.translate = left > this.pixels / 2 ? `calc(${left}px - 100% - 4px)` : `${left + 4}px`;
  }
}

export const timelineChart = (stage: Stage): Chart => new Chart(stage, true);
export const plainChart = (stage: Stage): Chart => new Chart(stage, false);
