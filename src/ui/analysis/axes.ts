import type { Axis } from '../../core/analysis/data';
import { headingOf } from '../../core/results/contents';
import type { ColorResolver } from '../kit/colors';
import type { Ruler, Scale } from '../widgets/figure/rulers';
import { placeOn } from '../widgets/figure/rulers';
import { FONT } from '../widgets/figure/stage';
import type { PixelBox } from '../widgets/plot/projection';
import type { Pen, ToPixel } from './traces';

export interface Sheet {
  pen: Pen;
  width: number;
  height: number;
  color: ColorResolver;
}

/** Where the data was drawn, and on what scales. An image's y runs from its top. */
export interface Layout {
  box: PixelBox;
  x: Scale;
  y: Scale;
}

export const MARGIN = { top: 10, right: 16, bottom: 36 };
const CHARACTER_PX = 6.6;

export const across = (scale: Scale, { left, width }: PixelBox): ToPixel => {
  const place = placeOn(scale);
  return (value) => left + place(value) * width;
};

export const upward = (scale: Scale, { top, height }: PixelBox): ToPixel => {
  const place = placeOn(scale);
  return (value) => top + (1 - place(value)) * height;
};

/** The room beside a plot for these rulers' labels and the axis's name. */
export const roomFor = (...rulers: Ruler[]): number =>
  28 + CHARACTER_PX * Math.max(2, ...rulers.flatMap(({ ticks }) => ticks.labels.map(({ length }) => length)));

function write({ pen, color }: Sheet, text: string, x: number, y: number, align: CanvasTextAlign): void {
  Object.assign(pen, { font: FONT, fillStyle: color('text-soft'), textAlign: align, textBaseline: 'middle' });
  pen.fillText(text, x, y);
}

export function writeUpright(sheet: Sheet, axis: Axis, x: number, { top, height }: PixelBox): void {
  const { pen } = sheet;
  const heading = headingOf(axis);
  const most = Math.floor((height + 20) / CHARACTER_PX);
  pen.save();
  pen.translate(x, top + height / 2);
  pen.rotate(-Math.PI / 2);
  write(sheet, heading.length <= most ? heading : axis.unit || `${heading.slice(0, most - 1)}…`, 0, 0, 'center');
  pen.restore();
}

export function paintLevelAxis(sheet: Sheet, box: PixelBox, { scale, ticks }: Ruler, axis: Axis): void {
  const [toX, bottom] = [across(scale, box), box.top + box.height];
  for (const [i, label] of ticks.labels.entries()) {
    const x = toX(ticks.values[i]!);
    if (x + (label.length * CHARACTER_PX) / 2 <= sheet.width) write(sheet, label, x, bottom + 11, 'center');
  }
  write(sheet, headingOf(axis), box.left + box.width / 2, bottom + 27, 'center');
}

export function paintLabels(sheet: Sheet, { ticks }: Ruler, toY: ToPixel, x: number, align: CanvasTextAlign): void {
  for (const [i, label] of ticks.labels.entries()) write(sheet, label, x, toY(ticks.values[i]!), align);
}

export function paintGrid({ pen, color }: Sheet, box: PixelBox, x: Ruler, y: Ruler): void {
  pen.fillStyle = color('grid');
  for (const left of x.ticks.values.map(across(x.scale, box))) pen.fillRect(Math.round(left), box.top, 1, box.height);
  for (const top of y.ticks.values.map(upward(y.scale, box))) pen.fillRect(box.left, Math.round(top), box.width, 1);
}

export function clipped({ pen }: Sheet, { left, top, width, height }: PixelBox, paint: () => void): void {
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  paint();
  pen.restore();
}
