import type { ReactNode } from 'react';
import { memo } from 'react';
import type { Components } from 'react-markdown';
import ReactMarkdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import './markdown.css';

interface Props {
  text: string;
  /** Follows a link to another page of the manual. */
  onPage?: (name: string) => void;
  /** Other ways to draw some elements. */
  components?: Components;
}

/** Raw HTML stays text and images are dropped, so nothing that a model writes can load anything. */
export const Markdown = memo(function Markdown({ text, onPage, components }: Props): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown
        remarkPlugins={[remarkGfm]}
        disallowedElements={['img']}
        components={{ a: ({ href, children }) => linkTo(href ?? '', children, onPage), ...components }}
      >
        {text}
      </ReactMarkdown>
    </div>
  );
});

export function linkTo(href: string, children: ReactNode, onPage?: Props['onPage']): ReactNode {
  const page = /^([\w-]+)\.md/.exec(href)?.[1];
  if (page && onPage) {
    return (
      <button type="button" className="link" onClick={() => onPage(page)}>
        {children}
      </button>
    );
  }
  if (!/^https?:\/\//.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
