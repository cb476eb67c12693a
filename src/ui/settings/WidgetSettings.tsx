import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ZodType } from 'zod';
import type * as z from 'zod';
import { optionListOf } from '../../commands/dashboard/widgetOptions';
import { jsonSchemaOf } from '../../commands/signature';
import { MAIN_WORKSPACE } from '../../core/project/project';
import type { WidgetKind } from '../../core/project/widget';
import { definitionOf, widget } from '../../core/project/widget';
import { useApp, useProject } from '../app';
import { Boundary } from '../kit/Boundary';
import { FormDialog } from '../kit/Dialog';
import { labelsAlong, startValue, withoutEmpty } from '../kit/schema/shape';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import { viewOf } from '../widgets/views';

const ANY_PLACE = { workspace: MAIN_WORKSPACE, box: { x: 0, y: 0, w: 1, h: 1 } };

function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined || issue.input === null) return 'This is required.';
  if (issue.code !== 'too_small' && issue.code !== 'too_big') return undefined;
  const [side, limit] = issue.code === 'too_small' ? ['least', issue.minimum] : ['most', issue.maximum];
  if (issue.origin === 'array') return `Choose at ${side} ${limit}.`;
  if (issue.origin === 'string') return `It takes at ${side} ${limit} characters.`;
  return issue.inclusive === false
    ? `It must be ${side === 'least' ? 'above' : 'below'} ${limit}.`
    : `It must be at ${side} ${limit}.`;
}

/** Why these options do not make a widget, with the field named as the form names it. */
export function problemWith(kind: WidgetKind, values: Values): string | undefined {
  const { error } = widget.safeParse({ ...withoutEmpty(values), kind, ...ANY_PLACE }, { error: inPlainWords });
  if (!error) return undefined;
  const { path, message } = error.issues[0]!;
  const names = labelsAlong(jsonSchemaOf(definitionOf(kind).options), path);
  return names.length > 0 ? `${names.join(' › ')}: ${message}` : message;
}

interface Props {
  kind: WidgetKind;
  values: Values;
  onChange: (values: Values) => void;
}

export function WidgetFields({ kind, values, onChange }: Props): ReactNode {
  const { Settings } = viewOf(kind);
  const { options } = definitionOf(kind);
  const isAutomatic = (key: string): boolean => /^(?:title|decimals|min|max)$|M(?:in|ax)$/.test(key);
  const placeholders = Object.fromEntries(
    Object.entries(options.shape).flatMap(([key, schema]) => {
      const usual = (schema as ZodType).meta()?.usual ?? (isAutomatic(key) && 'auto');
      return typeof usual === 'string' ? [[key, usual]] : [];
    }),
  );
  return (
    <>
      <SchemaFields schema={options} values={values} placeholders={placeholders} onChange={onChange} />
      <Boundary>{Settings && <Settings values={withoutEmpty(values)} onChange={onChange} />}</Boundary>
    </>
  );
}

/** Adds a widget for which there is nothing to suggest, so that no tile can show it until it is filled in. */
export function WidgetSettings({
  kind,
  workspace,
  onClose,
}: {
  kind: WidgetKind;
  workspace: string;
  onClose: () => void;
}): ReactNode {
  const { run } = useApp();
  const sources = Object.keys(useProject(({ project }) => project.sources));
  const [values, setValues] = useState<Values>(() => {
    const start = optionListOf(kind).map(({ key, field, isRequired }) => {
      if (!isRequired) return [key, field.default];
      return [key, field.input === 'source' && sources.length === 1 ? sources[0] : startValue(field)];
    });
    return { ...Object.fromEntries(start), ...withoutEmpty(definitionOf(kind).suggest([]) ?? {}) };
  });
  const add = async (): Promise<unknown> => {
    const problem = problemWith(kind, values);
    if (problem) throw new Error(problem);
    return run('widget.add', { ...withoutEmpty(values), kind, workspace });
  };
  return (
    <FormDialog title={`Add widget: ${definitionOf(kind).label}`} submitLabel="Add" onClose={onClose} onSubmit={add}>
      <WidgetFields kind={kind} values={values} onChange={setValues} />
    </FormDialog>
  );
}
