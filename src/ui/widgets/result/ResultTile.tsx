import type { ReactNode } from 'react';
import { idOf } from '../../../core/results/lineage';
import { Quantities } from '../../analysis/Quantities';
import ResultView from '../../analysis/ResultView';
import { useResults } from '../../analysis/useResults';
import type { WidgetProps } from '../view';

export default function ResultTile({ widget: { result: reference = '', shows } }: WidgetProps<'result'>): ReactNode {
  const results = useResults();
  if (!Object.hasOwn(results, idOf(reference)))
    return <p className="empty">Choose a kept result in the settings, or pin one from the Analysis page.</p>;
  const { quantities } = results[idOf(reference)]!;
  return (
    <>
      {(shows !== 'quantities' || quantities.length === 0) && <ResultView reference={reference} />}
      {shows !== 'plot' && quantities.length > 0 && (
        <div className="result-quantities" tabIndex={0} role="group" aria-label="Findings">
          <Quantities quantities={quantities} />
        </div>
      )}
    </>
  );
}
