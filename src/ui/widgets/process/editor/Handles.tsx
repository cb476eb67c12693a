import type { PointerEvent, ReactNode } from 'react';
import { grown, rectOf } from '../../../../core/process/geometry';
import type { Layout } from '../../../../core/process/layout';
import type { ProcessSymbol, Screen } from '../../../../core/process/screen';
import { boxOf, nameOf, pipeName } from '../parts';
import { pathThrough } from '../PipeView';
import type { Grip } from './gestures';
import type { Editing } from './useEditing';

const CORNERS = [-1, 1].flatMap((x) => [-1, 1].map((y) => ({ x, y })));
const PORT_GAP = 16;

interface Props {
  screen: Screen;
  layout: Layout;
  editing: Editing;
  onGrab: (event: PointerEvent, grip: Grip) => void;
}

/** What the pointer and the keyboard take hold of, laid over the drawing. */
export function Handles({ screen: { symbols }, layout, editing, onGrab }: Props): ReactNode {
  const { ids, pipe: chosenPipe } = editing.selection;
  const grabSymbol = (event: PointerEvent, id: string): void => {
    const others = ids.filter((other) => other !== id);
    if (event.shiftKey && ids.includes(id)) {
      event.stopPropagation();
      return editing.select({ ids: others });
    }
    const held = event.shiftKey || ids.includes(id) ? [id, ...others] : [id];
    editing.select({ ids: held });
    onGrab(event, { kind: 'move', ids: held });
  };
  const targets = (areImages: boolean): ReactNode =>
    Object.entries(symbols)
      .filter(([, { kind }]) => (kind === 'image') === areImages)
      .map(([id, symbol]) => (
        <rect
          key={id}
          className="target"
          data-symbol={id}
          role="button"
          tabIndex={0}
          aria-label={nameOf(symbol)}
          aria-pressed={ids.includes(id)}
          {...boxOf(grown(rectOf(symbol), 2))}
          rx={3}
          onPointerDown={(event) => grabSymbol(event, id)}
        />
      ));

  return (
    <>
      {targets(true)}
      {Object.entries(layout.pipes).map(([id, { pipe, points }]) => (
        <path
          key={id}
          className="pipe-target"
          data-pipe={id}
          role="button"
          tabIndex={0}
          aria-label={pipeName(pipe, symbols)}
          aria-pressed={id === chosenPipe}
          d={pathThrough(points)}
          onPointerDown={(event) => {
            event.stopPropagation();
            editing.select({ ids: [], pipe: id });
          }}
        />
      ))}
      {targets(false)}
      {ids.length === 1 && <Grips id={ids[0]!} symbol={symbols[ids[0]!]!} onGrab={onGrab} />}
    </>
  );
}

function Grips({ id, symbol, onGrab }: { id: string; symbol: ProcessSymbol } & Pick<Props, 'onGrab'>): ReactNode {
  const rect = grown(rectOf(symbol), 2);
  const { left, right, top, bottom } = grown(rect, PORT_GAP);
  const { x, y } = symbol;
  const ports = { left: [left, y], right: [right, y], top: [x, top], bottom: [x, bottom] };
  return (
    <>
      {CORNERS.map((corner) => (
        <rect
          key={`${corner.x} ${corner.y}`}
          className={corner.x === corner.y ? 'corner falling' : 'corner rising'}
          x={(corner.x < 0 ? rect.left : rect.right) - 5}
          y={(corner.y < 0 ? rect.top : rect.bottom) - 5}
          width={10}
          height={10}
          onPointerDown={(event) => onGrab(event, { kind: 'resize', id, corner })}
        />
      ))}
      {Object.entries(ports).map(([side, at]) => (
        <g
          key={side}
          className="port"
          transform={`translate(${at.join(' ')})`}
          onPointerDown={(event) => onGrab(event, { kind: 'pipe', id })}
        >
          <title>Drag to another symbol to lay a pipe</title>
          <circle r={8} />
          <path d="M-4 0h8M0-4v8" />
        </g>
      ))}
    </>
  );
}
