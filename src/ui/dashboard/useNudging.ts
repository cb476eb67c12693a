import type { KeyboardEvent } from 'react';
import { useMemo, useState } from 'react';
import { isSame } from '../../core/isSame';
import type { Widget } from '../../core/project/widget';
import { WIDGET_KINDS } from '../../core/project/widget';
import { useApp } from '../app';
import { duplicateTile, removeTile } from './actions';
import type { Boxes, Step } from './layout';
import { boxesOf, leastOf, moved, resized } from './layout';
import { revealSoon } from './useRevealing';

const STEPS: Record<string, Step> = {
  ArrowLeft: { dx: -1, dy: 0 },
  ArrowRight: { dx: 1, dy: 0 },
  ArrowUp: { dx: 0, dy: -1 },
  ArrowDown: { dx: 0, dy: 1 },
};

interface Nudging {
  /** Where the tiles are, with a move that has not been confirmed. */
  boxes: Boxes;
  /** The tile that is being moved. */
  held: string | undefined;
  onKey: (id: string, event: KeyboardEvent) => void;
  confirm: () => void;
  arrange: (boxes: Boxes) => void;
}

/** The keys of a tile's grip. Any number of arrow keys are one edit, made on Enter or when the focus leaves. */
export function useNudging(widgets: Record<string, Widget>): Nudging {
  const app = useApp();
  const saved = useMemo(() => boxesOf(widgets), [widgets]);
  // It holds only for the layout that it started from, so it ends with its own edit, or any other.
  const [move, setMove] = useState<{ id: string | undefined; from: Boxes; to: Boxes }>();
  if (move && move.from !== saved) setMove(undefined);
  const boxes = move?.from === saved ? move.to : saved;
  const announce = (announcement: string): void => app.editor.setState({ announcement });

  const arrange = (next: Boxes): void => {
    if (Object.keys(saved).every((id) => isSame(saved[id], next[id]))) return setMove(undefined);
    app.act('dashboard.arrange', { boxes: next });
  };
  const confirm = (): void => {
    if (!move?.id) return;
    setMove({ ...move, id: undefined });
    arrange(boxes);
    announce('Placed.');
  };
  const nudge = (id: string, step: Step, isResizing: boolean): void => {
    const least = leastOf(WIDGET_KINDS[widgets[id]!.kind].size);
    const to = isResizing ? resized(boxes, id, step, least) : moved(boxes, id, step);
    const { x, y, w, h } = to[id]!;
    setMove({ id, from: saved, to });
    revealSoon(id);
    const edge = isSame(to[id], boxes[id]) ? 'No further. ' : '';
    announce(`${edge}Column ${x + 1}, row ${y + 1}, ${w} wide and ${h} high.`);
  };
  const onKey = (id: string, event: KeyboardEvent): void => {
    const { key, shiftKey, altKey } = event;
    const hasCtrl = event.ctrlKey || event.metaKey;
    const step = hasCtrl || altKey ? undefined : STEPS[key];
    if (step) nudge(id, step, shiftKey);
    else if (move?.id && (key === 'Escape' || (hasCtrl && key === 'z'))) {
      setMove(undefined);
      announce('Put back.');
    } else if (key === 'Enter' || key === ' ') confirm();
    else if (key === 'Delete' || key === 'Backspace') removeTile(app, id);
    else if (hasCtrl && key === 'd') duplicateTile(app, id);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return { boxes, held: move?.id, onKey, confirm, arrange };
}
