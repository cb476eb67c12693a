import type { DragEvent, ReactNode, SyntheticEvent } from 'react';
import { useMemo, useRef, useState } from 'react';
import type { EventCallback, Layout } from 'react-grid-layout';
import { GridLayout } from 'react-grid-layout';
import type { Box, Widget } from '../../core/project/widget';
import { GRID_COLUMNS, GRID_ROWS, TALLEST_ROWS } from '../../core/project/grid';
import { WIDGET_KINDS } from '../../core/project/widget';
import { isControl } from '../../core/project/widgets/controls';
import { usePermitted } from '../admin/useAdmin';
import { useApp } from '../app';
import { useIsNarrow } from '../kit/useMedia';
import { useSize } from '../kit/useSize';
import { addTiles, moveTile } from './actions';
import { inReadingOrder, leastOf, spotAt } from './layout';
import { NothingYet } from './NothingYet';
import { usualSpecs } from './selection';
import { Staggered } from './Staggered';
import { Tile } from './Tile';
import { TileQueue } from './tileQueue';
import { shownWorkspace, useEditor } from './useEditor';
import { useNudging } from './useNudging';
import { useRevealing } from './useRevealing';
import 'react-grid-layout/css/styles.css';

const GAP = 8;
/** Low enough that a window 720 pixels high still shows all rows under a notice. */
const LEAST_ROW_HEIGHT = 18;
const NARROW_ROW_HEIGHT = 42;
/** A widget's head may hold controls of its own, and using one must not move the tile. */
const NOT_A_HANDLE =
  'button:not(.grip), a, input, select, textarea, label, [contenteditable], [role=slider], [role=switch]';

function narrowRows(widget: Widget): number {
  const rows = Math.min(widget.box.h, GRID_ROWS / 2);
  // Its numbers lie beside its plot on a wide screen, and below it on a narrow one.
  if (widget.kind === 'result') return rows + 2;
  // It may have been stretched to the height of a plot beside it.
  return isControl(widget) ? Math.min(rows, WIDGET_KINDS[widget.kind].size.h) : rows;
}

interface Props {
  widgets: Record<string, Widget>;
  /** The tile that has the dashboard to itself. */
  alone: string | undefined;
}

export function Grid({ widgets, alone }: Props): ReactNode {
  const app = useApp();
  const isNarrow = useIsNarrow();
  const scroller = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(scroller);
  const { boxes, held, onKey, confirm, arrange } = useNudging(widgets);
  const dragged = useEditor((state) => state.dragged);
  const offered = useMemo(() => (dragged ? usualSpecs(dragged, app.status.getState().channels) : []), [app, dragged]);
  const [spot, setSpot] = useState<Box>();
  const [queue] = useState(() => new TileQueue());
  useRevealing(scroller, widgets);

  // The order of the elements is the order of Tab.
  const entries = inReadingOrder(widgets).filter(([id]) => id === (alone ?? id));
  const isFixed = isNarrow || alone !== undefined;
  const rowHeight =
    isNarrow && !alone ? NARROW_ROW_HEIGHT : Math.max(LEAST_ROW_HEIGHT, (height - 1 - GAP) / GRID_ROWS - GAP);
  const isMovable = usePermitted() === undefined && !isFixed;
  const pitch = { x: (width - GAP) / GRID_COLUMNS, y: rowHeight + GAP };
  const layout: Layout = entries.map(([i, widget], order) => {
    if (isFixed) return { i, x: 0, y: order * GRID_ROWS, w: GRID_COLUMNS, h: alone ? GRID_ROWS : narrowRows(widget) };
    const least = leastOf(WIDGET_KINDS[widget.kind].size);
    return { i, ...boxes[i]!, minW: least.w, minH: least.h, maxH: TALLEST_ROWS };
  });

  const settle = (next: Layout): void =>
    arrange(Object.fromEntries(next.map(({ i, x, y, w, h }) => [i, { x, y, w, h }])));
  const onDragStop: EventCallback = (next, _from, item, _placeholder, event) => {
    const tab = (event.target as Element).closest<HTMLElement>('[data-workspace]')?.dataset.workspace;
    if (!tab || tab === shownWorkspace(app)) return settle(next);
    moveTile(app, item!.i, tab);
  };

  const spotUnder = (event: DragEvent): Box | undefined => {
    const [first] = isFixed ? [] : offered;
    const { left, top } = scroller.current!.getBoundingClientRect();
    const x = Math.floor((event.clientX - left - GAP / 2) / pitch.x);
    const y = Math.floor((event.clientY - top + scroller.current!.scrollTop) / pitch.y);
    const found = first && spotAt(boxes, { x, y }, WIDGET_KINDS[first.kind].size);
    if (found) event.preventDefault();
    return found;
  };
  const onDrop = (event: DragEvent): void => {
    const box = spotUnder(event);
    setSpot(undefined);
    if (box) addTiles(app, offered, 'focus', box);
  };
  const gripped = ({ target }: SyntheticEvent): string | undefined =>
    (target as Element).closest('.grip')?.closest<HTMLElement>('[data-widget]')?.dataset.widget;

  return (
    <div
      ref={scroller}
      role="presentation"
      className="tiles"
      onKeyDown={(event) => gripped(event) && onKey(gripped(event)!, event)}
      onBlur={confirm}
      onDragOver={(event) => setSpot(spotUnder(event))}
      onDragLeave={() => setSpot(undefined)}
      onDrop={onDrop}
    >
      {entries.length === 0 && <NothingYet />}
      {entries.length > 0 && width > 0 && (
        <GridLayout
          width={width}
          layout={layout}
          gridConfig={{ cols: GRID_COLUMNS, margin: [GAP, GAP], rowHeight }}
          dragConfig={{ enabled: isMovable, handle: '.tile-head', cancel: NOT_A_HANDLE }}
          resizeConfig={{ enabled: isMovable }}
          onDragStop={onDragStop}
          onResizeStop={settle}
        >
          {entries.map(([id, widget], order) => (
            <div key={id} data-widget={id} className={id === held ? 'held' : undefined}>
              <Staggered id={id} order={order} queue={queue}>
                <Tile id={id} widget={widget} isAlone={id === alone} />
              </Staggered>
            </div>
          ))}
        </GridLayout>
      )}
      {dragged && spot && (
        <div
          className="drop-spot"
          style={{
            left: GAP + spot.x * pitch.x,
            top: GAP + spot.y * pitch.y,
            width: spot.w * pitch.x - GAP,
            height: spot.h * pitch.y - GAP,
          }}
        />
      )}
    </div>
  );
}
