import { Pencil, Play, Plus, Square, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { useStore } from 'zustand';
import { hasTopics } from '../../core/network/address';
import type { SenderConfig } from '../../core/project/sender';
import { SENDER_KINDS } from '../../core/project/sender';
import type { SenderStatus } from '../../core/send/api';
import { isArmed } from '../../core/send/api';
import { grouped, visible } from '../../core/text';
import { useApp, useProject } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button, IconButton } from '../kit/Button';
import { Item, Menu } from '../kit/Menu';
import { Code } from './PayloadSummary';
import { scheduleOf } from './schedule';
import SenderDialog, { startingSender } from './SenderDialog';
import './senders.css';

const ArmDialog = lazy(() => import('./ArmDialog'));
const STATES = { disarmed: 'Not armed', paused: 'Paused', waiting: 'Armed', running: 'Running' };

/** `source` is the one that a new sender is for. */
export default function Senders({ source }: { source: string }): ReactNode {
  const { senders, sources } = useProject(({ project }) => project);
  const device = [source, ...Object.keys(sources)].find((id) => sources[id] && sources[id].link.kind !== 'capture');
  const outlet = Object.keys(sources).find(
    (id) => hasTopics(sources[id]!.link) || sources[id]!.link.kind === 'websocket',
  );
  const [editing, setEditing] = useState<{ id: string | undefined; sender: SenderConfig }>();
  const [arming, setArming] = useState<string[]>();
  const { scratch } = useApp();
  const setUpModbus = (id: string): void => scratch.setState({ decoderEditor: { id, isModbus: true } });
  const isEmpty = Object.keys(senders).length === 0;
  return (
    <div className="senders">
      {isEmpty && (
        <p className="hint">
          {device
            ? 'A sender sends without a click: it polls an instrument, repeats a command, sets a device up when it connects, runs a script, or forwards channels. None sends until you arm it.'
            : 'Senders poll and command a device. Connect one first.'}
        </p>
      )}
      <ul aria-label="Senders">
        {Object.entries(senders).map(([id, sender]) => (
          <Row
            key={id}
            id={id}
            sender={sender}
            onArm={() => setArming([id])}
            onEdit={() => (sender.kind === 'modbus' ? setUpModbus(sender.source) : setEditing({ id, sender }))}
          />
        ))}
      </ul>
      <Menu
        trigger={
          <Button icon={Plus} look={isEmpty ? 'plain' : 'quiet'} isDisabled={!device}>
            Add sender
          </Button>
        }
      >
        {(Object.keys(SENDER_KINDS) as SenderConfig['kind'][]).map((kind) => (
          <Item
            key={kind}
            label={SENDER_KINDS[kind].label}
            description={SENDER_KINDS[kind].summary}
            onAction={() =>
              kind === 'modbus'
                ? setUpModbus(device!)
                : setEditing({ id: undefined, sender: startingSender(kind, (kind === 'forward' && outlet) || device!) })
            }
          />
        ))}
      </Menu>
      <Boundary>
        {editing && <SenderDialog {...editing} onClose={() => setEditing(undefined)} />}
        {arming && <ArmDialog ids={arming} onClose={() => setArming(undefined)} />}
      </Boundary>
    </div>
  );
}

function Row({
  id,
  sender,
  onArm,
  onEdit,
}: {
  id: string;
  sender: SenderConfig;
  onArm: () => void;
  onEdit: () => void;
}): ReactNode {
  const { act, senders } = useApp();
  const status = useStore(senders, (state) => state.senders[id]);
  const device = useProject(({ project }) => project.sources[sender.source]?.name ?? sender.source);
  if (!status) return undefined;
  const { state, reason, problem, printed } = status;
  const isOn = isArmed(status);
  return (
    <li aria-label={sender.name}>
      <Button icon={isOn ? Square : Play} onPress={isOn ? () => act('sender.stop', { id }) : onArm}>
        {isOn ? 'Stop' : 'Arm…'}
      </Button>
      <div className="sender-text">
        <p>
          <strong>{sender.name}</strong> <span className={`badge ${state}`}>{STATES[state]}</span>{' '}
          <span className="hint">
            {scheduleOf(sender, device)}. {reason}
          </span>
        </p>
        {problem && (
          <p className="sender-problem">
            {problem.line && `Line ${problem.line}: `}
            {visible(problem.message)}
          </p>
        )}
        {printed.length > 0 && (
          <details>
            <summary>
              <code>{visible(printed.at(-1)!)}</code>
            </summary>
            <Code code={printed.join('\n')} />
          </details>
        )}
      </div>
      <div className="row">
        <Counts status={status} isPoll={sender.kind === 'poll' || sender.kind === 'modbus'} />
        <IconButton icon={Pencil} label="Edit sender" onPress={onEdit} />
        <IconButton icon={Trash2} label="Remove sender" onPress={() => act('sender.remove', { id })} />
      </div>
    </li>
  );
}

function Counts({ status: { sent, answered, missed }, isPoll }: { status: SenderStatus; isPoll: boolean }): ReactNode {
  return (
    <span className="counts">
      {sent + missed > 0 && (isPoll ? `${grouped(answered)} answered` : `${grouped(sent)} sent`)}
      {missed > 0 ? <strong> · {grouped(missed)} missed</strong> : isPoll && sent > 0 && ' · 0 missed'}
    </span>
  );
}
