import type { ReactNode } from 'react';
import { useState } from 'react';
import { OPERATIONS } from '../../core/analysis/catalogue/all';
import type { Family, Operation } from '../../core/analysis/catalogue/operation';
import type { Results } from '../../core/project/analysis';
import { idOf, kindOf, subjectOf } from '../../core/results/lineage';
import { messageOf } from '../../core/text';
import { useApp, useStatus } from '../app';
import { Field } from '../kit/Field';
import { withoutEmpty } from '../kit/schema/shape';
import type { Values } from '../kit/SchemaFields';
import { SearchInput } from '../kit/SearchInput';
import { hasAllWords } from '../palette/search';
import { attempt } from '../shell/attempt';
import { show } from './actions';
import type { Picked } from './canvasView';
import { RunForm } from './RunForm';

const FAMILIES: Record<Family, string> = {
  measure: 'Measure',
  process: 'Process',
  fit: 'Fit',
  image: 'Images',
  generate: 'Make',
};

interface Props {
  results: Results;
  shown: string[];
  picked: Picked;
  /** The recipe of what is on show, which gives way to the form of a new operation. */
  children: ReactNode;
}

interface Draft {
  operation: Operation;
  inputs: string[];
  params: Values;
  problem?: string;
}

/** What is picked fills in the parameters of the operations that cut it out. */
function paramsFrom({ name }: Operation, { from, to, corners }: Picked): Values {
  if (name === 'crop') return withoutEmpty({ from, to });
  if (!corners || name !== 'imageRegion') return {};
  const [[left, top], [right, bottom]] = corners;
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

/** A click runs an operation at once, and its form is shown only if it needs more. */
export function Operations({ results, shown, picked, children }: Props): ReactNode {
  const app = useApp();
  const [query, setQuery] = useState('');
  const [draft, setDraft] = useState<Draft>();
  // A key would reset these too, but would take the keyboard's place with them.
  const [shownBefore, setShownBefore] = useState(shown.join());
  if (shownBefore !== shown.join()) {
    setShownBefore(shown.join());
    setDraft(undefined);
    setQuery('');
  }
  // No operation takes a table, so while one is on show they are offered for the signal that it is about.
  const wholes = shown.map((reference) => (kindOf(results, reference) === 'table' ? idOf(reference) : reference));
  const subjects = [...new Set(wholes.map((reference) => subjectOf(results, reference)))];
  const kind = kindOf(results, subjects[0] ?? '');
  const found = Object.values(OPERATIONS).filter(
    ({ inputs, label, summary, name }) => inputs[0] === kind && hasAllWords(`${label} ${summary} ${name}`, query),
  );
  const best =
    found.find(({ label }) => label.toLowerCase().startsWith(query.toLowerCase())) ??
    found.find(({ label }) => hasAllWords(label, query)) ??
    found[0];

  const apply = async ({ operation, inputs, params }: Draft): Promise<void> => {
    const span = operation.name === 'crop' ? {} : { from: picked.from, to: picked.to };
    const made = app.run('analysis.run', { operation: operation.name, inputs, params, ...span });
    await show(app, made);
    setDraft(undefined);
    setQuery('');
    // Storing a large result takes a while, so it is on screen first.
    attempt(app, async () => app.run('analysis.keep', { id: (await made).id }));
  };
  const choose = (operation: Operation): void => {
    const next = {
      operation,
      inputs: operation.inputs.map((_, i) => subjects[i] ?? ''),
      params: paramsFrom(operation, picked),
    };
    setDraft(undefined);
    if (operation.inputs.length > 1 || !operation.params.safeParse(next.params).success) setDraft(next);
    else apply(next).catch((error: unknown) => setDraft({ ...next, problem: messageOf(error) }));
  };

  return (
    <aside className="operations" aria-label="Operations">
      {draft ? (
        <RunForm
          key={draft.operation.name}
          label={draft.operation.label}
          summary={draft.operation.summary}
          schema={draft.operation.params}
          initial={draft.params}
          problem={draft.problem}
          submitLabel="Run"
          onSubmit={(params) => apply({ ...draft, params })}
          onCancel={() => setDraft(undefined)}
        >
          {draft.inputs.length > 1 && (
            <Inputs results={results} inputs={draft.inputs} onChange={(inputs) => setDraft({ ...draft, inputs })} />
          )}
        </RunForm>
      ) : (
        children
      )}
      <SearchInput
        label="Find an operation"
        value={query}
        onChange={setQuery}
        onKeyDown={({ key }) => key === 'Enter' && query && best && choose(best)}
      />
      <div className="scrolls">
        {found.length === 0 && (
          <p className="hint">
            {kind === 'signal' || kind === 'image'
              ? 'None has those words.'
              : 'First choose a channel, a signal or an image.'}
          </p>
        )}
        {Object.entries(FAMILIES).map(([family, title]) => {
          const some = found.filter((operation) => operation.family === family);
          return (
            some.length > 0 && (
              <section key={family}>
                <h2>{title}</h2>
                <ul>
                  {some.map((operation) => (
                    <li key={operation.name} aria-current={query !== '' && operation === best}>
                      <button type="button" title={operation.summary} onClick={() => choose(operation)}>
                        <span>{operation.label}</span>
                      </button>
                    </li>
                  ))}
                </ul>
              </section>
            )
          );
        })}
      </div>
    </aside>
  );
}

function Inputs({
  results,
  inputs,
  onChange,
}: {
  results: Results;
  inputs: string[];
  onChange: (inputs: string[]) => void;
}): ReactNode {
  const labels = useStatus((status) => status.labels);
  const signals = new Set([...inputs, ...Object.keys(results)].filter((each) => kindOf(results, each) === 'signal'));
  return ['First signal', 'Second signal'].map((label, i) => (
    <Field key={label} label={label}>
      {(control) => (
        <select
          {...control}
          required
          value={inputs[i]}
          onChange={({ target }) => onChange(inputs.with(i, target.value))}
        >
          <option value="">Choose…</option>
          {Array.from(signals, (each) => (
            <option key={each} value={each}>
              {results[idOf(each)]!.name}
            </option>
          ))}
          <optgroup label="Channels">
            {Object.keys(labels).map((id) => (
              <option key={id}>{id}</option>
            ))}
          </optgroup>
        </select>
      )}
    </Field>
  ));
}
