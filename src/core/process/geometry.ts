import type { ProcessSymbol, SymbolKind } from './screen';

export const SIDES = ['left', 'right', 'top', 'bottom'] as const;
export type Side = (typeof SIDES)[number];

export const GRID = 10;
export const FARTHEST = 10_000;
export const SMALLEST = 20;
export const LARGEST = 4000;

export interface Point {
  x: number;
  y: number;
}

export type Rect = Record<Side, number>;

const SIZES: Record<SymbolKind, [w: number, h: number]> = {
  tank: [120, 180],
  pump: [60, 60],
  valve: [60, 40],
  motor: [60, 40],
  fan: [60, 60],
  heater: [80, 60],
  sensor: [40, 40],
  label: [140, 40],
  image: [160, 120],
};

/** Before it is turned. */
export const sizeOf = ({ kind, w, h }: Pick<ProcessSymbol, 'kind' | 'w' | 'h'>): { w: number; h: number } => ({
  w: w ?? SIZES[kind][0],
  h: h ?? SIZES[kind][1],
});

export const isSideways = ({ rotation = 0 }: ProcessSymbol): boolean => rotation % 180 !== 0;

/** A symbol's `x` and `y` are its centre, so that those with the same `y` are joined by a straight pipe. */
export function rectOf(symbol: ProcessSymbol): Rect {
  const { w, h } = sizeOf(symbol);
  const [across, down] = isSideways(symbol) ? [h / 2, w / 2] : [w / 2, h / 2];
  return { left: symbol.x - across, right: symbol.x + across, top: symbol.y - down, bottom: symbol.y + down };
}

export const grown = ({ left, right, top, bottom }: Rect, margin: number): Rect => ({
  left: left - margin,
  right: right + margin,
  top: top - margin,
  bottom: bottom + margin,
});

export const overlap = (a: Rect, b: Rect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const spanning = (a: Point, b: Point): Rect => ({
  left: Math.min(a.x, b.x),
  right: Math.max(a.x, b.x),
  top: Math.min(a.y, b.y),
  bottom: Math.max(a.y, b.y),
});

export const around = (rects: Rect[]): Rect => ({
  left: Math.min(...rects.map(({ left }) => left)),
  right: Math.max(...rects.map(({ right }) => right)),
  top: Math.min(...rects.map(({ top }) => top)),
  bottom: Math.max(...rects.map(({ bottom }) => bottom)),
});

export const snapped = (value: number, step = GRID): number => Math.round(value / step) * step || 0;

const SPOTS = { first: { x: 120, y: 160 }, step: { x: 160, y: 220 }, inRow: 6, clearance: 20 };

/** The first spot, row by row, where a symbol touches no other. */
export function freeSpot(symbol: ProcessSymbol, others: ProcessSymbol[]): Point {
  const { first, step, inRow, clearance } = SPOTS;
  const taken = others.map((other) => grown(rectOf(other), clearance));
  for (let i = 0; ; i++) {
    const spot = { x: first.x + (i % inRow) * step.x, y: first.y + Math.floor(i / inRow) * step.y };
    const rect = rectOf({ ...symbol, ...spot });
    if (spot.y + step.y > FARTHEST || !taken.some((other) => overlap(rect, other))) return spot;
  }
}
