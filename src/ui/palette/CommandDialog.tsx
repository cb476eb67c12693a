import type { ReactNode } from 'react';
import { useState } from 'react';
import type { CommandName } from '../../commands/all';
import type { Command } from '../../commands/command';
import type { JsonSchema } from '../../commands/signature';
import { jsonSchemaOf } from '../../commands/signature';
import { collectionsOf } from '../../core/project/project';
import type { App } from '../app';
import { useApp } from '../app';
import { FormDialog } from '../kit/Dialog';
import { Properties } from '../kit/schema/Properties';
import type { Values } from '../kit/schema/shape';
import { propertiesOf, withoutEmpty } from '../kit/schema/shape';
import '../kit/schema/schema.css';

const MOST_SHOWN_CHARACTERS = 20_000;

/** The command's schema, with the ids that exist on offer: sources for `source.connect`, say. */
function formOf({ project, status }: App, { name, input }: Command): JsonSchema {
  const schema = jsonSchemaOf(input);
  const collections = { ...collectionsOf(project.getState().project), widgets: status.getState().widgets } as Record<
    string,
    object
  >;
  const [noun, verb] = name.split('.');
  const properties = propertiesOf(schema).map(([key, field]) => {
    const entries = key === 'id' && verb === 'add' ? undefined : collections[`${key === 'id' ? noun : key}s`];
    return [
      key,
      entries && field.type === 'string' && !field.input ? { ...field, examples: Object.keys(entries) } : field,
    ];
  });
  return { ...schema, properties: Object.fromEntries(properties) };
}

/** Runs any command from a form. It stays open if there is a result to read. */
export function CommandDialog({ command, onClose }: { command: Command; onClose: () => void }): ReactNode {
  const app = useApp();
  const [form] = useState(() => formOf(app, command));
  const [values, setValues] = useState<Values>({});
  const [result, setResult] = useState('');
  const submit = async (): Promise<unknown> => {
    setResult('');
    const answer: unknown = await app.run(command.name as CommandName, withoutEmpty(values));
    if (answer === undefined || command.effects.includes('edit')) return undefined;
    const text = JSON.stringify(answer, undefined, 2);
    setResult(text.length > MOST_SHOWN_CHARACTERS ? `${text.slice(0, MOST_SHOWN_CHARACTERS)}\n… cut short` : text);
    return 'stay open';
  };
  return (
    <FormDialog
      title={command.name}
      submitLabel="Run"
      isDestructive={command.effects.includes('delete')}
      onClose={onClose}
      onSubmit={submit}
    >
      <p ref={focusFirstControl} className="hint">
        {command.summary}
      </p>
      <Properties object={form} values={values} showsUntitled onChange={setValues} />
      {result && (
        <pre role="region" aria-label="Result" tabIndex={0} className="command-result">
          {result}
        </pre>
      )}
    </FormDialog>
  );
}

function focusFirstControl(inForm: HTMLElement | null): void {
  inForm?.closest('form')!.querySelector<HTMLElement>('input, select, textarea, [type=submit]')!.focus();
}
