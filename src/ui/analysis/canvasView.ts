import type { Image } from '../../core/analysis/data';
import type { Span } from '../../core/results/contents';
import type { SignalFigure } from '../../core/results/figure';
import { clamp } from '../kit/clamp';
import type { ColorResolver } from '../kit/colors';
import type { Scale } from '../widgets/figure/rulers';
import { placeOn, valueOn } from '../widgets/figure/rulers';
import type { Layout } from './axes';
import { across, upward } from './axes';
import type { Colored } from './paintImage';
import { colored, paintImage, runsDown, scaleOf } from './paintImage';
import type { SignalView } from './paintSignals';
import { paintSignals, wholeOf } from './paintSignals';
import { centreOf, imageReadout, nearestIndex, pixelAt, signalReadout } from './readout';

/** A range of x and, for an image, the pixels at two corners. */
export interface Picked extends Span {
  corners?: [[column: number, row: number], [column: number, row: number]];
}

export interface Parts {
  canvas: HTMLCanvasElement;
  cursor: HTMLElement;
  band: HTMLElement;
  readout: HTMLElement;
}

/** It carries over to a figure with the same axes, such as a filter that is run again. */
export interface KeptZoom {
  whole: string;
  zoom: Partial<Omit<Layout, 'box'>>;
}

/** A place in the plot, from 0 to 1 across and down. */
export type Place = [across: number, down: number];

/** Narrower than this share of its distance from 0, a range has too few doubles in it to draw. */
const LEAST_WIDTH = 1e-12;

/** `from` and `to` are places on the present scale. The outcome stays within the whole. */
function part(scale: Scale, whole: Scale, from: number, to: number): Scale {
  const [start, end] = [from, to].map((place) => placeOn(whole)(valueOn(scale, place))) as [number, number];
  const width = Math.min(1, end - start);
  const left = clamp(start, 0, 1 - width);
  const next = { ...whole, min: valueOn(whole, left), max: valueOn(whole, left + width) };
  return next.max - next.min > LEAST_WIDTH * Math.abs(next.max) ? next : scale;
}

/** A figure on a canvas, with its zoom, its cursor and the picked range. It holds the samples, so that React need not. */
export class CanvasView {
  private zoom: KeptZoom['zoom'] = {};
  private options: SignalView & { picked?: Picked | undefined } = {};
  private layout: Layout | undefined;
  /** A sample's index, or a pixel's column and row. */
  private at: [number, number] | undefined;
  /** Where the cursor was when a range was begun from the keyboard. */
  private anchor: [number, number] | undefined;
  private frame = 0;
  private readonly pixels: Colored | undefined;
  /** The chat may be in a window of its own, which draws while the page is hidden. */
  private readonly window: Window & typeof globalThis;
  private readonly observer: ResizeObserver;

  constructor(
    private readonly parts: Parts,
    private readonly figure: SignalFigure | Image,
    private readonly color: ColorResolver,
    earlier: KeptZoom | undefined,
  ) {
    if (earlier?.whole === this.whole()) this.zoom = earlier.zoom;
    this.pixels = figure.kind === 'image' ? colored(figure) : undefined;
    this.window = parts.canvas.ownerDocument.defaultView!;
    this.observer = new this.window.ResizeObserver(() => this.redraw());
    this.observer.observe(parts.canvas);
  }

  destroy(): KeptZoom {
    this.observer.disconnect();
    this.window.cancelAnimationFrame(this.frame);
    this.point(undefined);
    return { whole: this.whole(), zoom: this.zoom };
  }

  set(options: CanvasView['options']): void {
    const isSamePicture = options.isLogY === this.options.isLogY && options.quantity === this.options.quantity;
    this.options = options;
    if (isSamePicture) this.placeOverlays();
    else this.redraw();
  }

  placeOf({ clientX, clientY }: MouseEvent): Place {
    const { left, top } = this.parts.canvas.getBoundingClientRect();
    const { box } = this.layout ?? { box: { left: 0, top: 0, width: 1, height: 1 } };
    return [(clientX - left - box.left) / box.width, (clientY - top - box.top) / box.height];
  }

  /** Shows the part between two places, which may lie outside the plot. */
  look([left, top]: Place, [right, bottom]: Place): void {
    const { figure, layout } = this;
    if (!layout) return;
    const { x = layout.x, y = layout.y } = this.zoom;
    if (figure.kind === 'signals') this.zoom = { x: part(x, wholeOf(figure), left, right) };
    else {
      const [low, high] = runsDown(figure) ? [top, bottom] : [1 - bottom, 1 - top];
      this.zoom = {
        x: part(x, scaleOf(figure.xAxis, figure.width), left, right),
        y: part(y, scaleOf(figure.yAxis, figure.height), low, high),
      };
    }
    this.redraw();
  }

  zoomBy(factor: number, [x, y] = this.cursorPlace() ?? [0.5, 0.5]): void {
    this.look([x - x / factor, y - y / factor], [x + (1 - x) / factor, y + (1 - y) / factor]);
  }

  zoomIn(): void {
    const band = this.bandPlaces();
    if (band && band[1][0] - band[0][0] < 0.99) this.look(...band);
    else this.zoomBy(2);
  }

  showAll(): void {
    this.zoom = {};
    this.redraw();
  }

  /** Puts the cursor on the sample or pixel at a place. */
  point(place: Place | undefined): void {
    this.at = place && this.layout && this.indexAt(place);
    this.placeOverlays();
  }

