import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useDeferredValue, useState } from 'react';
import { useApp } from '../app';
import { Check } from '../kit/Check';
import { Dialog } from '../kit/Dialog';
import { SearchInput } from '../kit/SearchInput';
import type { Listed } from './ConversationRow';
import { ConversationRow } from './ConversationRow';
import './dialogs.css';

const MOST_ROWS = 100;

/** Pinned ones, then each folder, then the rest. */
function sectionsOf(items: Listed[]): [string, Listed[]][] {
  const rankOf = ({ isPinned, folder }: Listed): string => (isPinned ? '0Pinned' : folder ? `1${folder}` : '2Recent');
  const ranked = items.toSorted((a, b) => rankOf(a).localeCompare(rankOf(b)));
  return [...Map.groupBy(ranked.slice(0, MOST_ROWS), rankOf)];
}

export default function ConversationList({ onClose }: { onClose: () => void }): ReactNode {
  const { run } = useApp();
  const [typed, setTyped] = useState('');
  const [filter, setFilter] = useState({ project: '', source: '' });
  const [showsArchive, setShowsArchive] = useState(false);
  const query = useDeferredValue(typed.trim());
  const { data: all = [] } = useQuery({ queryKey: ['conversations'], queryFn: () => run('conversation.list', {}) });
  const { data: found } = useQuery({
    queryKey: ['conversations', query, filter],
    queryFn: () => run('conversation.list', { query, ...filter }),
    placeholderData: keepPreviousData,
  });
  // A search looks in the archive too.
  const items = found?.filter(({ isArchived }) => (query !== '' && !showsArchive) || isArchived === showsArchive) ?? [];
  const choices = {
    project: new Map(all.toReversed().flatMap(({ project }) => (project ? [[project.id, project.name]] : []))),
    source: new Map(all.flatMap(({ sources }) => sources.map((name) => [name, name]))),
  };
  const folders = [...new Set(all.map(({ folder }) => folder).filter(Boolean))];

  return (
    <Dialog title="Saved conversations" onClose={onClose}>
      <div className="conversation-filter">
        <SearchInput label="Search conversations" placeholder="Search" value={typed} onChange={setTyped} />
        {(['project', 'source'] as const).map((key) => (
          <select
            key={key}
            aria-label={`Filter by ${key}`}
            value={filter[key]}
            onChange={({ target }) => setFilter({ ...filter, [key]: target.value })}
          >
            <option value="">Any {key}</option>
            {Array.from(choices[key], ([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        ))}
        <Check label="Archive" checked={showsArchive} onChange={setShowsArchive} />
      </div>
      {found && items.length === 0 && (
        <p className="empty">
          {all.length === 0
            ? 'None yet. Each conversation is saved here as you go.'
            : 'None matches. Widen the search or the filters.'}
        </p>
      )}
      {sectionsOf(items).map(([rank, section]) => (
        <section key={rank} className="conversation-section" aria-label={rank.slice(1)}>
          <h3>{rank.slice(1)}</h3>
          <ul className="choices">
            {section.map((item) => (
              <ConversationRow key={item.id} item={item} folders={folders} onOpened={onClose} />
            ))}
          </ul>
        </section>
      ))}
      {items.length > MOST_ROWS && <p className="hint">Search to find the other {items.length - MOST_ROWS}.</p>}
    </Dialog>
  );
}
