import type { ReactNode } from 'react';
import { useMemo, useRef, useState } from 'react';
import { cssColor } from '../../kit/colors';
import { useSize } from '../../kit/useSize';
import { readingFormatter } from '../../live/format';
import { useLabels } from '../../live/useLabels';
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
  const labels = useLabels(widget.channels);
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
  const rows = all.slice(first, first + count);
  const ids = rows.map(({ id }) => id);

  useExtents(ids, (extents, readings) => {
    for (const [i, { min, max }] of extents.entries()) {
      const [row, reading, { format }] = [body.current?.rows[i], readings[i], rows[i]!];
      if (!row) return;
      setText(row.cells[VALUE]!, reading?.text ?? format(reading?.value));
      setText(row.cells[MIN]!, format(min <= max ? min : undefined));
      setText(row.cells[MAX]!, format(min <= max ? max : undefined));
      setAttribute(row, 'data-freshness', freshnessOf([reading]));
    }
    setAttribute(root.current!, 'data-freshness', bestFreshnessOf(readings));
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
