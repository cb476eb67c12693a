import type { ReactNode } from 'react';
import { useState } from 'react';
import * as z from 'zod';
import { averageSamples, channelSettings } from '../../core/project/channel';
import { useApp, useProject } from '../app';
import { FormDialog } from '../kit/Dialog';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import type { ChannelLabel } from '../live/statusMonitor';

const smoothing = z.object({
  samples: averageSamples
    .optional()
    .meta({ title: 'Moving average', description: 'Over this many samples, as a trace beside the original.' }),
});

export function ChannelSettings({ label, onClose }: { label: ChannelLabel; onClose: () => void }): ReactNode {
  const { run } = useApp();
  const { id } = label;
  const { channels, computed } = useProject(({ project }) => project);
  const input = label.input ?? id;
  const [averageId, average] = Object.entries(computed).find(([, spec]) => spec.input === input) ?? [];
  const [settings, setSettings] = useState<Values>(channels[id] ?? {});
  const [{ samples }, setSmoothing] = useState<Values>({ samples: average?.samples });

  const steps = [{ command: 'channel.set', args: { id, ...settings } as Values }];
  if (samples) steps.push({ command: 'channel.smooth', args: { id: input, samples } });
  else if (averageId) steps.push({ command: 'channel.remove', args: { id: averageId } });

  return (
    <FormDialog title="Channel settings" onClose={onClose} onSubmit={() => run('project.change', { steps })}>
      <SchemaFields
        schema={channelSettings}
        values={settings}
        placeholders={{ name: label.name, unit: label.unit, color: label.color, scale: '1', offset: '0' }}
        onChange={setSettings}
      />
      <SchemaFields schema={smoothing} values={{ samples }} placeholders={{ samples: 'off' }} onChange={setSmoothing} />
    </FormDialog>
  );
}
