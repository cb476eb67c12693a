import { colorAt, rgbaOf } from '../../core/analysis/colorMaps';
import type { Image, ImageAxis } from '../../core/analysis/data';
import type { Extent } from '../../core/series/series';
import type { Scale } from '../widgets/figure/rulers';
import { extentOfValues, levelRuler, uprightRuler } from '../widgets/figure/rulers';
import { drawableRange, ticksIn } from '../widgets/scale';
import type { Layout, Sheet } from './axes';
import { across, clipped, MARGIN, paintLabels, paintLevelAxis, roomFor, upward, writeUpright } from './axes';

const KEY = { gapPx: 12, widthPx: 12, stops: 16 };

/** An image in its colours, so that zooming need not work them out again. */
export interface Colored {
  image: Image;
  canvas: OffscreenCanvas;
  range: Extent;
}

export function colored(image: Image): Colored {
  const { width, height, values, colorRange } = image;
  const range = drawableRange(colorRange ?? extentOfValues(values), {});
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.putImageData(new ImageData(rgbaOf({ ...image, colorRange: range }), width, height), 0, 0);
  return { image, canvas, range };
}

/** The outer edges of the first and the last pixel. */
export function edgesOf({ from, to }: ImageAxis, count: number): [first: number, last: number] {
  const half = (count > 1 && to !== from ? (to - from) / (count - 1) : 1) / 2;
  return [from - half, to + half];
}

export const scaleOf = (axis: ImageAxis, count: number): Scale => ({
  min: Math.min(...edgesOf(axis, count)),
  max: Math.max(...edgesOf(axis, count)),
});

export const runsDown = ({ yAxis }: Image): boolean => yAxis.to >= yAxis.from;

export function paintImage(
  sheet: Sheet,
  { image, canvas, range }: Colored,
  view: Partial<Omit<Layout, 'box'>>,
): Layout {
  const { pen } = sheet;
  const { xAxis, yAxis, valueAxis, colorMap } = image;
  const { x = scaleOf(xAxis, image.width), y = scaleOf(yAxis, image.height) } = view;
  const fullPx = Math.max(1, sheet.height - MARGIN.top - MARGIN.bottom);
  const key = { scale: range, ticks: ticksIn(range, fullPx) };
  const [leftPx, rightPx] = [roomFor(uprightRuler(y, fullPx)), KEY.gapPx + KEY.widthPx + roomFor(key)];
  const roomPx = Math.max(1, sheet.width - leftPx - rightPx);
  // Where both axes have one unit, a circle stays round.
  const aspect = xAxis.unit === yAxis.unit ? (x.max - x.min) / (y.max - y.min) : roomPx / fullPx;
  const [width, height] = [Math.min(roomPx, fullPx * aspect), Math.min(fullPx, roomPx / aspect)];
  const box = { left: leftPx + (roomPx - width) / 2, top: MARGIN.top + (fullPx - height) / 2, width, height };
  const toX = across(x, box);
  const toY = upward(runsDown(image) ? { min: y.max, max: y.min } : y, box);

  const [left, right] = edgesOf(xAxis, image.width).map(toX) as [number, number];
  const [top, bottom] = edgesOf(yAxis, image.height).map(toY) as [number, number];
  clipped(sheet, box, () => {
    pen.imageSmoothingEnabled = right - left < image.width || bottom - top < image.height;
    pen.drawImage(canvas, left, top, right - left, bottom - top);
  });
  paintLevelAxis(sheet, box, levelRuler(x, width), xAxis);
  paintLabels(sheet, uprightRuler(y, height), toY, box.left - 6, 'right');
  writeUpright(sheet, yAxis, box.left - leftPx + 9, box);

  const bar = { left: box.left + width + KEY.gapPx, top: MARGIN.top, width: KEY.widthPx, height: fullPx };
  const gradient = pen.createLinearGradient(0, bar.top + bar.height, 0, bar.top);
  for (let i = 0; i <= KEY.stops; i++)
    gradient.addColorStop(i / KEY.stops, `rgb(${colorAt(colorMap, i / KEY.stops).join()})`);
  pen.fillStyle = gradient;
  pen.fillRect(bar.left, bar.top, bar.width, bar.height);
  paintLabels(sheet, key, upward(range, bar), bar.left + bar.width + 5, 'left');
  writeUpright(sheet, valueAxis, box.left + width + rightPx - 10, bar);
  return { box, x, y };
}
