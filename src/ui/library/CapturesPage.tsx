import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { countOf, sizeOf } from '../../core/text';
import { useApp } from '../app';
import { pickFiles } from '../files/openFiles';
import { Button } from '../kit/Button';
import { SearchInput } from '../kit/SearchInput';
import { CaptureCard } from './CaptureCard';
import { REFRESH_MS } from './refresh';
import './library.css';

const PAGE_LENGTH = 50;

export default function CapturesPage(): ReactNode {
  const app = useApp();
  const { run } = app;
  const [query, setQuery] = useState('');
  const [most, setMost] = useState(PAGE_LENGTH);
  const {
    data: captures,
    error,
    refetch,
  } = useQuery({
    queryKey: ['captures', query],
    queryFn: () => run('capture.list', { query }),
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });
  const { data: usage } = useQuery({
    queryKey: ['usage'],
    queryFn: () => run('capture.usage', {}),
    refetchInterval: 3 * REFRESH_MS,
  });

  return (
    <section className="library" aria-label="Captures">
      <div className="library-head">
        <h2>Captures</h2>
        <span className="spacer" />
        <SearchInput
          label="Search captures"
          placeholder="Search names, notes and markers"
          value={query}
          onChange={setQuery}
        />
        <Button icon={FolderOpen} onPress={() => pickFiles(app)}>
          Open a file…
        </Button>
      </div>
      <p className="hint">
        Every connection is recorded here, and stays until you delete it.{' '}
        {usage && (
          <>
            Sonde uses {sizeOf(usage.usedBytes)} in all.{' '}
            {usage.isPersistent
              ? 'The browser has promised to keep it.'
              : 'The browser may clear it if the disk runs very low. Install Sonde or bookmark it to prevent that, and export what matters.'}
          </>
        )}
      </p>
      {error && (
        <p role="alert" className="error-text">
          {error.message}
        </p>
      )}
      {captures?.length === 0 && (
        <p className="empty">{query ? 'No capture has those words.' : 'None yet. Connect a device or open a file.'}</p>
      )}
      <ul className="cards">
        {captures
          ?.toReversed()
          .slice(0, most)
          .map((capture) => (
            <CaptureCard key={capture.id} capture={capture} onChange={() => void refetch()} />
          ))}
      </ul>
      {captures && captures.length > most && (
        <Button onPress={() => setMost(most + PAGE_LENGTH)}>Show more of {countOf(captures.length, 'capture')}</Button>
      )}
    </section>
  );
}
