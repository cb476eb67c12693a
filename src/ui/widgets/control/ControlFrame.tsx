import { ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import type { ResultOf } from '../../../commands/all';
import type { Setting } from '../../../commands/services/senderService';
import { messageOf } from '../../../core/text';
import { useApp, useProject, useStatus } from '../../app';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { useIsFresh } from '../../kit/useIsFresh';
import { Bytes } from '../../senders/Bytes';
import { PayloadSummary, topicCaption } from '../../senders/PayloadSummary';
import type { Operating } from './useControl';
import './control.css';

interface Props {
  operating: Operating;
  /** The value whose bytes are shown. */
  shown: Setting;
  /** What the device's state is called, where the control has names for its values. */
  actualName?: string | undefined;
  children: ReactNode;
}

/** What is around every control: its bytes, the device's own state, and the question on first use. */
export function ControlFrame({ operating, shown, actualName, children }: Props): ReactNode {
  const { id, control, isConnected, actual, error, question } = operating;
  const { run } = useApp();
  const project = useProject((history) => history.project);
  const unit = useStatus(({ labels }) => labels[control.stateChannel ?? '']?.unit);
  const isRecording = useStatus(
    ({ sources }) => sources.find((each) => each.id === control.source)?.state === 'stored',
  );
  const [preview, setPreview] = useState<ResultOf<'control.preview'> | string>();
  // Channels in a payload move, so a hand that comes near gets fresh bytes.
  const [approaches, setApproaches] = useState(0);
  const approach = (): void => setApproaches(approaches + 1);

  useEffect(() => {
    let isCurrent = true;
    void run('control.preview', { id, value: shown })
      .catch(messageOf)
      .then((result) => isCurrent && setPreview(result));
    return () => void (isCurrent = false);
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- each of the others can change the bytes
  }, [run, id, shown, project, approaches, operating.value, question]);

  const device = project.sources[control.source]?.name ?? control.source;
  const problem = error || (isConnected && typeof preview === 'string' && preview);
  const state = actualName ?? (typeof actual === 'number' ? `${Number(actual.toPrecision(6))} ${unit ?? ''}` : actual);
  return (
    <div className="control" onPointerEnter={approach} onFocus={approach}>
      <div className="control-body">{children}</div>
      <div className="control-foot">
        {problem ? (
          <p role={error ? 'alert' : undefined} className="control-problem" title={problem}>
            {problem}
          </p>
        ) : (
          <>
            {typeof preview === 'object' && !preview.isConfirmed && (
              <ShieldQuestion size={13} role="img" aria-label="Asks before its first send" />
            )}
            {typeof preview === 'object' && <code title={`To ${device}: ${preview.hex}`}>{preview.text}</code>}
            <span className="spacer" />
            {!isConnected && <span>{isRecording ? 'Cannot send to a recording' : `Connect ${device} to send`}</span>}
            {isConnected && control.stateChannel && (
              <span>
                Device: <strong>{state ?? 'no reading'}</strong>
              </span>
            )}
          </>
        )}
      </div>
      {question && <FirstUse operating={operating} question={question} device={device} />}
    </div>
  );
}

function FirstUse({
  operating: { name, control, answer },
  question,
  device,
}: {
  operating: Operating;
  question: NonNullable<Operating['question']>;
  device: string;
}): ReactNode {
  const isFresh = useIsFresh(question);
  return (
    <Dialog title={`Send this to ${device}?`} onClose={() => answer(false)}>
      <div className="fields">
        <p>
          You did not write <strong>{name}</strong> as it is now. Once you send this, it sends without asking until
          someone else changes it.
        </p>
        <Bytes {...question} caption={topicCaption(control.payload.topic)} />
        <PayloadSummary payload={control.payload} />
      </div>
      <div className="dialog-foot">
        <Button onPress={() => answer(false)}>Cancel</Button>
        <Button look="primary" isPending={isFresh} onPress={() => answer(true)}>
          Send
        </Button>
      </div>
    </Dialog>
  );
}
