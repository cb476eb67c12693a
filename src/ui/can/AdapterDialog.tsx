import type { ReactNode } from 'react';
import { useState } from 'react';
import type { InputOf } from '../../commands/all';
import { adapterSettings, openingOf } from '../../commands/can/adapter';
import { useApp, useProject } from '../app';
import { FormDialog } from '../kit/Dialog';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import ArmDialog from '../senders/ArmDialog';

export default function AdapterDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { run, act } = useApp();
  const project = useProject((history) => history.project);
  const [values, setValues] = useState<Values>(() => ({
    ...(openingOf(project, id)?.settings ?? adapterSettings.parse({ bitRate: 500_000 })),
  }));
  const [arming, setArming] = useState<string[]>();
  const save = async (): Promise<'stay open'> => {
    const settings = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
    setArming([(await run('can.adapter', { id, ...settings } as InputOf<'can.adapter'>)).sender]);
    return 'stay open';
  };
  // What is sent on connecting needs a new connection.
  const connectIfArmed = async (): Promise<void> => {
    onClose();
    if (!(await run('sender.list', {})).some((sender) => sender.id === arming![0] && sender.state === 'waiting'))
      return;
    await run('source.disconnect', { id });
    act('source.connect', { id });
  };
  if (arming) return <ArmDialog ids={arming} onClose={() => void connectIfArmed()} />;
  return (
    <FormDialog title="CAN adapter" submitLabel="Continue" onClose={onClose} onSubmit={save}>
      <p className="hint">
        An SLCAN adapter is silent until it is told to open the bus. You see the commands next, and arming them connects
        it afresh.
      </p>
      <SchemaFields schema={adapterSettings} values={values} onChange={setValues} />
    </FormDialog>
  );
}
