import type { ReactNode } from 'react';
import type { MacroResult } from '../../commands/services/macroService';
import { kindOf } from '../../core/results/lineage';
import { visible } from '../../core/text';
import { DataTable } from '../analysis/DataTable';
import { FigureView } from '../analysis/FigureView';
import { useResults } from '../analysis/useResults';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import './macros.css';

/** Those whose objects are still there. */
export default function MacroResults({ results }: { results: MacroResult[] }): ReactNode {
  const { act } = useApp();
  const objects = useResults();
  const left = results.filter(({ ids }) => ids.every((id) => Object.hasOwn(objects, id)));
  return [...new Map(left.map((result) => [result.ids.join(), result]))].map(([key, { title, ids }]) => (
    <section key={key} className="macro-result" aria-label={title}>
      <div className="row">
        <h3 className="spacer">{visible(title)}</h3>
        <Button look="quiet" onPress={() => act('analysis.show', { ids })}>
          Open
        </Button>
      </div>
      {kindOf(objects, ids[0]!) === 'table' ? <DataTable reference={ids[0]!} /> : <FigureView references={ids} />}
    </section>
  ));
}
