import type { ReactNode } from 'react';
import { lazy, useEffect, useEffectEvent, useRef } from 'react';
import type { Layout } from 'react-grid-layout';
import { GridLayout } from 'react-grid-layout';
import { isSame } from '../../core/isSame';
import type { Widget } from '../../core/project/widget';
import { channelsOf } from '../../core/project/references';
import { GRID_COLUMNS, GRID_ROWS } from '../../core/project/widget';
import { useApp, useStatus, useView } from '../app';
import { DiagnoseButton } from '../diagnose/DiagnoseButton';
import { Boundary } from '../kit/Boundary';
import { useIsNarrow } from '../kit/useMedia';
import { useSize } from '../kit/useSize';
import { SourceNotices } from '../sources/SourceNotices';
import { Tile } from './Tile';
import { Toolbar } from './Toolbar';
import 'react-grid-layout/css/styles.css';
import './dashboard.css';

const Timeline = lazy(() => import('../timeline/Timeline'));

const GAP = 8;
const PLACING_MS = 100;
const LEAST_ROW_HEIGHT = 22;
const NARROW_ROW_HEIGHT = 42;

export function Dashboard(): ReactNode {
  const { act, project } = useApp();
  const widgets = useStatus((status) => status.widgets);
  const hasCapture = useStatus(({ sources }) => sources.some(({ capture }) => capture));
  const isNarrow = useIsNarrow();
  const scroller = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(scroller);
  const entries = Object.entries(widgets);

  // A tile that is added below the fold is brought into view, once the grid has placed it.
  useEffect(
    () =>
      project.subscribe(({ past }, previous) => {
        const { after, shown } = past.at(-1) ?? {};
        const added =
          past.length >= previous.past.length && Object.keys(after?.widgets ?? {}).findLast((id) => !shown?.[id]);
        if (added)
          setTimeout(
            () => scroller.current?.querySelector(`[data-widget="${added}"]`)?.scrollIntoView({ block: 'nearest' }),
            PLACING_MS,
          );
      }),
    [project],
  );

  // So is the first plot of a file that has just been opened or chosen, unless another of its tiles is in view.
  const axis = useView((view) => view.axis);
  const onAxis = useStatus(({ labels }) =>
    entries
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

  const arrange = (layout: Layout): void => {
    const boxes = Object.fromEntries(layout.map(({ i, x, y, w, h }) => [i, { x, y, w, h }]));
    if (entries.some(([id, { box }]) => !isSame(box, boxes[id]))) act('dashboard.arrange', { boxes });
  };

  return (
    <section className="dashboard" aria-label="Dashboard">
      <Toolbar />
      <div className="notices">
        <SourceNotices />
      </div>
      <div ref={scroller} className="tiles">
        {entries.length === 0 && <NothingYet />}
        {entries.length > 0 && width > 0 && (
          <GridLayout
            width={width}
            layout={isNarrow ? stacked(entries) : entries.map(([i, { box }]) => ({ i, ...box, minW: 2, minH: 2 }))}
            gridConfig={{
              cols: GRID_COLUMNS,
              margin: [GAP, GAP],
              rowHeight: isNarrow
                ? NARROW_ROW_HEIGHT
                : Math.max(LEAST_ROW_HEIGHT, (height - 1 - GAP) / GRID_ROWS - GAP),
            }}
            dragConfig={{ enabled: !isNarrow, handle: '.tile-head', cancel: 'button' }}
            resizeConfig={{ enabled: !isNarrow }}
            onDragStop={arrange}
            onResizeStop={arrange}
          >
            {entries.map(([id, widget]) => (
              <div key={id} data-widget={id}>
                <Tile id={id} widget={widget} />
              </div>
            ))}
          </GridLayout>
        )}
      </div>
      <Boundary>{hasCapture && <Timeline />}</Boundary>
    </section>
  );
}

function stacked(entries: [string, Widget][]): Layout {
  return entries
    .toSorted(([, { box: a }], [, { box: b }]) => a.y - b.y || a.x - b.x)
    .map(([i, { box }], order) => ({
      i,
      x: 0,
      y: order * GRID_ROWS,
      w: GRID_COLUMNS,
      h: Math.min(box.h, GRID_ROWS / 2),
    }));
}

function NothingYet(): ReactNode {
  const isConnected = useStatus(({ sources }) => sources.some(({ state }) => state === 'connected'));
  const hasChannels = useStatus(({ channels }) => channels.length > 0);
  const isRecording = useStatus(({ sources }) => sources.every(({ state }) => state === 'stored'));
  if (isRecording && !hasChannels)
    return <p className="empty">No channels. The Terminal and Frames tabs show what is in it.</p>;
  if (hasChannels)
    return <p className="empty">The dashboard is empty. Add a widget from the toolbar, or click a channel.</p>;
  return (
    <p className="empty">
      {isConnected
        ? 'Waiting for data. A plot appears as soon as the device prints a number.'
        : 'Connect a source to see its data.'}
      <br />
      <br />
      {isConnected && <DiagnoseButton />}
    </p>
  );
}
