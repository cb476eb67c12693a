import type { ReactNode } from 'react';
import { useCallback, useState } from 'react';
import { defineChannel } from '../../commands/computed';
import { COMPUTED_KINDS, plottedWith } from '../../core/computed/kinds';
import type { ComputedKind } from '../../core/project/channel';
import { channelSettings } from '../../core/project/channel';
import { draftChange } from '../../core/project/drafting';
import { useApp, useProject } from '../app';
import { Choice } from '../kit/Choice';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import { ScriptEditor } from '../kit/ScriptEditor';
import { DraftPreview } from './DraftPreview';
import { ExpressionField } from './ExpressionField';
import { definitionFrom, PLACEHOLDERS, schemaOf, STARTING_CODE, startValues } from './form';
import { VariableFields } from './VariableFields';
import { rowsOf, stepsAround, variablesFrom } from './variableRows';
import './computed.css';

const naming = channelSettings.pick({ name: true, unit: true });

interface Props {
  /** Without one, the dialog adds a channel. */
  id?: string | undefined;
  /** The channel to start from. */
  input: string;
  onClose: () => void;
}

export default function ComputedDialog({ id, input, onClose }: Props): ReactNode {
  const { run, tryOut, status } = useApp();
  const project = useProject((history) => history.project);
  const saved = project.computed[id ?? ''];
  const [kind, setKind] = useState<ComputedKind>(saved?.kind ?? 'expression');
  const [values, setValues] = useState(() => startValues(input, saved));
  const [rows, setRows] = useState(() => rowsOf(project.variables));
  const [names, setNames] = useState<Values>({ ...project.channels[id ?? ''] });
  const set = (key: string) => (value: string) => setValues({ ...values, [key]: value });

  const tryDraft = useCallback(async () => {
    const definition = definitionFrom(kind, values);
    if (!definition) return undefined;
    let shown: string[] = [];
    const { after } = draftChange(project, {}, (draft) => {
      draft.variables = variablesFrom(rows);
      shown = plottedWith(defineChannel(draft, status.getState(), definition, id), definition);
    });
    return tryOut(after, [], shown);
  }, [kind, values, rows, project, id, status, tryOut]);

  const save = async (): Promise<void> => {
    const args = { id, name: names.name, unit: names.unit, definition: definitionFrom(kind, values) };
    const steps = stepsAround(project.variables, variablesFrom(rows), [{ command: 'channel.compute', args }]);
    await run('project.change', { steps });
  };

  return (
    <FormDialog
      title={id ? 'Computed channel' : 'Add computed channel'}
      submitLabel={id ? 'Save' : 'Add'}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Kind">
        {(control) => <Choice {...control} names={COMPUTED_KINDS} value={kind} onChange={setKind} />}
      </Field>
      {kind === 'expression' && (
        <>
          <ExpressionField text={values.expression as string} onChange={set('expression')} />
          <Field label="Variables">
            {(control) => <VariableFields id={control.id} rows={rows} onChange={setRows} />}
          </Field>
        </>
      )}
      <SchemaFields
        key={kind}
        schema={schemaOf(kind)}
        values={values}
        placeholders={PLACEHOLDERS}
        onChange={setValues}
      />
      {kind === 'table' && (
        <Field
          label="Points"
          hint="One on each line: the input, then the output. Two columns of a spreadsheet paste in."
        >
          {(control) => (
            <textarea
              {...control}
              className="formula"
              rows={5}
              required
              placeholder={'0, -40\n1023, 125'}
              value={values.points as string}
              onChange={({ target }) => set('points')(target.value)}
            />
          )}
        </Field>
      )}
      {kind === 'script' && (
        <ScriptEditor
          label="Code"
          script={values as { code: string }}
          starting={STARTING_CODE}
          onChange={(script) => setValues({ ...values, ...script })}
        />
      )}
      <SchemaFields schema={naming} values={names} placeholders={{ name: 'auto', unit: 'auto' }} onChange={setNames} />
      <DraftPreview key={`${kind} preview`} tryDraft={tryDraft} isOnRequest={kind === 'script'} />
    </FormDialog>
  );
}
