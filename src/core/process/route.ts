import type { Point, Rect, Side } from './geometry';
import { grown, isSideways, overlap, rectOf, SIDES, snapped, spanning } from './geometry';
import type { Pipe, ProcessSymbol } from './screen';

/** How far a pipe runs straight out of a symbol, and how far it keeps from others. */
const STUB = 20;
/** In units of length. */
const COSTS = { bend: 50, crossing: 5000, sharedPort: 40, opposedPort: 700, oddSide: 70, offCentre: 0.02 };
const NEAREST_OBSTACLES = 6;

const OUTWARD: Record<Side, Point> = {
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  top: { x: 0, y: -1 },
  bottom: { x: 0, y: 1 },
};

export interface Route {
  /** From the edge of one symbol to the edge of the other, at right angles. */
  points: Point[];
  fromSide: Side;
  toSide: Side;
}

/** Where another pipe meets a symbol. */
export interface TakenPort extends Point {
  isOutlet: boolean;
}

interface Port {
  side: Side;
  at: Point;
  stub: Point;
  cost: number;
}

const isLevel = (side: Side): boolean => side === 'left' || side === 'right';

function portsOf(
  symbol: ProcessSymbol,
  other: Point,
  chosen: Side | undefined,
  taken: TakenPort[],
  isOutlet: boolean,
): Port[] {
  // Pipes that run the same way may share a header, but an inlet and an outlet must stay apart.
  const sharingCost = (at: Point): number =>
    Math.max(
      0,
      ...taken
        .filter(({ x, y }) => x === at.x && y === at.y)
        .map((port) => (port.isOutlet === isOutlet ? COSTS.sharedPort : COSTS.opposedPort)),
    );
  const rect = rectOf(symbol);
  const isInline = (side: Side): boolean => isLevel(side) !== isSideways(symbol);
  const sides = chosen ? [chosen] : SIDES.filter((side) => symbol.kind !== 'valve' || isInline(side));
  // A vessel can be joined anywhere along a wall, which saves two bends.
  const slides = symbol.kind === 'tank' || symbol.kind === 'image';
  const along = (centre: number, wanted: number, half: number): number[] =>
    slides && Math.abs(wanted - centre) <= half - STUB ? [wanted, centre] : [centre];
  return sides.flatMap((side) => {
    const spots = isLevel(side)
      ? along(symbol.y, other.y, rect.bottom - symbol.y).map((y) => ({ x: rect[side], y }))
      : along(symbol.x, other.x, rect.right - symbol.x).map((x) => ({ x, y: rect[side] }));
    return spots.map((at) => ({
      side,
      at,
      stub: { x: at.x + OUTWARD[side].x * STUB, y: at.y + OUTWARD[side].y * STUB },
      cost: sharingCost(at) + (['pump', 'heater', 'fan'].includes(symbol.kind) && !isInline(side) ? COSTS.oddSide : 0),
    }));
  });
}

/** Without repeats, and without points that are no corner. */
function corners(points: Point[]): Point[] {
  const kept: Point[] = [];
  for (const point of points) {
    const [before, last] = [kept.at(-2), kept.at(-1)];
    if (before && ((before.x === last!.x && last!.x === point.x) || (before.y === last!.y && last!.y === point.y)))
      kept.pop();
    if (kept.at(-1)?.x !== point.x || kept.at(-1)?.y !== point.y) kept.push(point);
  }
  return kept;
}

/** Stops counting once it is past `most`. */
function costOf(points: Point[], obstacles: Rect[], most: number): number {
  const runs = points.slice(1).map((point, i) => spanning(points[i]!, point));
  let cost = runs.reduce((sum, run) => sum + run.right - run.left + run.bottom - run.top + COSTS.bend, 0);
  for (const run of runs) {
    if (cost >= most) break;
    for (const obstacle of obstacles) if (overlap(run, obstacle)) cost += COSTS.crossing;
  }
  return cost;
}

/** The cheapest of the paths that leave and enter by a side, and cross over on one line between or around the symbols. */
export function route(pipe: Pipe, symbols: Record<string, ProcessSymbol>, takenPorts: TakenPort[]): Route {
  const [from, to] = [symbols[pipe.from]!, symbols[pipe.to]!];
  const ends = [rectOf(from), rectOf(to)];
  const reach = spanning(from, to);
  const distance = ({ left, right, top, bottom }: Rect): number =>
    Math.hypot(
      Math.max(0, left - reach.right, reach.left - right),
      Math.max(0, top - reach.bottom, reach.top - bottom),
    );
  // A picture is a backdrop, which pipes may cross.
  const others = Object.values(symbols)
    .filter((symbol) => symbol !== from && symbol !== to && symbol.kind !== 'image')
    .map((symbol) => grown(rectOf(symbol), STUB / 4))
    .filter((rect) => distance(rect) < 20 * STUB)
    .toSorted((a, b) => distance(a) - distance(b));
  const lanes = [
    ...ends.map((rect) => grown(rect, STUB)),
    ...others.slice(0, NEAREST_OBSTACLES).map((rect) => grown(rect, 0.75 * STUB)),
  ];
  const obstacles = [...ends, ...others];

  let best: (Route & { cost: number }) | undefined;
  for (const start of portsOf(from, to, pipe.fromSide, takenPorts, true)) {
    for (const end of portsOf(to, from, pipe.toSide, takenPorts, false)) {
      const [a, b] = [start.stub, end.stub];
      const least = Math.abs(start.at.x - end.at.x) + Math.abs(start.at.y - end.at.y) + start.cost + end.cost;
      if (best && least + COSTS.bend >= best.cost) continue;
      const middle = { x: snapped((a.x + b.x) / 2), y: snapped((a.y + b.y) / 2) };
      const crossings = [
        ...[middle.x, a.x, b.x, ...lanes.flatMap(({ left, right }) => [left, right])].map((x) => ({
          via: [
            { x, y: a.y },
            { x, y: b.y },
          ],
          offCentre: Math.abs(x - middle.x),
        })),
        ...[middle.y, a.y, b.y, ...lanes.flatMap(({ top, bottom }) => [top, bottom])].map((y) => ({
          via: [
            { x: a.x, y },
            { x: b.x, y },
          ],
          offCentre: Math.abs(y - middle.y),
        })),
      ];
      for (const { via, offCentre } of crossings) {
        const points = corners([start.at, a, ...via, b, end.at]);
        const isSquare = leaves(points, start.side) && leaves(points.toReversed(), end.side);
        const extra = start.cost + end.cost + offCentre * COSTS.offCentre + (isSquare ? 0 : COSTS.crossing);
        const cost = extra + costOf(points, obstacles, (best?.cost ?? Infinity) - extra);
        if (!best || cost < best.cost) best = { points, fromSide: start.side, toSide: end.side, cost };
      }
    }
  }
  return best!;
}

/** Whether a path sets out away from a side. */
const leaves = ([first, second]: Point[], side: Side): boolean =>
  second !== undefined && (second.x - first!.x) * OUTWARD[side].x + (second.y - first!.y) * OUTWARD[side].y > 0;
