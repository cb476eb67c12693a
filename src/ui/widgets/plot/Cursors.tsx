import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { useEffect, useMemo, useRef } from 'react';
import { createPortal } from 'react-dom';
import { useApp } from '../../app';
import { clamp } from '../../kit/clamp';
import { cssColor } from '../../kit/colors';
import { shortened } from '../../live/format';
import { rangeIn } from '../../live/liveFeed';
import type { Lines } from '../figure/useLines';
import { nameOf } from '../figure/useLines';
import { setText } from '../instrument/dom';
import { timeRows, valueRow } from './cursorReadout';
import './cursors.css';

const CURSORS = ['a', 'b'] as const;
/** Of the plot's width. */
const LONG_STEP = 0.02;
const CELLS = [...CURSORS, 'difference'].map((name) => <td key={name}>–</td>);

/** Two cursors that snap to the samples of the first trace on show, and a table of the exact samples at each. */
export default function Cursors({ id, lines, area }: { id: string; lines: Lines; area: HTMLElement }): ReactNode {
  const { feed, view, act } = useApp();
  const { axis, axisId } = lines;
  const shown = useMemo(() => lines.lines.filter(({ isHidden, source }) => !isHidden && source), [lines]);
  const handles = useRef<(HTMLElement | null)[]>([]);
  const table = useRef<HTMLTableSectionElement>(null);
  /** Key presses that wait to learn where the next sample is. */
  const steps = useRef([0, 0]);

  useEffect(() => {
    const wanted = (): number[] => view.getState().cursors[id] ?? [0, 0];
    let snappedS = wanted();
    const place = ({ fromS, toS }: { fromS: number; toS: number }): void => {
      for (const [i, handle] of handles.current.entries()) {
        if (!handle) continue;
        const share = (snappedS[i]! - fromS) / (toS - fromS);
        const percent = 100 * clamp(share, 0, 1);
        handle.style.left = `${percent}%`;
        handle.ariaValueNow = percent.toFixed(1);
        handle.classList.toggle('beyond', share < 0 || share > 1);
      }
    };
    const stopFollowing = feed.subscribe({ draw: ({ ranges }) => place(rangeIn(ranges, axisId)) });
    const stopReading = feed.subscribe<'nearest'>({
      probes: () =>
        shown.map(({ channel }) => ({ kind: 'nearest', channels: [channel], axis: axisId, timesS: wanted() })),
      draw({ probes, ranges }) {
        const samples = probes.map(({ answer }) => answer ?? []);
        const lead = samples[0] ?? [];
        snappedS = wanted().map((timeS, i) => lead[i]?.timeS ?? timeS);
        place(rangeIn(ranges, axisId));
        const rows = [...timeRows(axis, lead), ...samples.map(valueRow)];
        for (const [i, row] of [...(table.current?.rows ?? [])].entries())
          for (const [cell, text] of (rows[i] ?? []).entries()) setText(row.cells[cell + 1]!, text);
        for (const [i, sample] of lead.entries()) {
          if (handles.current[i]) handles.current[i].ariaValueText = `${rows[0]![i]}, ${rows[2]![i]}`;
          const step = Math.sign(steps.current[i]!);
          if (step === 0 || sample.wantedS !== wanted()[i]) continue;
          steps.current[i]! -= step;
          act('view.cursors', { widget: id, [CURSORS[i]!]: step > 0 ? sample.nextS : sample.previousS });
        }
      },
    });
    return () => {
      stopFollowing();
      stopReading();
    };
  }, [feed, view, act, id, shown, axis, axisId]);

  const moveTo = (i: number, share: number): void => {
    const { fromS, toS } = feed.rangeOf(axisId);
    act('view.cursors', { widget: id, [CURSORS[i]!]: fromS + clamp(share, 0, 1) * (toS - fromS) });
  };
  const drag = (i: number, { currentTarget, pointerId, clientX }: PointerEvent): void => {
    if (currentTarget.hasPointerCapture(pointerId))
      moveTo(i, (clientX - area.getBoundingClientRect().left) / area.clientWidth);
  };
  const press = (i: number, event: KeyboardEvent): void => {
    const { fromS, toS } = feed.rangeOf(axisId);
    const share = (view.getState().cursors[id]![i]! - fromS) / (toS - fromS);
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    const end = { Home: 0, End: 1 }[event.key];
    if (end !== undefined) moveTo(i, end);
    else if (!direction) return;
    else if (event.shiftKey) moveTo(i, share + direction * LONG_STEP);
    else {
      steps.current[i]! += direction;
      feed.invalidate();
    }
    event.preventDefault();
    event.stopPropagation();
  };

  const sliders = CURSORS.map((name, i) => (
    <div
      key={name}
      ref={(element) => void (handles.current[i] = element)}
      className="measuring-cursor"
      role="slider"
      tabIndex={0}
      aria-label={`Cursor ${name.toUpperCase()}`}
      aria-valuenow={0}
      data-name={name.toUpperCase()}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={(event) => drag(i, event)}
      onKeyDown={(event) => press(i, event)}
    />
  ));
  return (
    <div className="cursor-readout" tabIndex={0} role="group" aria-label="Cursor readings">
      {createPortal(sliders, area)}
      <table>
        <thead>
          <tr>
            <th scope="col">Cursor</th>
            <th scope="col">A</th>
            <th scope="col">B</th>
            <th scope="col">B − A</th>
          </tr>
        </thead>
        <tbody ref={table}>
          <tr>
            <th scope="row">{axis.kind === 'samples' ? 'Sample' : 'Time'}</th>
            {CELLS}
          </tr>
          <tr>
            <th scope="row">1/Δ</th>
            {CELLS}
          </tr>
          {shown.map((line) => (
            <tr key={line.channel}>
              <th scope="row">
                <span className="swatch" style={{ background: cssColor(line.color) }} /> {shortened(nameOf(line), 20)}
              </th>
              {CELLS}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
