import type { ReactNode } from 'react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { useApp, useStatus } from '../../app';
import { cssColor } from '../../kit/colors';
import { useSize } from '../../kit/useSize';
import { readingFormatter } from '../../live/format';
import { bestFreshnessOf, freshnessOf, setAttribute, setText } from '../instrument/dom';
import { useExtents } from '../instrument/useScale';
import type { WidgetProps } from '../view';
import '../instrument/instrument.css';
import './table.css';

const ROW_PX = 24;
/** Rows come and go this many at a time, and as many are kept ready beyond each edge. */
const BLOCK_ROWS = 4;
const [VALUE, MIN, MAX] = [1, 3, 4];

/** Only the rows in view are on the page or asked of the engine, so a thousand cost no more than twenty. */
export default function Table({ widget }: WidgetProps<'table'>): ReactNode {
  const { feed } = useApp();
  const labels = useStatus((status) => status.labels);
  const all = useMemo(
    () => [...new Set(widget.channels)].map((id) => ({ id, format: readingFormatter(widget.decimals) })),
    [widget.channels, widget.decimals],
  );
  const root = useRef<HTMLDivElement>(null);
  const body = useRef<HTMLTableSectionElement>(null);
  const { height } = useSize(root);
  const [block, setBlock] = useState(0);
  const count = Math.ceil(height / ROW_PX) + 3 * BLOCK_ROWS;
  const first = Math.max(0, Math.min((block - 1) * BLOCK_ROWS, all.length - count));
  const rows = useMemo(() => all.slice(first, first + count), [all, first, count]);
  const ids = rows.map(({ id }) => id);

  useEffect(() => {
    const [element, shown] = [root.current!, [...body.current!.rows]];
    return feed.subscribe({
      readings: rows.map(({ id }) => id),
      draw({ readings }, isTextDue) {
        if (!isTextDue) return;
        for (const [i, reading] of readings.entries()) {
          setText(shown[i]!.cells[VALUE]!, reading?.text ?? rows[i]!.format(reading?.value));
          setAttribute(shown[i]!, 'data-freshness', freshnessOf([reading]));
        }
        setAttribute(element, 'data-freshness', bestFreshnessOf(readings));
      },
    });
  }, [feed, rows]);

  useExtents(ids, (extents) => {
    for (const [i, { min, max }] of extents.entries()) {
      const cells = body.current?.rows[i]?.cells;
      if (!cells) return;
      setText(cells[MIN]!, rows[i]!.format(min <= max ? min : undefined));
      setText(cells[MAX]!, rows[i]!.format(min <= max ? max : undefined));
    }
  });

  const padding = { paddingTop: first * ROW_PX, paddingBottom: (all.length - first - rows.length) * ROW_PX };
  return (
    <div ref={root} className="instrument readings">
      <div
        tabIndex={0}
        role="group"
        aria-label="Readings"
        onScroll={({ currentTarget }) => setBlock(Math.floor(currentTarget.scrollTop / ROW_PX / BLOCK_ROWS))}
      >
        <table aria-rowcount={all.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {['Channel', 'Value', 'Unit', 'Min', 'Max'].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody ref={body} style={padding}>
            {ids.map((id, i) => {
              const { title = id, unit, color = 'grey' } = labels[id] ?? {};
              return (
                <tr key={id} aria-rowindex={first + i + 2}>
                  <th scope="row" title={title}>
                    <span className="swatch" style={{ background: cssColor(color) }} />
                    {title}
                  </th>
                  <td>–</td>
                  <td>{unit}</td>
                  <td>–</td>
                  <td>–</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}
