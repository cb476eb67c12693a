import type { Rect, Side } from './geometry';
import { around, grown, overlap, rectOf, spanning } from './geometry';
import type { Route, TakenPort } from './route';
import { obstaclesOf, route } from './route';
import type { Pipe, ProcessSymbol, Screen } from './screen';

export const CAPTION = { lineHeight: 17, characterWidth: 7.4, gap: 7 };
/** Room for a reading and its unit, which are not known here. */
const READING_CHARACTERS = 11;
const MARGIN = 22;
const CAPTION_SIDES = ['bottom', 'top', 'right', 'left'] as const;

export interface LaidPipe extends Route {
  pipe: Pipe;
  /** It leads to an instrument or a drive, and carries nothing. */
  isSignal: boolean;
}

export interface Layout {
  /** Those whose symbols both exist. */
  pipes: Record<string, LaidPipe>;
  /** Where each symbol's words go. */
  captions: Record<string, { side: Side; rect: Rect }>;
  /** Nothing, on an empty screen. */
  bounds: Rect | undefined;
}

/**
 * Works out all that a screen does not store: the pipes' paths, a free side for each caption, and what it covers.
 * The pipes in `kept` are not routed again, which keeps a drag on a large screen quick.
 */
export function layOut({ symbols, pipes }: Screen, kept: Layout['pipes'] = {}): Layout {
  const whole = Object.entries(pipes).filter(
    ([, { from, to }]) => from !== to && Object.hasOwn(symbols, from) && Object.hasOwn(symbols, to),
  );
  const ends = whole.flatMap(([, { from, to }]) => [from, to]);
  const isInstrument = (id: string): boolean => {
    const { kind } = symbols[id]!;
    return kind === 'motor' || (['sensor', 'label'].includes(kind) && ends.indexOf(id) === ends.lastIndexOf(id));
  };
  const laid: Layout['pipes'] = {};
  const obstacles = obstaclesOf(symbols);
  const ports = new Map(Object.keys(symbols).map((id): [string, TakenPort[]] => [id, []]));
  const offset = ({ from, to }: Pipe): number =>
    Math.min(Math.abs(symbols[from]!.x - symbols[to]!.x), Math.abs(symbols[from]!.y - symbols[to]!.y)) +
    Math.hypot(symbols[from]!.x - symbols[to]!.x, symbols[from]!.y - symbols[to]!.y);
  // Short and straight pipes choose their ports first.
  for (const [id, pipe] of whole.toSorted(([, a], [, b]) => offset(a) - offset(b))) {
    const [atStart, atEnd] = [ports.get(pipe.from)!, ports.get(pipe.to)!];
    const found = kept[id] ?? route(pipe, symbols, obstacles, [...atStart, ...atEnd]);
    atStart.push({ ...found.points[0]!, isOutlet: true });
    atEnd.push({ ...found.points.at(-1)!, isOutlet: false });
    laid[id] = { ...found, pipe, isSignal: !pipe.channel && (isInstrument(pipe.from) || isInstrument(pipe.to)) };
  }

  const runs = Object.values(laid).flatMap(({ points }) =>
    points.slice(1).map((point, i) => grown(spanning(points[i]!, point), 4)),
  );
  const taken = [
    ...runs,
    ...Object.values(symbols).flatMap((symbol) => (symbol.kind === 'image' ? [] : rectOf(symbol))),
  ];
  const captions: Layout['captions'] = {};
  for (const [id, symbol] of Object.entries(symbols)) {
    const choices = CAPTION_SIDES.map((side) => ({ side, rect: captionRect(symbol, side) }));
    const reach = around(choices.map(({ rect }) => rect));
    const near = taken.filter((other) => overlap(reach, other));
    const clashes = choices.map(({ rect }) => near.filter((other) => overlap(rect, other)).length);
    captions[id] = choices[clashes.indexOf(Math.min(...clashes))]!;
    if (captionLines(symbol) > 0) taken.push(captions[id].rect);
  }
  const all = [...taken, ...Object.values(symbols).map(rectOf)];
  return { pipes: laid, captions, bounds: all.length > 0 ? grown(around(all), MARGIN) : undefined };
}

/** A tank and a label have their reading inside. */
export const hasReadingInside = ({ kind }: ProcessSymbol): boolean => kind === 'tank' || kind === 'label';

const captionLines = (symbol: ProcessSymbol): number =>
  Number(Boolean(symbol.label) && symbol.kind !== 'label') +
  Number(Boolean(symbol.channel) && !hasReadingInside(symbol));

function captionRect(symbol: ProcessSymbol, side: Side): Rect {
  const { lineHeight, characterWidth, gap } = CAPTION;
  const reading = symbol.channel && !hasReadingInside(symbol) ? READING_CHARACTERS * (symbol.showsValue ? 1.6 : 1) : 0;
  const [w, h] = [Math.max(symbol.label?.length ?? 0, reading) * characterWidth, captionLines(symbol) * lineHeight];
  const own = grown(rectOf(symbol), gap);
  const left = side === 'left' ? own.left - w : side === 'right' ? own.right : symbol.x - w / 2;
  const top = side === 'top' ? own.top - h : side === 'bottom' ? own.bottom : symbol.y - h / 2;
  return { left, top, right: left + w, bottom: top + h };
}
