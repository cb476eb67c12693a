import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import remend from 'remend';
import type { Activity } from '../../agent/chat';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { Answer, Reasoning } from './Answer';
import { piecesOf } from './blocks';

function statusOf(activity: Activity, nowMs: number): string {
  switch (activity.kind) {
    case 'asking':
      return activity.partial?.text ? 'Writing' : activity.partial?.reasoning ? 'Thinking' : 'Waiting for the model';
    case 'running':
      return `Running ${activity.command.slice(0, 64)}`;
    case 'compacting':
      return 'Shortening the conversation';
    case 'backingOff':
      return `Trying again in ${Math.max(0, Math.ceil((activity.untilMs - nowMs) / 1000))} s (${activity.attempt} of ${activity.attempts})`;
  }
}

/** The answer so far, and the status line. It pulls at its own pace, so that the plots keep their frames. */
export function Streaming(): ReactNode {
  const { assistant, act } = useApp();
  const [seen, setSeen] = useState<{ activity: Activity; pieces: string[]; status: string; seconds: number }>();
  useEffect(() => {
    const startMs = Date.now();
    let timer: ReturnType<typeof setTimeout>;
    const pull = (): void => {
      const { phase } = assistant.getState();
      if (phase.kind !== 'working') return;
      const { activity } = phase;
      const pieces = piecesOf((activity.kind === 'asking' && activity.partial?.text) || '');
      const next = {
        activity,
        pieces,
        status: statusOf(activity, Date.now()),
        seconds: Math.floor((Date.now() - startMs) / 1000),
      };
      setSeen((last) => (last?.activity === activity && last.seconds === next.seconds ? last : next));
      timer = setTimeout(pull, 80 + pieces.at(-1)!.length / 30);
    };
    pull();
    return () => clearTimeout(timer);
  }, [assistant]);
  if (!seen) return undefined;
  const { activity, pieces, status, seconds } = seen;

  return (
    <>
      {activity.kind === 'asking' && activity.partial?.reasoning && <Reasoning text={activity.partial.reasoning} />}
      {pieces.map((piece, i) => {
        const isLast = i === pieces.length - 1;
        // oxlint-disable-next-line react/no-array-index-key -- pieces are only appended
        return piece && <Answer key={i} text={isLast ? remend(piece) : piece} isGrowing={isLast} />;
      })}
      {activity.kind === 'backingOff' ? (
        <div className="notice warning" role="status">
          <p>
            {activity.reason} <strong>{status}</strong>
          </p>
          <Button onPress={() => act('assistant.stop', {})}>Cancel</Button>
        </div>
      ) : (
        <p className="hint">
          <span role="status">{status}…</span> {seconds > 1 && `${seconds} s`}
        </p>
      )}
    </>
  );
}
