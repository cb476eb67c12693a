import { Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { conditionOf } from '../../core/alarms/kinds';
import { grouped } from '../../core/text';
import { useApp } from '../app';
import { IconButton } from '../kit/Button';
import { SearchInput } from '../kit/SearchInput';
import { NoAlarms } from './ActiveList';
import { PriorityMark } from './PriorityMark';
import type { AlarmRow } from './rows';
import { STATE_NAMES } from './rows';

const MOST_LISTED = 100;
const FILTER_FROM = 12;

export function Definitions({ rows }: { rows: AlarmRow[] }): ReactNode {
  const { act, scratch } = useApp();
  const [filter, setFilter] = useState('');
  if (rows.length === 0) return <NoAlarms />;
  const matching = rows
    .filter(({ definition }) =>
      `${definition.name} ${conditionOf(definition)}`.toLowerCase().includes(filter.toLowerCase()),
    )
    .toSorted((a, b) => a.definition.name.localeCompare(b.definition.name) || a.id.localeCompare(b.id));
  return (
    <div className="alarm-scroll">
      {(rows.length > FILTER_FROM || filter) && (
        <SearchInput
          label="Filter alarms"
          placeholder={`Filter ${grouped(rows.length)} alarms`}
          value={filter}
          onChange={setFilter}
        />
      )}
      <ul className="alarm-list" aria-label="Alarm definitions">
        {matching.slice(0, MOST_LISTED).map(({ id, definition, priority, state, problem }) => (
          <li key={id}>
            <PriorityMark priority={priority} state={state} />
            <span className="what">
              <strong>{definition.name}</strong> <span className="soft">{conditionOf(definition)}</span>
            </span>
            <span className={problem ? 'facts problem' : 'facts soft'}>{problem ?? STATE_NAMES[state]}</span>
            <span className="actions">
              <IconButton
                icon={Pencil}
                label={`Change ${definition.name}`}
                onPress={() => scratch.setState({ alarmEditor: { id } })}
              />
              <IconButton
                icon={Trash2}
                label={`Remove ${definition.name}`}
                onPress={() => act('alarm.remove', { id })}
              />
            </span>
          </li>
        ))}
      </ul>
      {matching.length > MOST_LISTED && (
        <p className="hint">{grouped(matching.length - MOST_LISTED)} more. Filter to find them.</p>
      )}
    </div>
  );
}
