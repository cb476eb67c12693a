import type { KeyboardEvent } from 'react';
import type { Point } from '../../../../core/process/geometry';
import { GRID } from '../../../../core/process/geometry';
import type { Screen } from '../../../../core/process/screen';
import type { Editing, Selection } from './useEditing';

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export const KEY_HELP = {
  'Tab, Enter': 'Choose; with Shift, several',
  Arrows: 'Move; with Alt, finely',
  'Shift+arrows': 'Resize',
  R: 'Rotate',
  P: 'Lay a pipe',
  'Ctrl+D': 'Duplicate',
  Delete: 'Remove',
};

/** What a key does, if anything. It acts on the selection, or on the focused part if that is not in it. */
export function actionOf(event: KeyboardEvent, screen: Screen, editing: Editing): (() => unknown) | undefined {
  const { key, shiftKey, altKey } = event;
  const { symbol, pipe } = (event.target as SVGElement).dataset;
  const { selection, pipeStart } = editing;
  const isElsewhere = pipe !== undefined || (symbol !== undefined && !selection.ids.includes(symbol));
  const subject: Selection = isElsewhere ? { ids: symbol ? [symbol] : [], pipe } : selection;
  const { ids } = subject;
  const onSubject = (act: () => unknown): (() => unknown) | undefined =>
    ids.length > 0 ? () => (editing.select(subject), act()) : undefined;

  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() === 'a') return () => editing.select({ ids: Object.keys(screen.symbols) });
    return key.toLowerCase() === 'd' ? onSubject(() => editing.duplicate(ids)) : undefined;
  }
  if ((key === 'Enter' || key === ' ') && (symbol ?? pipe)) {
    if (symbol && pipeStart) return () => editing.connect(pipeStart, symbol);
    if (!symbol || !shiftKey) return () => editing.select({ ids: symbol ? [symbol] : [], pipe });
    return () => editing.select({ ids: isElsewhere ? [...selection.ids, symbol] : ids.filter((id) => id !== symbol) });
  }
  if (key === 'Escape') return pipeStart ? () => editing.startPipe(undefined) : undefined;
  if (key === 'Delete' || key === 'Backspace') return () => editing.remove(subject);
  if (key.toLowerCase() === 'r') return onSubject(() => editing.rotate(ids));
  if (key.toLowerCase() === 'p') return onSubject(() => editing.startPipe(symbol ?? ids[0]));
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  const step = altKey ? 1 : GRID;
  return onSubject(() =>
    shiftKey
      ? editing.grow(ids, arrow)
      : editing.apply(['symbol.move', { ids, dx: arrow.x * step, dy: arrow.y * step }]),
  );
}
