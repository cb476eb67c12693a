import type { ReactNode } from 'react';
import { countOf, visible } from '../../core/text';
import type { WebLink } from '../../core/webLinks';
import { linkTo } from '../kit/Markdown';

const MOST_UNFOLDED = 8;

/** Plain links, with no icon or preview to load. The host is always shown, because anyone can write a title. */
export function Sources({ links }: { links: WebLink[] }): ReactNode {
  if (links.length === 0) return undefined;
  return (
    <details className="aside web-sources" open={links.length <= MOST_UNFOLDED}>
      <summary>{countOf(links.length, 'source')}</summary>
      <ol>
        {links.map(({ url, title }) => (
          <li key={url}>
            {linkTo(url, visible(title || url.replace(/^https?:\/\//, '')))} {title && URL.parse(url)?.host}
          </li>
        ))}
      </ol>
    </details>
  );
}

/** What the provider looked up by itself. */
export function Searches({ subjects }: { subjects: string[] }): ReactNode {
  return (
    <details className="aside">
      <summary>The provider made {countOf(subjects.length, 'web request')}</summary>
      <p>{subjects.map(visible).join('\n')}</p>
    </details>
  );
}
