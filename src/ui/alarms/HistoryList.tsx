import type { ReactNode } from 'react';
import { useState } from 'react';
import { useStore } from 'zustand';
import type { AlarmEvent } from '../../core/alarms/api';
import { countOf, messageOf } from '../../core/text';
import type { App } from '../app';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { bringToFront } from '../shell/pages';
import { PriorityMark } from './PriorityMark';
import { timeText, valueText } from './rows';
import './alarms.css';

const PAGE = 100;
const SHOWN_S = 10;

function eventText({ kind, count = 0, shelvedUntilMs = 0 }: AlarmEvent): string {
  if (kind === 'chattered') return `Raised ${countOf(count, 'more time')}`;
  if (kind === 'shelved') return `Shelved until ${timeText(shelvedUntilMs).slice(0, -3)}`;
  return kind === 'returned' ? 'Back to normal' : kind[0]!.toUpperCase() + kind.slice(1);
}

/** Pauses the plots around an event. Its capture is opened if it is no longer on show. */
async function jumpTo(app: App, { capture: id, atMs }: AlarmEvent): Promise<void> {
  const { run, status } = app;
  const shown = (): { axis: string; originMs: number } | undefined => {
    const { sources, axes } = status.getState();
    const showing = sources.filter(({ capture }) => capture?.id === id).map(({ axis }) => ({ axis, ...axes[axis]! }));
    return showing.find((each) => each.kind === 'clock');
  };
  if (id === undefined) throw new Error('Nothing was being captured then.');
  if (!shown())
    await run('capture.open', { id }).catch((cause: unknown) => {
      throw new Error(`The data of that time could not be opened. ${messageOf(cause)}`, { cause });
    });
  const place = shown();
  if (!place) throw new Error('That capture is laid over another, so it has no time of day. Open it by itself.');
  const timeS = (atMs - place.originMs) / 1000;
  await run('view.show', { axis: place.axis });
  await run('view.range', { axis: place.axis, from: timeS - SHOWN_S / 2, to: timeS + SHOWN_S / 2 });
  bringToFront(app, 'Dashboard');
}

interface Props {
  isWanted?: (event: AlarmEvent) => boolean;
  onJump?: (() => void) | undefined;
}

/** The newest first. */
export function HistoryList({ isWanted = () => true, onJump }: Props): ReactNode {
  const app = useApp();
  const events = useStore(app.alarms, ({ history }) => history).filter(isWanted);
  const [most, setMost] = useState(PAGE);
  if (events.length === 0)
    return <p className="empty">Nothing has happened yet. Alarms are logged here as they come.</p>;
  const jump = (event: AlarmEvent): void =>
    void jumpTo(app, event).then(onJump, (error: unknown) =>
      app.alerts.show(messageOf(error), 'until the next action'),
    );
  const listed = events.slice(-most);
  // A row keeps its key, and so the focus, while newer ones come.
  const keyed = Map.groupBy(listed, ({ alarm, kind, atMs }) => `${alarm} ${kind} ${atMs}`);
  const keys = new Map([...keyed].flatMap(([key, twins]) => twins.map((event, i) => [event, `${key} ${i}`] as const)));
  return (
    <div className="alarm-scroll">
      <ul className="alarm-list history" aria-label="Alarm history">
        {listed.toReversed().map((event) => (
          <li key={keys.get(event)}>
            <button type="button" title="Show this time in the plots" onClick={() => jump(event)}>
              <PriorityMark
                priority={event.priority}
                state={event.kind === 'raised' || event.kind === 'chattered' ? 'acknowledged' : 'normal'}
              />
              <span className="what">
                <strong>{event.name}</strong> <span className="soft">{eventText(event)}</span>
              </span>
              <span className="facts">
                <span className="value">{valueText(event)}</span>{' '}
                <span className="soft time">{timeText(event.atMs, 3)}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {events.length > most && (
        <Button look="quiet" onPress={() => setMost(most + PAGE)}>
          Show older
        </Button>
      )}
    </div>
  );
}
