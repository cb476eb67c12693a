import { useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { ResultOf } from '../../../commands/all';
import { NOT_CONFIRMED } from '../../../commands/control';
import type { Setting } from '../../../commands/services/senderService';
import { WIDGET_KINDS } from '../../../core/project/widget';
import type { Control } from '../../../core/project/widgets/controls';
import type { ControlValue } from '../../../core/send/api';
import { messageOf } from '../../../core/text';
import { useApp, useStatus } from '../../app';

const READ_BACK_MS = 200;

export interface Operating {
  id: string;
  control: Control;
  name: string;
  isConnected: boolean;
  /** What it was last set to, by anyone. */
  value: Setting;
  /** What the device says now. Unlike a reading it ignores the timeline, because a hand acts on the present. */
  actual: ControlValue | undefined;
  error: string;
  /** A first use that waits for the user to confirm its bytes. */
  question: (ResultOf<'control.preview'> & { value: Setting }) | undefined;
  /** These send only in answer to a hand. `move` is for the way there, and asks nothing. */
  move: (value: Setting) => void;
  set: (value: Setting) => Promise<void>;
  answer: (isConfirmed: boolean) => void;
}

export function useControl(id: string, control: Control): Operating {
  const { run, senders } = useApp();
  const connection = useStatus(
    ({ sources }) => sources.find((source) => source.id === control.source && source.state === 'connected')?.connection,
  );
  const isConnected = connection !== undefined;
  const value = useStore(senders, ({ values }) =>
    values[id]?.connection === connection ? values[id]?.value : undefined,
  );
  const actual = useActual(isConnected ? control.stateChannel : undefined);
  const [error, setError] = useState('');
  const [question, setQuestion] = useState<Operating['question']>();
  const moved = useRef<{ value: Setting; sending: Promise<unknown> }>(undefined);

  const report = (reason: unknown): void => setError(messageOf(reason));
  const send = (next: Setting): Promise<unknown> => run('control.set', { id, value: next }).then(() => setError(''));
  const isRefusal = (reason: unknown): boolean => messageOf(reason) === NOT_CONFIRMED;

  return {
    id,
    control,
    name: control.title ?? WIDGET_KINDS[control.kind].label,
    isConnected,
    value,
    actual,
    error,
    question,
    move(next) {
      moved.current = { value: next, sending: send(next) };
      moved.current.sending.catch((reason: unknown) => isRefusal(reason) || report(reason));
    },
    async set(next) {
      const last = moved.current;
      moved.current = undefined;
      await (last && last.value === next ? last.sending : send(next))
        .catch(async (reason: unknown) => {
          if (!isRefusal(reason)) throw reason;
          setQuestion({ ...(await run('control.preview', { id, value: next })), value: next });
        })
        .catch(report);
    },
    answer(isConfirmed) {
      setQuestion(undefined);
      if (!isConfirmed || !question) return;
      const { hash, hex } = question;
      run('control.confirm', { id, value: question.value, hash, hex }).then(() => setError(''), report);
    },
  };
}

function useActual(channel: string | undefined): ControlValue | undefined {
  const { run } = useApp();
  const [actual, setActual] = useState<ControlValue>();
  useEffect(() => {
    if (!channel) return undefined;
    let isCurrent = true;
    const timer = setInterval(() => {
      if (!document.hidden)
        void run('channel.live', { id: channel }).then(({ value }) => isCurrent && setActual(value ?? undefined));
    }, READ_BACK_MS);
    return () => {
      isCurrent = false;
      clearInterval(timer);
      setActual(undefined);
    };
  }, [run, channel]);
  return actual;
}
