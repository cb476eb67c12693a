import { placeOn } from '../../core/analysis/catalogue/image/pixels';
import type { Image, Signal } from '../../core/analysis/data';
import type { SignalFigure } from '../../core/results/figure';
import { numberText } from '../../core/results/wording';
import { partitionPoint } from '../../core/search';
import { clamp } from '../kit/clamp';
import { shortened } from '../live/format';
import { withUnit } from '../widgets/figure/numbers';
import { edgesOf } from './paintImage';

const exact = (value: number, unit: string): string => withUnit(numberText(value, 8), unit);

export function nearestIndex({ x }: Signal, wanted: number): number {
  const after = Math.min(
    x.length - 1,
    partitionPoint(x.length, (i) => x[i]! < wanted),
  );
  return after > 0 && wanted - x[after - 1]! < x[after]! - wanted ? after - 1 : after;
}

/** The first trace's sample at an index, and each other's nearest one. */
export function signalReadout({ traces }: SignalFigure, index: number): string {
  const { x, xAxis } = traces[0]!.signal;
  const values = traces.map(({ name, signal }, i) => {
    const isOver = x[index]! >= signal.x[0]! && x[index]! <= signal.x.at(-1)!;
    const value = i === 0 ? signal.y[index]! : isOver ? signal.y[nearestIndex(signal, x[index]!)]! : NaN;
    return `${shortened(name, 20)} ${exact(value, signal.yAxis.unit)}`;
  });
  return [exact(x[index]!, xAxis.unit), ...values].join(' · ');
}

export function pixelAt({ xAxis, yAxis, width, height }: Image, x: number, y: number): [column: number, row: number] {
  const indexOf = (value: number, [first, last]: [number, number], count: number): number =>
    clamp(Math.floor(((value - first) / (last - first)) * count), 0, count - 1);
  return [indexOf(x, edgesOf(xAxis, width), width), indexOf(y, edgesOf(yAxis, height), height)];
}

export function centreOf(
  { xAxis, yAxis, width, height }: Image,
  [column, row]: [number, number],
): [x: number, y: number] {
  return [placeOn(xAxis, width, column), placeOn(yAxis, height, row)];
}

export function imageReadout(image: Image, pixel: [column: number, row: number]): string {
  const { xAxis, yAxis, valueAxis, values, width } = image;
  const [x, y] = centreOf(image, pixel);
  const parts = [
    [xAxis, x],
    [yAxis, y],
    [valueAxis, values[pixel[1] * width + pixel[0]]!],
  ] as const;
  return parts.map(([{ name, unit }, value]) => `${name} ${exact(value, unit)}`).join(' · ');
}
