import { memoized } from '../memoized';
import type { Point, Rect, Side } from './geometry';
import { grown, isSideways, overlap, rectOf, SIDES, snapped, spanning } from './geometry';
import type { Pipe, ProcessSymbol, Screen } from './screen';

/** How far a pipe runs straight out of a symbol, and how far it keeps from others. */
const STUB = 20;
/** In units of length. */
const COSTS = { bend: 50, crossing: 5000, sharedPort: 40, opposedPort: 700, oddSide: 70, offCentre: 0.02 };
const NEAREST_OBSTACLES = 6;
const FARTHEST_OBSTACLE = 20 * STUB;
const AXES = ['x', 'y'] as const;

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

interface Obstacle {
  symbol: ProcessSymbol;
  rect: Rect;
}

/** A picture is a backdrop, which pipes may cross. */
export const obstaclesOf = (symbols: Screen['symbols']): Obstacle[] =>
  Object.values(symbols).flatMap((symbol) =>
    symbol.kind === 'image' ? [] : { symbol, rect: grown(rectOf(symbol), STUB / 4) },
  );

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

/** The nearest first. */
function nearby(obstacles: Obstacle[], from: ProcessSymbol, to: ProcessSymbol): Rect[] {
  const reach = spanning(from, to);
  const around = grown(reach, FARTHEST_OBSTACLE);
  return obstacles
    .filter(({ symbol, rect }) => overlap(rect, around) && symbol !== from && symbol !== to)
    .map(({ rect }) => ({
      rect,
      distance: Math.hypot(
        Math.max(0, rect.left - reach.right, reach.left - rect.right),
        Math.max(0, rect.top - reach.bottom, reach.top - rect.bottom),
      ),
    }))
    .filter(({ distance }) => distance < FARTHEST_OBSTACLE)
    .toSorted((a, b) => a.distance - b.distance)
    .map(({ rect }) => rect);
}

/** An edit leaves most pipes and their surroundings as they were. */
const remembered = memoized(cheapest);

export function route(pipe: Pipe, symbols: Screen['symbols'], obstacles: Obstacle[], takenPorts: TakenPort[]): Route {
  const [from, to] = [symbols[pipe.from]!, symbols[pipe.to]!];
  return remembered(pipe, from, to, nearby(obstacles, from, to), takenPorts);
}

/** The cheapest of the paths that leave and enter by a side, and cross over on one line between or around the symbols. */
function cheapest(pipe: Pipe, from: ProcessSymbol, to: ProcessSymbol, others: Rect[], takenPorts: TakenPort[]): Route {
  const ends = [rectOf(from), rectOf(to)];
  const margins = [
    ...ends.map((rect) => grown(rect, STUB)),
    ...others.slice(0, NEAREST_OBSTACLES).map((rect) => grown(rect, 0.75 * STUB)),
  ];
  const lanes = {
    x: margins.flatMap(({ left, right }) => [left, right]),
    y: margins.flatMap(({ top, bottom }) => [top, bottom]),
  };
  const obstacles = [...ends, ...others];
  const inlets = portsOf(to, from, pipe.toSide, takenPorts, false);
  const pairs = portsOf(from, to, pipe.fromSide, takenPorts, true).flatMap((start) =>
    inlets.map((end) => {
      const [across, down] = [Math.abs(start.at.x - end.at.x), Math.abs(start.at.y - end.at.y)];
      return { start, end, least: across + down + start.cost + end.cost + COSTS.bend * (across && down ? 2 : 1) };
    }),
  );

  let best: Route | undefined;
  let bestCost = Infinity;
  // The likeliest come first, so that most paths are ruled out by their length alone.
  for (const { start, end, least } of pairs.toSorted((a, b) => a.least - b.least)) {
    if (least >= bestCost) break;
    const [a, b] = [start.stub, end.stub];
    for (const axis of AXES) {
      const middle = snapped((a[axis] + b[axis]) / 2);
      for (const lane of new Set([middle, a[axis], b[axis], ...lanes[axis]])) {
        const [near, far] = [start.at[axis], end.at[axis]];
        const detour = Math.abs(near - lane) + Math.abs(lane - far) - Math.abs(near - far);
        if (least + detour >= bestCost) continue;
        const points = corners([start.at, a, onLane(a, axis, lane), onLane(b, axis, lane), b, end.at]);
        const isSquare = leaves(points, start.side) && leaves(points.toReversed(), end.side);
        const extra =
          start.cost + end.cost + Math.abs(lane - middle) * COSTS.offCentre + (isSquare ? 0 : COSTS.crossing);
        const cost = extra + costOf(points, obstacles, bestCost - extra);
        if (cost < bestCost) [best, bestCost] = [{ points, fromSide: start.side, toSide: end.side }, cost];
      }
    }
  }
  return best!;
}

const onLane = ({ x, y }: Point, axis: keyof Point, lane: number): Point =>
  axis === 'x' ? { x: lane, y } : { x, y: lane };

/** Whether a path sets out away from a side. */
const leaves = ([first, second]: Point[], side: Side): boolean =>
  second !== undefined && (second.x - first!.x) * OUTWARD[side].x + (second.y - first!.y) * OUTWARD[side].y > 0;
