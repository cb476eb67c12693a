import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import type { ResultOf } from '../../commands/all';
import { isNetworkLink } from '../../core/network/address';
import { messageOf } from '../../core/text';
import { useApp, useProject } from '../app';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useIsFresh } from '../kit/useIsFresh';
import { Bytes } from './Bytes';
import { Code, PayloadSummary, topicCaption } from './PayloadSummary';
import { scheduleOf } from './schedule';

type Preview = ResultOf<'sender.preview'>;

/** Shows what senders would send, and arms exactly that: one that changes meanwhile is refused. */
export default function ArmDialog({ ids, onClose }: { ids: string[]; onClose: () => void }): ReactNode {
  const { run } = useApp();
  const [previews, setPreviews] = useState<Preview[]>();
  const [error, setError] = useState('');
  const isFresh = useIsFresh(previews);
  useEffect(() => {
    Promise.all(ids.map((id) => run('sender.preview', { id }))).then(setPreviews, (reason: unknown) =>
      setError(messageOf(reason)),
    );
  }, [run, ids]);
  const arm = (): void =>
    void Promise.all(ids.map((id, i) => run('sender.arm', { id, hash: previews![i]!.hash }))).then(
      onClose,
      (reason: unknown) => setError(messageOf(reason)),
    );
  return (
    <Dialog title={ids.length > 1 ? 'Arm these senders?' : 'Arm this sender?'} onClose={onClose}>
      <div className="fields">
        {previews?.map((preview, i) => (
          <Sends key={ids[i]} {...preview} />
        ))}
        <p className="hint">
          Once armed it sends with no further question, also after a replug. Stop all, a change to it, or a reload stops
          it.
        </p>
      </div>
      {error && (
        <p role="alert" className="error-text">
          {error}
        </p>
      )}
      <div className="dialog-foot">
        <Button onPress={onClose}>Cancel</Button>
        <Button look="primary" isDisabled={!previews || error !== ''} isPending={isFresh} onPress={arm}>
          Arm
        </Button>
      </div>
    </Dialog>
  );
}

function Sends({ sender, sends, variables, channels }: Preview): ReactNode {
  const device = useProject(({ project }) => project.sources[sender.source]?.name ?? sender.source);
  const link = useProject(({ project }) => project.sources[sender.source]?.link);
  const reads = [...Object.entries(variables).map(([name, value]) => `${name} = ${value}`), ...channels];
  return (
    <section className="send-preview" aria-label={sender.name}>
      <p>
        <strong>{sender.name}.</strong> {scheduleOf(sender, device)}:
      </p>
      {sends.map((bytes, i) => (
        <Bytes
          key={`${bytes.topic} ${bytes.hex}`}
          {...bytes}
          caption={
            sender.kind === 'poll' && i === sends.length - 1
              ? 'After a missed reply, to get back in step'
              : topicCaption(bytes.topic)
          }
        />
      ))}
      {sender.kind === 'modbus' && (
        <p className="hint">
          It only reads. If the device refuses one of these, it asks for the same registers in parts.
        </p>
      )}
      {sender.kind === 'script' && <Code code={sender.code} />}
      {'payload' in sender && <PayloadSummary payload={sender.payload} />}
      {link && isNetworkLink(link) && (
        <p className="hint" style={{ overflowWrap: 'anywhere' }}>
          It goes to {link.url}.
        </p>
      )}
      {reads.length > 0 && <p className="hint">It reads {reads.join(', ')}.</p>}
      {sender.kind === 'script' && (
        <p className="hint">It can send any bytes to {device}, and starts again from its top after a replug.</p>
      )}
    </section>
  );
}
