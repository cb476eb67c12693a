import { Camera, FolderOpen, Grid3x3, Plus, Waves } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import * as z from 'zod';
import { OPERATIONS } from '../../core/analysis/catalogue/all';
import { LIMITS } from '../../core/limits';
import { entityId } from '../../core/project/ids';
import { someChannels } from '../../core/project/widgets/definition';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { withoutEmpty } from '../kit/schema/shape';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import { attempt } from '../shell/attempt';
import { openForAnalysis, show } from './actions';

const at = z.number().optional().meta({ title: 'At (s)', description: 'The newest when empty.' });
const FORMS = {
  'Camera frame': z.object({ source: entityId.meta({ title: 'Source', input: 'source' }), at }),
  'Sensor grid': z.object({
    channels: someChannels(LIMITS.channelsPerSource),
    columns: z.int().min(1).optional().meta({ title: 'Columns', description: 'A square when empty.' }),
    at,
  }),
};

export function AddMenu(): ReactNode {
  const app = useApp();
  const [form, setForm] = useState<{ title: keyof typeof FORMS; values: Values }>();
  const open = async (file: File): Promise<void> => {
    const [opened] = await openForAnalysis(app, file);
    const { id } = (await app.run('channel.list', {})).find(({ source }) => source === opened) ?? {};
    await app.run('view.show', { page: 'analysis' });
    if (id) await show(app, app.run('analysis.take', { channel: id }));
  };
  const pickFile = (): void => {
    const input = Object.assign(document.createElement('input'), { type: 'file' });
    input.addEventListener('change', () => attempt(app, () => open(input.files![0]!)));
    input.click();
  };
  const source = Object.keys(app.project.getState().project.sources)[0];
  return (
    <>
      <Menu trigger={<Button icon={Plus}>Add</Button>}>
        <Item icon={FolderOpen} label="File or picture…" onAction={pickFile} />
        <Item
          icon={Camera}
          label="Camera frame…"
          onAction={() => setForm({ title: 'Camera frame', values: { source } })}
        />
        <Item icon={Grid3x3} label="Sensor grid…" onAction={() => setForm({ title: 'Sensor grid', values: {} })} />
        <MenuSeparator />
        {Object.values(OPERATIONS)
          .filter(({ family }) => family === 'generate')
          .map(({ name, label }) => (
            <Item
              key={name}
              icon={Waves}
              label={label}
              onAction={() => attempt(app, () => show(app, app.run('analysis.run', { operation: name })))}
            />
          ))}
      </Menu>
      {form && (
        <FormDialog
          title={form.title}
          submitLabel="Add"
          onClose={() => setForm(undefined)}
          onSubmit={() => show(app, app.run('analysis.take', withoutEmpty(form.values)))}
        >
          <SchemaFields
            schema={FORMS[form.title]}
            values={form.values}
            onChange={(values) => setForm({ ...form, values })}
          />
        </FormDialog>
      )}
    </>
  );
}
