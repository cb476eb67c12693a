import { useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { StoredItem } from '../../commands/services';
import { useApp } from '../app';
import { IconButton } from './Button';
import { Dialog, FormDialog } from './Dialog';

/** Picks a saved project or conversation to open or delete. */
export function StoredList({ noun, onClose }: { noun: 'project' | 'conversation'; onClose: () => void }): ReactNode {
  const { run, act } = useApp();
  const [doomed, setDoomed] = useState<StoredItem>();
  const { data: items, refetch } = useQuery({ queryKey: [noun], queryFn: () => run(`${noun}.list`, {}) });
  const open = (item: StoredItem): void => {
    if (!item.isOpen) act(`${noun}.open`, { id: item.id });
    onClose();
  };
  return (
    <Dialog title={`Saved ${noun}s`} onClose={onClose}>
      {items?.length === 0 && <p className="empty">None yet. Each {noun} is saved here as you go.</p>}
      <ul className="choices">
        {items?.map((item) => (
          <li key={item.id}>
            <button type="button" aria-current={item.isOpen} onClick={() => open(item)}>
              <strong>{item.title}</strong>
              <span>
                {item.isOpen && 'Open now · '}
                {new Date(item.savedMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
              </span>
            </button>
            <IconButton
              icon={Trash2}
              label={`Delete ${item.title}`}
              hint="Delete"
              isDisabled={item.isOpen && noun === 'project'}
              onPress={() => setDoomed(item)}
            />
          </li>
        ))}
      </ul>
      {doomed && (
        <FormDialog
          title={`Delete this ${noun}?`}
          submitLabel="Delete"
          isDestructive
          onClose={() => setDoomed(undefined)}
          onSubmit={() => run(`${noun}.delete`, { id: doomed.id }).then(() => refetch())}
        >
          <p>“{doomed.title}” is deleted for good.</p>
        </FormDialog>
      )}
    </Dialog>
  );
}
