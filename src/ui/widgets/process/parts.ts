import type { Point, Rect } from '../../../core/process/geometry';
import type { Pipe, ProcessSymbol, Screen, SymbolKind } from '../../../core/process/screen';
import type { WidgetOptions } from '../../../core/project/widget';

const NONE = {};

export const screenOf = ({ symbols = NONE, pipes = NONE }: WidgetOptions<'process'>): Screen => ({ symbols, pipes });

export const kindName = (kind: SymbolKind): string => kind[0]!.toUpperCase() + kind.slice(1);
export const nameOf = ({ kind, label }: ProcessSymbol): string =>
  label ? `${kindName(kind)} ${label}` : kindName(kind);

export function pipeName({ from, to }: Pipe, symbols: Screen['symbols']): string {
  const [start, end] = [from, to].map((id) => symbols[id]?.label ?? id);
  return `Pipe from ${start} to ${end}`;
}

export const boxOf = ({ left, right, top, bottom }: Rect): Point & { width: number; height: number } => ({
  x: left,
  y: top,
  width: right - left,
  height: bottom - top,
});

export const viewBoxOf = (rect: Rect): string => Object.values(boxOf(rect)).join(' ');
