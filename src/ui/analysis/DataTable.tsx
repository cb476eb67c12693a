import { ChevronLeft, ChevronRight, Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import type { Data } from '../../core/analysis/data';
import { rowName, rowPlaces } from '../../core/results/figure';
import { gridOf, rowsOf } from '../../core/results/tables';
import { numberText } from '../../core/results/wording';
import { grouped, messageOf } from '../../core/text';
import { useApp } from '../app';
import { IconButton } from '../kit/Button';
import { resultsNow } from './useResults';
import './figure.css';

const PAGE = { rows: 100, columns: 65 };

interface Page {
  headings: string[];
  lines: string[][];
  total: number;
  isCut: boolean;
  hasPlaces: boolean;
}

interface Props {
  reference: string;
  /** Shows where a row was found. */
  onPoint?: (name: string) => void;
}

/** Give it a key that changes with the object's content. */
export function DataTable({ reference, onPoint }: Props): ReactNode {
  const app = useApp();
  const [start, setStart] = useState(0);
  const [page, setPage] = useState<Page | string>('');
  useEffect(() => {
    const load = async (): Promise<Page> => {
      const dataOf = (id: string): Promise<Data> => app.run('analysis.data', { id });
      const grid = gridOf(await dataOf(reference));
      const hasPlaces = (await rowPlaces(resultsNow(app), reference, dataOf)) !== undefined;
      const headings = grid.headings.slice(0, PAGE.columns);
      const lines = rowsOf({ ...grid, headings }, start, PAGE.rows).map((cells) =>
        cells.map((cell) => (typeof cell === 'number' ? numberText(cell, 10) : cell)),
      );
      return { headings, lines, total: grid.rows, isCut: headings.length < grid.headings.length, hasPlaces };
    };
    void load().catch(messageOf).then(setPage);
  }, [app, reference, start]);

  if (typeof page === 'string') return <p className="empty">{page}</p>;
  if (page.total === 0) return <p className="empty">None were found.</p>;
  /* oxlint-disable react/no-array-index-key -- a cell has nothing but its place */
  return (
    <div className="data-table">
      <div tabIndex={0} role="group" aria-label="Rows">
        <table>
          <thead>
            <tr>
              {page.headings.map((heading, i) => (
                <th key={i} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.lines.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, i) => (
                  <td key={i}>
                    {cell}
                    {i === 0 && onPoint && page.hasPlaces && (
                      <button
                        type="button"
                        aria-label={`Show where: row ${start + row + 1}`}
                        title="Show where"
                        onClick={() => onPoint(rowName(start + row))}
                      >
                        <Crosshair size={12} aria-hidden />
                      </button>
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {(page.total > PAGE.rows || page.isCut) && (
        <p className="row hint">
          <IconButton
            icon={ChevronLeft}
            label="Earlier rows"
            isDisabled={start === 0}
            onPress={() => setStart(start - PAGE.rows)}
          />
          <IconButton
            icon={ChevronRight}
            label="Later rows"
            isDisabled={start + PAGE.rows >= page.total}
            onPress={() => setStart(start + PAGE.rows)}
          />
          Rows {grouped(start + 1)} to {grouped(start + page.lines.length)} of {grouped(page.total)}.
          {page.isCut && ' Export it for the other columns.'}
        </p>
      )}
    </div>
  );
}
