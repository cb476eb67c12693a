import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Components } from 'react-markdown';
import { linkTo, Markdown } from '../kit/Markdown';
import { CodeBlock } from './CodeBlock';
import { Mention, RangeLink, ResultLink } from './links';

const partsFor = (isFinished: boolean): Components => ({
  a({ href = '', children }) {
    if (href.startsWith('#result=')) return <ResultLink query={href.slice(1)}>{children}</ResultLink>;
    return /^#.*\bfrom=/.test(href) ? <RangeLink query={href.slice(1)}>{children}</RangeLink> : linkTo(href, children);
  },
  code: ({ children }) => <Mention text={typeof children === 'string' ? children : ''} />,
  pre({ node }) {
    const [code] = node!.children;
    const [text] = code?.type === 'element' ? code.children : [];
    const language = /language-(\S+)/.exec(String(code?.type === 'element' && code.properties.className))?.[1];
    return <CodeBlock code={text?.type === 'text' ? text.value : ''} language={isFinished ? language : undefined} />;
  },
});
const [GROWING, FINISHED] = [partsFor(false), partsFor(true)];

export function Answer({ text, isGrowing = false }: { text: string; isGrowing?: boolean }): ReactNode {
  return <Markdown text={text} components={isGrowing ? GROWING : FINISHED} />;
}

export function Reasoning({ text }: { text: string }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details className="aside" onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>Reasoning</summary>
      {isOpen && <p>{text}</p>}
    </details>
  );
}
