import type { ReactNode } from 'react';
import { idOf, kindOf, subjectOf } from '../../core/results/lineage';
import { DataTable } from './DataTable';
import { FigureView } from './FigureView';
import { useResults } from './useResults';

/** An object as a plot or a table, with no tools. Nothing, if it has only quantities. */
export default function ResultView({ reference }: { reference: string }): ReactNode {
  const results = useResults();
  const subject = subjectOf(results, reference);
  const kind = kindOf(results, subject);
  if (kind === 'table') return <DataTable key={results[idOf(subject)]!.content} reference={subject} />;
  return kind && <FigureView references={[reference]} />;
}
