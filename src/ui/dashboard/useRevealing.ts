import type { RefObject } from 'react';
import { useEffect, useEffectEvent } from 'react';
import { channelsOf } from '../../core/project/references';
import type { Widget } from '../../core/project/widget';
import { useApp, useStatus, useView } from '../app';
import { shownWorkspace } from './useEditor';

const PLACING_MS = 100;

/** Scrolls to a tile, once the grid has placed it. */
export const revealSoon = (id: string, onShown?: (tile: Element) => void): void =>
  void setTimeout(() => {
    const tile = document.querySelector(`[data-widget="${id}"]`);
    tile?.scrollIntoView({ block: 'nearest' });
    if (tile) onShown?.(tile);
  }, PLACING_MS);

/** Brings tiles into view that would otherwise appear unseen. */
export function useRevealing(scroller: RefObject<HTMLElement | null>, widgets: Record<string, Widget>): void {
  const app = useApp();

  // One that is added below the fold or to another workspace.
  useEffect(
    () =>
      app.project.subscribe(({ past, project }, previous) => {
        const { shown } = past.at(-1) ?? {};
        if (!shown || past.length < previous.past.length) return;
        const added = Object.entries(project.widgets).filter(([id]) => !shown[id] && !previous.project.widgets[id]);
        const [id, widget] = added.findLast(([, { workspace }]) => workspace === shownWorkspace(app)) ?? added[0] ?? [];
        if (!widget) return;
        if (widget.workspace !== shownWorkspace(app)) app.act('view.show', { workspace: widget.workspace });
        revealSoon(id!);
      }),
    [app],
  );

  // The first plot of a file that has just been opened or chosen, unless another of its tiles is in view.
  const axis = useView((view) => view.axis);
  const onAxis = useStatus(({ labels }) =>
    Object.entries(widgets)
      .flatMap(([id, widget]) => (labels[channelsOf(widget)[0]!]?.axis === axis ? `[data-widget="${id}"]` : []))
      .join(),
  );
  const firstOnAxis = onAxis.split(',')[0];
  const reveal = useEffectEvent(() => {
    const tiles = [...(scroller.current?.querySelectorAll(onAxis) ?? [])];
    const { top = 0, bottom = 0 } = scroller.current?.getBoundingClientRect() ?? {};
    const isInView = (tile: Element): boolean =>
      tile.getBoundingClientRect().top < bottom && tile.getBoundingClientRect().bottom > top;
    if (!tiles.some(isInView)) tiles[0]?.scrollIntoView({ block: 'nearest' });
  });
  useEffect(() => {
    const timer = firstOnAxis ? setTimeout(reveal, PLACING_MS) : undefined;
    return () => clearTimeout(timer);
  }, [firstOnAxis]);
}
