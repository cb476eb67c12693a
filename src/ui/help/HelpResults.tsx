import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { HelpPage } from '../../commands/services';
import { gistOf } from '../../core/help/manual';
import { countOf } from '../../core/text';
import { useApp } from '../app';

const PASSAGES = 12;

interface Props {
  query: string;
  pages: HelpPage[];
  onOpen: (page: string, heading: string) => void;
}

export function HelpResults({ query, pages, onOpen }: Props): ReactNode {
  const { run } = useApp();
  const { data: passages } = useQuery({
    queryKey: ['help', query],
    queryFn: () => run('help.search', { query, limit: PASSAGES }),
    placeholderData: keepPreviousData,
  });
  const sections = passages?.filter(
    ({ page, heading }, i) => passages.findIndex((other) => other.page === page && other.heading === heading) === i,
  );
  return (
    <div className="help-results">
      <p role="status" className="hint">
        {sections &&
          (sections.length > 0
            ? countOf(sections.length, 'section')
            : 'Nothing matches. Try other words, or choose a page.')}
      </p>
      <ul aria-label="Search results">
        {sections?.map((section) => {
          const { page, heading } = section;
          const title = pages.find(({ name }) => name === page)?.title;
          return (
            <li key={`${page} ${heading}`}>
              <button type="button" onClick={() => onOpen(page, heading)}>
                <strong>{heading}</strong> {title !== heading && <span className="hint">{title}</span>}
                <span className="gist">{gistOf(section, query)}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