  step(right: number, down: number): void {
    const { figure } = this;
    if (!this.at) return this.point([0.5, 0.5]);
    const sizes = figure.kind === 'image' ? [figure.width, figure.height] : [figure.traces[0]!.signal.x.length, 1];
    this.at = this.at.map((index, i) => clamp(index + [right, down][i]!, 0, sizes[i]! - 1)) as Place;
    const [dx, dy] = this.cursorPlace()!.map((place) => (place < 0 || place > 1 ? place - 0.5 : 0)) as Place;
    if (dx || dy) this.look([dx, dy], [1 + dx, 1 + dy]);
    this.placeOverlays();
  }

  /** What lies between two places, out to whole samples or pixels. */
  between(a: Place, b: Place): Picked {
    return this.spanning(this.indexAt(a), this.indexAt(b));
  }

  /** From the cursor to the plot's far edge, or from where a range was last begun to the cursor. */
  pickAtCursor(end: 'from' | 'to'): Picked {
    if (end === 'from') this.anchor = this.at;
    return this.spanning(this.at!, end === 'from' ? this.indexAt([1, 1]) : (this.anchor ?? this.indexAt([0, 0])));
  }

  cursorPlace(): Place | undefined {
    const { figure, at } = this;
    if (!at) return undefined;
    return figure.kind === 'image'
      ? this.placeAt(...centreOf(figure, at))
      : this.placeAt(figure.traces[0]!.signal.x[at[0]]!);
  }

  private spanning(a: [number, number], b: [number, number]): Picked {
    const [first, last] = [Math.min, Math.max].map((end) => [end(a[0], b[0]), end(a[1], b[1])]) as [Place, Place];
    if (this.figure.kind === 'image') return { corners: [first, last] };
    const { x } = this.figure.traces[0]!.signal;
    return { from: x[first[0]], to: x[last[0]] };
  }

  private whole(): string {
    const { figure } = this;
    return JSON.stringify(figure.kind === 'image' ? [figure.xAxis, figure.yAxis] : wholeOf(figure));
  }

  private indexAt([right, down]: Place): [number, number] {
    const { figure } = this;
    const { x, y } = this.layout!;
    const wanted = valueOn(x, clamp(right, 0, 1));
    if (figure.kind === 'signals') return [nearestIndex(figure.traces[0]!.signal, wanted), 0];
    return pixelAt(figure, wanted, valueOn(y, runsDown(figure) ? down : 1 - down));
  }

  private placeAt(x: number, y?: number): Place {
    const unit = { left: 0, top: 0, width: 1, height: 1 };
    const down = y === undefined ? 0.5 : upward(this.layout!.y, unit)(y);
    return [across(this.layout!.x, unit)(x), this.figure.kind === 'image' && runsDown(this.figure) ? 1 - down : down];
  }

  private bandPlaces(): [Place, Place] | undefined {
    const { figure, layout } = this;
    const { from, to, corners } = this.options.picked ?? {};
    if (!layout) return undefined;
    if (figure.kind === 'image') {
      const edge = (corner: number[], out: number): Place =>
        this.placeAt(...centreOf(figure, [corner[0]! + out, corner[1]! + out]));
      return corners && [edge(corners[0], -0.5), edge(corners[1], 0.5)];
    }
    if (from === undefined && to === undefined) return undefined;
    return [
      [this.placeAt(from ?? layout.x.min)[0], 0],
      [this.placeAt(to ?? layout.x.max)[0], 1],
    ];
  }

  private placeOverlays(): void {
    const { figure, at, layout } = this;
    const { cursor, band, readout } = this.parts;
    const put = (element: HTMLElement, corners: [Place, Place] | undefined): void => {
      element.hidden = !corners || !layout || corners[1][0] < 0 || corners[0][0] > 1;
      if (!corners || !layout) return;
      const [left, top, right, bottom] = corners.flat().map((place) => clamp(place, 0, 1)) as [...Place, ...Place];
      const { box } = layout;
      const size = {
        left: box.left + left * box.width,
        top: box.top + top * box.height,
        width: (right - left) * box.width,
        height: (bottom - top) * box.height,
      };
      for (const [name, px] of Object.entries(size)) element.style.setProperty(name, `${px}px`);
    };
    const place = this.cursorPlace();
    put(band, this.bandPlaces());
    put(
      cursor,
      place &&
        (figure.kind === 'image'
          ? [place, place]
          : [
              [place[0], 0],
              [place[0], 1],
            ]),
    );
    cursor.classList.toggle('dot-cursor', figure.kind === 'image');
    readout.textContent = !at ? '' : figure.kind === 'image' ? imageReadout(figure, at) : signalReadout(figure, at[0]);
  }

  private redraw(): void {
    this.window.cancelAnimationFrame(this.frame);
    this.frame = this.window.requestAnimationFrame(() => {
      const { figure, pixels, color } = this;
      const { canvas } = this.parts;
      const { clientWidth: width, clientHeight: height } = canvas;
      Object.assign(canvas, {
        width: Math.round(width * devicePixelRatio),
        height: Math.round(height * devicePixelRatio),
      });
      const sheet = { pen: canvas.getContext('2d')!, width, height, color };
      sheet.pen.scale(devicePixelRatio, devicePixelRatio);
      this.layout =
        figure.kind === 'image'
          ? paintImage(sheet, pixels!, this.zoom)
          : paintSignals(sheet, figure, { ...this.options, ...this.zoom });
      this.placeOverlays();
    });
  }
}
