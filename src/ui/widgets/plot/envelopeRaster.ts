import type { Envelope } from '../../../core/series/trace';
import type { Projection, Styled } from './projection';
import { gapDetector, LINE_WIDTH } from './projection';

const OPAQUE = 0xff_00_00_00 | 0;

/**
 * Draws dense traces straight into pixels: a bar for each column, from its minimum to its maximum and on to meet
 * its neighbour. Without a GPU, a canvas takes several times as long over the same bars, and longer still to stroke them.
 */
export class EnvelopeRaster {
  private image = new ImageData(1, 1);
  private pixels = new Int32Array(1);

  /** Replaces whatever the canvas has in the projection's box. */
  draw(ctx: CanvasRenderingContext2D, envelopes: Styled<Envelope>[], project: Projection): void {
    const [left, top, width, height] = [project.box.left, project.box.top, project.box.width, project.box.height].map(
      Math.round,
    ) as [number, number, number, number];
    if (envelopes.length === 0 || !(width > 0 && height > 0)) return;
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      this.pixels = new Int32Array(this.image.data.buffer);
    }
    this.pixels.fill(0);
    for (const envelope of envelopes) this.drawEnvelope(envelope, project, left, top);
    ctx.putImageData(this.image, left, top);
  }

  private drawEnvelope(
    { trace, color, gaps, isStepped, y: ownY }: Styled<Envelope>,
    project: Projection,
    left: number,
    top: number,
  ): void {
    const { x } = project;
    const y = ownY ?? project.y;
    const { startS, stepS, first, min, max, last } = trace;
    const [red = 0, green = 0, blue = 0] = color.match(/\d+/g)!.map(Number);
    const rgb = red | (green << 8) | (blue << 16);
    const passesGap = gapDetector(gaps);
    const half = (LINE_WIDTH * devicePixelRatio) / 2;
    const origin = Math.round(x(startS)) - left;
    const columnPx = x(startS + stepS) - x(startS);
    const bar = (column: number, a: number, b: number): void => {
      // A column narrower than a pixel still gets one, or its spike would vanish.
      const start = Math.round(origin + column * columnPx);
      const end = Math.min(this.image.width, Math.max(start + 1, Math.round(origin + (column + 1) * columnPx)));
      for (let px = Math.max(0, start); px < end; px++) {
        this.fillColumn(px, Math.min(a, b) - half - top, Math.max(a, b) + half - top, rgb);
      }
    };
    let previous = -1;
    let previousY = NaN;
    for (let column = 0; column < min.length; column++) {
      if (Number.isNaN(min[column])) continue;
      if (passesGap(startS + (column + 0.5) * stepS)) previousY = NaN;
      let highest = y(max[column]!);
      let lowest = y(min[column]!);
      const rise = ((y(first[column]!) - previousY) / (column - previous)) * (isStepped ? 0 : 1);
      if (!Number.isNaN(rise)) {
        for (let between = previous + 1; between < column; between++) bar(between, previousY, (previousY += rise));
        highest = Math.min(highest, previousY);
        lowest = Math.max(lowest, previousY);
      }
      if (min[column]! <= max[column]!) bar(column, highest, lowest);
      previous = column;
      previousY = y(last[column]!);
    }
  }

  private fillColumn(px: number, from: number, to: number, rgb: number): void {
    const { pixels } = this;
    const { width, height } = this.image;
    const firstWhole = Math.ceil(from);
    const endWhole = Math.floor(to);
    const solid = rgb | OPAQUE;
    for (let at = Math.max(0, firstWhole) * width + px, end = Math.min(height, endWhole) * width; at < end; at += width)
      pixels[at] = solid;
    if (firstWhole > 0 && firstWhole <= height) this.shade((firstWhole - 1) * width + px, firstWhole - from, rgb);
    if (endWhole >= 0 && endWhole < height) this.shade(endWhole * width + px, to - endWhole, rgb);
  }

  /** Softens a bar's end. Over another trace there is no need to blend: the larger share takes the pixel. */
  private shade(at: number, coverage: number, rgb: number): void {
    if (this.pixels[at] === 0) this.pixels[at] = rgb | ((coverage * 255) << 24);
    else if (coverage > 0.5) this.pixels[at] = rgb | OPAQUE;
  }
}
