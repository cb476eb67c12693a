import type { ReactNode } from 'react';
import { useState } from 'react';
import type { CanPayload } from '../../core/project/can';
import { countOf } from '../../core/text';
import { useApp } from '../app';
import { FormDialog } from '../kit/Dialog';
import { Trial } from '../senders/PayloadFields';
import { CanPayloadFields } from './CanPayloadFields';

export default function SendDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { run } = useApp();
  const [payload, setPayload] = useState<CanPayload>({ kind: 'can', id: 0x1_00, template: '00' });
  const [sent, setSent] = useState(0);
  const send = async (): Promise<'stay open'> => {
    await run('can.send', { id, payload });
    setSent(sent + 1);
    return 'stay open';
  };
  return (
    <FormDialog title="Send a CAN frame" submitLabel="Send" onClose={onClose} onSubmit={send}>
      <CanPayloadFields payload={payload} source={id} onChange={setPayload} />
      <Trial payload={payload} value={undefined} />
      <p className="hint" role="status">
        {sent > 0 ? `${countOf(sent, 'frame')} sent. ` : ''}A control or a timed sender can send CAN frames too.
      </p>
    </FormDialog>
  );
}
