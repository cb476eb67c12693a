import type { Pen, Surface } from '../instrument/useSurface';

/** Places along the bars go from 0 to 1. */
interface Face {
  vertical: boolean;
  zero: number;
  ticks: number[];
  bands: { start: number; end: number; color: string }[];
}

interface Bar {
  share: number;
  color: string;
  isStale: boolean;
}

const THICKEST_PX = { across: 32, upright: 72 };
const BAND_PX = 3;

/** Each bar has an equal lane, and grows from zero. The bands run along the edge that has the scale. */
export function paintBars(pen: Pen, { width, height, color }: Surface, face: Face, bars: Bar[]): void {
  const { vertical, zero } = face;
  const [length, breadth] = vertical ? [height, width] : [width, height];
  // Lengths run upwards, and the first lane is on the left.
  if (vertical) pen.transform(0, -1, 1, 0, 0, height);
  const lane = breadth / bars.length;
  const thickness = Math.max(2, Math.round(Math.min(lane * 0.62, THICKEST_PX[vertical ? 'upright' : 'across'])));
  const fill = (from: number, to: number, at: number, ink: string): void => {
    const long = Math.max(2, Math.abs(to - from) * length);
    pen.beginPath();
    pen.roundRect(
      Math.min(Math.min(from, to) * length, length - long),
      at,
      long,
      thickness,
      Math.min(3, thickness / 3),
    );
    pen.fillStyle = color(ink);
    pen.fill();
  };

  for (const tick of face.ticks) {
    pen.fillStyle = color(tick === zero && zero > 0 ? 'line-strong' : 'grid');
    pen.fillRect(Math.min(Math.round(tick * length), length - 1), 0, 1, breadth);
  }
  for (const { start, end, color: ink } of face.bands) {
    pen.fillStyle = color(ink);
    pen.fillRect(start * length, vertical ? 0 : breadth - BAND_PX, (end - start) * length, BAND_PX);
  }
  // When all are stale, the whole canvas is faded.
  const isAnyFresh = bars.some(({ isStale }) => !isStale);
  for (const [i, { share, color: ink, isStale }] of bars.entries()) {
    const at = Math.round((i + 0.5) * lane - thickness / 2);
    pen.globalAlpha = 1;
    fill(0, 1, at, 'gap');
    pen.globalAlpha = isStale && isAnyFresh ? 0.4 : 1;
    if (!Number.isNaN(share)) fill(zero, share, at, ink);
  }
}
