import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Fragment, useEffect, useRef, useState } from 'react';
import type { Results } from '../../core/project/analysis';
import { areStepResponses } from '../../core/results/figure';
import { idOf, kindOf, notesOf, outputOf, subjectOf } from '../../core/results/lineage';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { useTyping } from '../kit/schema/input';
import { labelFor } from '../kit/schema/shape';
import { formatDate } from '../live/format';
import type { Picked } from './canvasView';
import { DataTable } from './DataTable';
import { FigureView } from './FigureView';
import { ObjectActions } from './ObjectActions';
import { Quantities } from './Quantities';
import { useBench } from './useResults';

interface Props {
  results: Results;
  shown: string[];
  picked: Picked;
  onPick: (picked: Picked) => void;
}

export function Viewer({ results, shown, picked, onPick }: Props): ReactNode {
  const { act } = useApp();
  const quantity = useBench((bench) => bench.quantity);
  const [showsValues, setShowsValues] = useState(false);
  const views = useRef<HTMLDivElement>(null);
  const [reference] = shown as [string];
  const id = idOf(reference);
  const head = useRef<HTMLDivElement>(null);
  const result = results[id]!;
  const version = `${id} ${result.madeMs}`;
  // On a narrow screen the lists and the form are below the viewer, so what they show or make would be out of sight.
  useEffect(() => {
    if (version) head.current!.scrollIntoView({ block: 'nearest' });
  }, [version]);
  const subject = subjectOf(results, reference);
  const kind = kindOf(results, subject);
  const isAlone = shown.length === 1;
  const isTable = kind === 'table' || (isAlone && showsValues);
  // The plot has the main output, unless that is a table.
  const others = Object.keys(result.outputs).slice(subjectOf(results, id) === id ? 1 : 0);
  const source = results[idOf(subject)];
  const canPick = !areStepResponses(results, shown);
  const measured = [...new Set(shown.map(idOf))].filter((each) => results[each]!.quantities.length > 0);
  const about = source?.outputs[outputOf(source, subject) ?? '']?.about;
  const point = (name: string | undefined): void => {
    setShowsValues(false);
    act('analysis.show', { ids: [id], quantity: name });
  };
  const pointAtRow = (name: string): void => {
    point(name);
    // The table gives way to the plot, and would take the keyboard's place with it.
    views.current?.querySelector('button')?.focus();
  };
  const choose = (wanted: string, isValues = false): void => {
    setShowsValues(isValues);
    act('analysis.show', { ids: [wanted] });
  };

  return (
    <section className="viewer" aria-label="Viewer">
      <div ref={head} className="viewer-head">
        <h2>{shown.map((each) => results[idOf(each)]!.name).join(', ')}</h2>
        <ObjectActions results={results} shown={shown} />
      </div>
      <div className="viewer-tools">
        {isAlone && kindOf(results, subjectOf(results, id)) !== 'table' && (
          <div className="row" role="group" aria-label="View" ref={views}>
            <Button look="quiet" aria-pressed={reference === id && !showsValues} onPress={() => choose(id)}>
              Plot
            </Button>
            {others.map((output) => (
              <Button
                key={output}
                look="quiet"
                aria-pressed={reference === `${id}:${output}` && (!showsValues || kind === 'table')}
                onPress={() => choose(`${id}:${output}`)}
              >
                {labelFor(output)}
              </Button>
            ))}
            <Button
              look="quiet"
              aria-pressed={showsValues && kind !== 'table'}
              onPress={() => choose(kind === 'table' ? id : reference, true)}
            >
              Values
            </Button>
          </div>
        )}
        <span className="spacer" />
        {kind === 'signal' && canPick && (
          <div className="row" role="group" aria-label="Range for the next operation">
            <span className="hint">Range</span>
            <End
              label="Range start"
              placeholder="start"
              value={picked.from}
              onChange={(from) => onPick({ ...picked, from })}
            />
            <End label="Range end" placeholder="end" value={picked.to} onChange={(to) => onPick({ ...picked, to })} />
            <IconButton
              icon={X}
              label="Use all"
              isDisabled={(picked.from ?? picked.to) === undefined}
              onPress={() => onPick({})}
            />
          </div>
        )}
      </div>
      {kind && isTable && <DataTable key={`${subject} ${source?.content}`} reference={subject} onPoint={pointAtRow} />}
      {kind && !isTable && (
        <FigureView references={shown} quantity={quantity} hasTools {...(canPick && { picked, onPick })} />
      )}
      {isAlone && (
        <div className="findings" tabIndex={0} role="group" aria-label="Findings">
          <Quantities quantities={result.quantities} pointed={quantity} onPoint={point} />
          <p className="hint">
            {notesOf(result, results).join(' ')} {about && `${about}.`} Made {formatDate(result.madeMs)}.
          </p>
        </div>
      )}
      {!isAlone && measured.length > 0 && (
        <div className="findings" tabIndex={0} role="group" aria-label="Findings">
          {measured.map((each) => (
            <Fragment key={each}>
              <h3>{results[each]!.name}</h3>
              <Quantities quantities={results[each]!.quantities} />
            </Fragment>
          ))}
        </div>
      )}
    </section>
  );
}

interface EndProps {
  label: string;
  placeholder: string;
  value: number | undefined;
  onChange: (value: number | undefined) => void;
}

function End({ label, placeholder, value, onChange }: EndProps): ReactNode {
  const typing = useTyping(value === undefined ? '' : Number(value.toPrecision(9)), (text) =>
    onChange(text.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined),
  );
  return <input {...typing} aria-label={label} placeholder={placeholder} inputMode="decimal" />;
}
