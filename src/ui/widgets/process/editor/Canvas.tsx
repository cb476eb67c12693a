import type { DragEvent, PointerEvent, ReactNode } from 'react';
import { useId, useMemo, useRef, useState } from 'react';
import type { Point } from '../../../../core/process/geometry';
import { around, GRID, grown, rectOf, snapped, spanning } from '../../../../core/process/geometry';
import { layOut } from '../../../../core/process/layout';
import type { Screen } from '../../../../core/process/screen';
import { SYMBOL_KINDS } from '../../../../core/process/screen';
import { Drawing } from '../Drawing';
import { boxOf, viewBoxOf } from '../parts';
import type { Gesture, Grip } from './gestures';
import { previewOf, resized, shiftOf, symbolsWithin } from './gestures';
import { Handles } from './Handles';
import type { Editing } from './useEditing';

export const SYMBOL_DRAG_TYPE = 'application/x-sonde-symbol';
/** The least that is on show. It grows with the drawing. */
const SHEET = { left: 0, top: 0, right: 880, bottom: 540 };
/** A click that wobbles by less moves nothing. */
const LEAST_DRAG = 4;

export function Canvas({ screen, editing, zoom }: { screen: Screen; editing: Editing; zoom: number }): ReactNode {
  const { symbols, pipes } = screen;
  const { selection, pipeStart } = editing;
  const svg = useRef<SVGSVGElement>(null);
  const dots = useId();
  /** `on` are the symbols that it was made on. Its preview stays up until the edit has replaced them. */
  const [drag, setDrag] = useState<{ gesture: Gesture; hasMoved: boolean; isOver: boolean; on: Screen['symbols'] }>();
  const gesture = drag?.hasMoved && drag.on === symbols ? drag.gesture : undefined;
  const settled = useMemo(() => layOut(screen), [screen]);
  const shown = { symbols: previewOf(gesture, symbols), pipes };
  const unmoved = Object.entries(settled.pipes).filter(([, { pipe }]) =>
    [pipe.from, pipe.to].every((id) => shown.symbols[id] === symbols[id]),
  );
  const layout = shown.symbols === symbols ? settled : layOut(shown, Object.fromEntries(unmoved));
  const sheet = settled.bounds ? around([SHEET, grown(settled.bounds, 2 * GRID)]) : SHEET;

  const pointOf = ({ clientX, clientY }: PointerEvent | DragEvent): Point => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current!.getScreenCTM()!.inverse());
    return { x, y };
  };
  const grab = (event: PointerEvent, grip: Grip): void => {
    if (event.button !== 0) return;
    event.stopPropagation();
    if (pipeStart)
      return grip.kind === 'move' ? void editing.connect(pipeStart, grip.ids[0]!) : editing.startPipe(undefined);
    svg.current!.setPointerCapture(event.pointerId);
    const at = pointOf(event);
    setDrag({ gesture: { ...grip, from: at, to: at, isFree: false }, hasMoved: false, isOver: false, on: symbols });
  };
  const move = (event: PointerEvent): void => {
    if (!drag || drag.isOver) return;
    const [from, to] = [drag.gesture.from, pointOf(event)];
    const hasMoved = drag.hasMoved || Math.hypot(to.x - from.x, to.y - from.y) >= LEAST_DRAG;
    setDrag({ ...drag, hasMoved, on: symbols, gesture: { ...drag.gesture, to, isFree: event.altKey } });
  };
  const release = async (): Promise<void> => {
    if (!drag || drag.isOver) return;
    const ended = { ...drag, isOver: true };
    setDrag(ended);
    await finish(drag.gesture, drag.hasMoved, symbols, editing);
    setDrag((current) => (current === ended ? undefined : current));
  };
  const drop = (event: DragEvent): void => {
    const kind = SYMBOL_KINDS.find((each) => each === event.dataTransfer.getData(SYMBOL_DRAG_TYPE));
    const { x, y } = pointOf(event);
    if (kind) void editing.add(kind, { x: snapped(x), y: snapped(y) });
  };

  const start = gesture?.kind === 'pipe' ? symbols[gesture.id] : undefined;
  const target = start && symbols[symbolsWithin(gesture!.to, gesture!.to, symbols).at(-1) ?? ''];
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- each gesture has a key as well
    <svg
      ref={svg}
      className={pipeStart ? 'sheet is-piping' : 'sheet'}
      role="group"
      aria-label="Screen"
      tabIndex={0}
      viewBox={viewBoxOf(sheet)}
      style={{ width: `${zoom * 100}%`, height: `${zoom * 100}%` }}
      onPointerDown={(event) => grab(event, { kind: 'lasso', kept: event.shiftKey ? selection.ids : [] })}
      onPointerMove={move}
      onPointerUp={() => void release()}
      onPointerCancel={() => setDrag(undefined)}
      onDragOver={(event) => event.dataTransfer.types.includes(SYMBOL_DRAG_TYPE) && event.preventDefault()}
      onDrop={drop}
    >
      <pattern id={dots} x={-GRID} y={-GRID} width={2 * GRID} height={2 * GRID} patternUnits="userSpaceOnUse">
        <circle cx={GRID} cy={GRID} r={0.9} fill="var(--line-strong)" />
      </pattern>
      <rect {...boxOf(grown(sheet, sheet.right - sheet.left))} fill={`url(#${dots})`} />
      <g aria-hidden>
        <Drawing screen={shown} layout={layout} isInert />
      </g>
      <Handles screen={shown} layout={layout} editing={editing} onGrab={grab} />
      {gesture?.kind === 'lasso' && <rect className="lasso" {...boxOf(spanning(gesture.from, gesture.to))} />}
      {start && (
        <path className="lasso" d={`M${gesture!.from.x} ${gesture!.from.y}L${gesture!.to.x} ${gesture!.to.y}`} />
      )}
      {target && target !== start && <rect className="lasso" {...boxOf(grown(rectOf(target), 4))} rx={6} />}
    </svg>
  );
}

async function finish(
  gesture: Gesture,
  hasMoved: boolean,
  symbols: Screen['symbols'],
  editing: Editing,
): Promise<unknown> {
  const { from, to } = gesture;
  if (gesture.kind === 'lasso')
    return editing.select({
      ids: [...new Set([...gesture.kept, ...(hasMoved ? symbolsWithin(from, to, symbols) : [])])],
    });
  if (gesture.kind === 'pipe')
    return hasMoved
      ? editing.connect(gesture.id, symbolsWithin(to, to, symbols).at(-1) ?? gesture.id)
      : editing.startPipe(gesture.id);
  if (!hasMoved) return undefined;
  if (gesture.kind === 'resize') {
    const symbol = symbols[gesture.id];
    return symbol && editing.apply(['symbol.set', { id: gesture.id, ...resized(gesture, symbol) }]);
  }
  const { x: dx, y: dy } = shiftOf(gesture, symbols);
  return editing.apply(['symbol.move', { ids: gesture.ids, dx, dy }]);
}
