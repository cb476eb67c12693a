import type { ReactNode } from 'react';
import { useState } from 'react';
import { namesFor } from '../../commands/templates/stamping';
import { LIMITS } from '../../core/limits';
import { countOf } from '../../core/text';
import { useApp, useProject } from '../app';
import { clamp } from '../kit/clamp';
import { Dialog, FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { NO_TEMPLATES, useTemplates } from './useTemplates';
import './templates.css';

const TITLE = 'Add from a template';
const LABELS = { name: 'Name', url: 'Address', topic: 'Topic', unitId: 'Unit ID' };
type Key = keyof typeof LABELS;

export default function UseTemplateDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { run } = useApp();
  const project = useProject((history) => history.project);
  const templates = useTemplates().data?.filter(({ isUsable }) => isUsable);
  const [chosen, setChosen] = useState(id);
  const [count, setCount] = useState('1');
  const [typed, setTyped] = useState<Record<string, string>>({});
  if (!templates) return undefined;
  const template = templates.find(({ name }) => name === chosen) ?? templates[0];
  if (!template)
    return (
      <Dialog title={TITLE} onClose={onClose}>
        <p className="empty">{NO_TEMPLATES} Or drop a template file on this window.</p>
      </Dialog>
    );

  const wanted = clamp(Math.floor(Number(count)), 1, LIMITS.sources);
  const keys = (Object.keys(LABELS) as Key[]).filter((key) => template[key] !== undefined);
  const marks = keys.slice(1).map((key) => LABELS[key].replace(/^./, (letter) => letter.toLowerCase()));
  const copies = namesFor(template.name, wanted, project).map((name, i) => {
    const copy = { name } as Record<Key, string>;
    for (const key of keys) copy[key] = typed[`${key}${i}`] ?? String(key === 'name' ? name : template[key]);
    return copy;
  });
  const add = async (): Promise<void> => {
    const { added } = await run('template.use', {
      name: template.name,
      copies: copies.map(({ unitId, ...copy }) => ({ ...copy, ...(unitId && { unitId: Number(unitId) }) })),
    });
    const [workspace] = added[0]!.workspaces;
    await run('view.show', workspace ? { workspace } : {});
  };
  return (
    <FormDialog title={TITLE} submitLabel={`Add ${countOf(wanted, 'device')}`} onClose={onClose} onSubmit={add}>
      <Field label="Template" hint={template.description ?? template.holds}>
        {(control) => (
          <select
            {...control}
            value={template.name}
            onChange={({ target }) => {
              setChosen(target.value);
              setTyped({});
            }}
          >
            {templates.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </Field>
      <Field label="How many">
        {(control) => (
          <input
            {...control}
            type="number"
            required
            min={1}
            max={LIMITS.sources}
            value={count}
            onChange={({ target }) => setCount(target.value)}
          />
        )}
      </Field>
      {copies.map((copy, i) => (
        // oxlint-disable-next-line react/no-array-index-key -- its name changes as it is typed
        <div key={i} className="fields template-copy">
          {keys.map((key) => {
            const field = `${key}${i}`;
            return (
              <Field key={field} label={wanted === 1 ? LABELS[key] : `${LABELS[key]} ${i + 1}`}>
                {(control) => (
                  <input
                    {...control}
                    required
                    {...(key === 'name' && { maxLength: 80 })}
                    {...(key === 'unitId' && { type: 'number', min: 0, max: 255 })}
                    value={copy[key]}
                    onChange={({ target }) => setTyped({ ...typed, [field]: target.value })}
                  />
                )}
              </Field>
            );
          })}
        </div>
      ))}
      <p className="hint">
        {marks.length > 0 && `Give each its own ${marks.join(' or ')}. `}Each gets a workspace and alarms. Nothing is
        connected or armed until you say so.
      </p>
    </FormDialog>
  );
}
