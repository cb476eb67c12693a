import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useApp } from '../app';
import { Dialog } from '../kit/Dialog';
import { Markdown } from '../kit/Markdown';
import './help.css';

export default function HelpDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { help } = useApp();
  const { data: pages = [] } = useQuery({ queryKey: ['help'], queryFn: () => help.pages() });
  const [name, setName] = useState<string>();
  const page = pages.find((candidate) => candidate.name === name) ?? pages[0];
  return (
    <Dialog title="Help" isWide onClose={onClose}>
      <div className="help">
        <nav aria-label="Help pages">
          {pages.map((each) => (
            <button key={each.name} type="button" aria-current={each === page} onClick={() => setName(each.name)}>
              {each.title}
            </button>
          ))}
        </nav>
        <article key={page?.name} tabIndex={0}>
          {page && <Markdown text={page.markdown} onPage={setName} />}
        </article>
      </div>
    </Dialog>
  );
}
