import type { ReactNode } from 'react';
import { useState } from 'react';
import { LIMITS } from '../../core/limits';
import { idOf } from '../../core/results/lineage';
import { useApp, useProject, useStatus } from '../app';
import { tileName } from '../dashboard/tileName';
import { ChecklistField } from '../files/fields';
import { CheckField } from '../kit/Check';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { attempt } from '../shell/attempt';
import { useBench, useResults } from './useResults';

/** A picture would leave their text out, because it may hold secrets. */
const UNPICTURED = new Set(['log', 'alarms']);

export function ReportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const app = useApp();
  const { run, preferences, view } = app;
  const project = useProject((history) => history.project);
  const widgets = useStatus((status) => status.widgets);
  const labels = useStatus((status) => status.labels);
  const results = useResults();
  const shown = useBench((bench) => bench.shown);
  const tiles = Object.entries(widgets).filter(([, { kind }]) => kind !== 'result' && !UNPICTURED.has(kind));
  const [form, setForm] = useState(() => ({
    title: project.name,
    notes: '',
    widgets: tiles.flatMap(([id, tile]) =>
      tile.workspace === view.getState().workspace && tile.kind === 'plot' ? id : [],
    ),
    results: Object.keys(results).filter(
      (id) => shown.map(idOf).includes(id) || (id in project.results && results[id]!.recipe.kind === 'operation'),
    ),
    measures: true,
    alarms: Object.keys(project.alarms).length > 0,
  }));
  const save = async (): Promise<void> => {
    const { measures, ...chosen } = form;
    const saving = (): Promise<unknown> => run('export.report', { ...chosen, ...(!measures && { channels: [] }) });
    if (chosen.widgets.length === 0) return void (await saving());
    // Tiles are pictured on the dashboard, which closes this dialog, and in the light theme, because paper is white.
    const { theme } = preferences.getState();
    preferences.setState({ theme: 'light' });
    attempt(app, () => saving().finally(() => preferences.setState({ theme })));
  };
  const checklist = (key: 'widgets' | 'results', label: string, choices: [id: string, name: string][]): ReactNode =>
    choices.length > 0 && (
      <ChecklistField
        label={label}
        items={choices.map(([id, content]) => ({ id, content }))}
        leftOut={choices.flatMap(([id]) => (form[key].includes(id) ? [] : id))}
        onChange={(leftOut) => setForm({ ...form, [key]: choices.flatMap(([id]) => (leftOut.includes(id) ? [] : id)) })}
      />
    );
  const flag = (key: 'measures' | 'alarms', label: string, hint: string): ReactNode => (
    <CheckField label={label} hint={hint} checked={form[key]} onChange={(isOn) => setForm({ ...form, [key]: isOn })} />
  );
  return (
    <FormDialog
      title="Report"
      submitLabel="Save report"
      hasUnsavedWork={form.notes !== ''}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Title">
        {(control) => (
          <input
            {...control}
            required
            maxLength={80}
            value={form.title}
            onChange={({ target }) => setForm({ ...form, title: target.value })}
          />
        )}
      </Field>
      <Field label="Notes">
        {(control) => (
          <textarea
            {...control}
            className="report-notes"
            maxLength={LIMITS.notesLength}
            value={form.notes}
            onChange={({ target }) => setForm({ ...form, notes: target.value })}
          />
        )}
      </Field>
      {checklist(
        'widgets',
        'Tiles',
        tiles.map(([id, tile]) => [id, tileName(tile, labels)]),
      )}
      {checklist(
        'results',
        'Results',
        Object.entries(results).map(([id, { name }]) => [id, name]),
      )}
      {flag('measures', 'Measurements', "Of those tiles' channels.")}
      {flag('alarms', 'Alarms', 'Their history.')}
      <p className="hint">It is one HTML file. To get a PDF, open it and print it.</p>
    </FormDialog>
  );
}
