import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { Input, SearchField } from 'react-aria-components';
import { useApp } from '../app';
import { Dialog } from '../kit/Dialog';
import { Markdown } from '../kit/Markdown';
import { HelpContents } from './HelpContents';
import { HelpResults } from './HelpResults';
import './help.css';

export default function HelpDialog({
  initial,
  onClose,
}: {
  initial?: { name: string; heading?: string };
  onClose: () => void;
}): ReactNode {
  const { help } = useApp();
  const { data: pages = [] } = useQuery({ queryKey: ['help'], queryFn: () => help.pages() });
  const [place, setPlace] = useState(initial);
  const [query, setQuery] = useState('');
  const content = useRef<HTMLDivElement>(null);
  const page = pages.find((candidate) => candidate.name === place?.name) ?? pages[0];
  const isSearching = query.trim() !== '';

  const open = (name: string, heading?: string): void => {
    setPlace({ name, heading });
    setQuery('');
  };
  useEffect(() => {
    if (place?.heading === undefined) return;
    const article = content.current?.querySelector('article');
    const wanted = place.heading.replaceAll('`', '');
    [...(article?.querySelectorAll('h1, h2, h3, h4') ?? [])]
      .find(({ textContent }) => textContent === wanted)
      ?.scrollIntoView();
    // The result that had the keyboard is gone.
    article?.focus({ preventScroll: true });
  }, [place]);

  return (
    <Dialog title="Help" isWide onClose={onClose}>
      <div ref={content} className="help">
        <SearchField
          aria-label="Search the help"
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- a dialog takes the focus anyway
          autoFocus
          value={query}
          maxLength={200}
          onChange={setQuery}
          onSubmit={() => content.current?.querySelector<HTMLElement>('.help-results button')?.click()}
        >
          <Input placeholder="Search, or ask: how do I export to Excel?" />
        </SearchField>
        <HelpContents pages={pages} current={isSearching ? undefined : page} onOpen={open} />
        {isSearching ? (
          <HelpResults query={query} pages={pages} onOpen={open} />
        ) : (
          <article key={page?.name} tabIndex={0}>
            {page && <Markdown text={page.markdown} onPage={open} />}
          </article>
        )}
      </div>
    </Dialog>
  );
}
