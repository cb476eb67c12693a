import { AlarmClockOff, Check, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { conditionOf, needsAcknowledging } from '../../core/alarms/kinds';
import { countOf, grouped } from '../../core/text';
import { usePermitted } from '../admin/useAdmin';
import { useApp } from '../app';
import { IconButton } from '../kit/Button';
import { Item, Menu } from '../kit/Menu';
import { formatDuration } from '../live/format';
import { PriorityMark } from './PriorityMark';
import type { AlarmRow } from './rows';
import { STATE_NAMES, timeText, valueText } from './rows';
import './alarms.css';

const SHELF_MINUTES = [5, 30, 60, 480, 1440];
const MOST_LISTED = 100;

/** The alarms that are not normal, and those that cannot tell. */
export function ActiveList({ rows }: { rows: AlarmRow[] }): ReactNode {
  const shown = rows.filter(({ state, problem }) => state !== 'normal' || problem);
  if (rows.length === 0) return <NoAlarms />;
  if (shown.length === 0) return <p className="empty">All normal. Watching {countOf(rows.length, 'alarm')}.</p>;
  return (
    <div className="alarm-scroll">
      <ul className="alarm-list" aria-label="Active alarms">
        {shown.slice(0, MOST_LISTED).map((row) => (
          <ActiveRow key={row.id} row={row} />
        ))}
      </ul>
      {shown.length > MOST_LISTED && <p className="hint">And {grouped(shown.length - MOST_LISTED)} less urgent.</p>}
    </div>
  );
}

export function NoAlarms(): ReactNode {
  return <p className="empty">No alarms yet. Click a channel and choose “Add an alarm…”.</p>;
}

function ActiveRow({ row }: { row: AlarmRow }): ReactNode {
  const { act } = useApp();
  const canShelve = usePermitted() === undefined;
  const { id, definition, priority, state, raised, count, problem, shelvedUntilMs } = row;
  const { name, advice } = definition;
  const shown = state !== 'normal' && state !== 'shelved' ? raised : undefined;
  return (
    <li data-priority={priority} data-state={state}>
      <PriorityMark priority={priority} state={state} />
      <span className="what">
        <strong>{name}</strong>{' '}
        {problem ? (
          <span className="problem">Not watching: {problem}</span>
        ) : (
          <span className="soft" title={conditionOf(definition)}>
            {advice || conditionOf(definition)}
          </span>
        )}
      </span>
      <span className="facts">
        <span className="value">{shown && valueText(shown)}</span>{' '}
        <span className="soft time">{shown && `${timeText(shown.atMs)}${count > 1 ? ` ×${grouped(count)}` : ''}`}</span>{' '}
        <span className="soft state">
          {state !== 'normal' && STATE_NAMES[state]}
          {shelvedUntilMs !== undefined && ` until ${timeText(shelvedUntilMs).slice(0, -3)}`}
        </span>
      </span>
      <span className="actions">
        {needsAcknowledging(state) && (
          <IconButton
            icon={Check}
            look="plain"
            label={`Acknowledge ${name}`}
            onPress={() => act('alarm.acknowledge', { ids: [id] })}
          />
        )}
        {!canShelve ? undefined : state === 'shelved' ? (
          <IconButton icon={Undo2} label={`Unshelve ${name}`} onPress={() => act('alarm.shelve', { id, minutes: 0 })} />
        ) : (
          <Menu trigger={<IconButton icon={AlarmClockOff} label={`Shelve ${name}`} />}>
            {SHELF_MINUTES.map((minutes) => (
              <Item
                key={minutes}
                label={`Shelve for ${formatDuration(minutes * 60)}`}
                onAction={() => act('alarm.shelve', { id, minutes })}
              />
            ))}
          </Menu>
        )}
      </span>
    </li>
  );
}
