import type { KeyboardEvent, ReactNode } from 'react';
import { useId, useLayoutEffect, useRef, useState } from 'react';
import type { Hit } from '../../core/terminal/api';

const ROW_PX = 20;
/** Enough for a tall window. Only these are in the document. */
const ROWS = 120;
const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

export function Marked({ hit: { text, match } }: { hit: Hit }): ReactNode {
  return (
    <>
      {text.slice(0, match[0])}
      <mark>{text.slice(...match)}</mark>
      {text.slice(match[1])}
    </>
  );
}

interface Props {
  hits: Hit[];
  /** Of the chosen one, or -1. */
  index: number;
  /** It stays at the newest until the user scrolls away. */
  isFollowing: boolean;
  placeOf: (hit: Hit) => string;
  onChoose: (hit: Hit) => void;
  onOpen: (hit: Hit) => void;
}

export function HitList({ hits, index, isFollowing, placeOf, onChoose, onOpen }: Props): ReactNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const isAtBottom = useRef(true);
  const [topRow, setTopRow] = useState(0);
  const first = Math.max(0, Math.min(topRow - ROWS / 6, hits.length - ROWS));

  useLayoutEffect(() => {
    const element = list.current!;
    const topPx = index * ROW_PX;
    if (index >= 0)
      element.scrollTop = Math.min(topPx, Math.max(element.scrollTop, topPx + ROW_PX - element.clientHeight));
  }, [index]);
  useLayoutEffect(() => {
    if (isFollowing && isAtBottom.current && index < 0) list.current!.scrollTop = list.current!.scrollHeight;
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (event.key === 'Enter' && index >= 0) onOpen(hits[index]!);
    if (step === undefined) return;
    event.preventDefault();
    onChoose(hits[Math.max(0, Math.min(index + step, hits.length - 1))]!);
  };

  return (
    <div
      ref={list}
      className="hit-list"
      role="listbox"
      aria-label="Matching lines"
      aria-activedescendant={index >= first && index < first + ROWS ? `${id}${index}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        isAtBottom.current = scrollTop + clientHeight > scrollHeight - ROW_PX;
        setTopRow(Math.floor(scrollTop / ROW_PX));
      }}
    >
      <div style={{ height: hits.length * ROW_PX, paddingTop: first * ROW_PX, lineHeight: `${ROW_PX}px` }}>
        {hits.slice(first, first + ROWS).map((hit, i) => (
          // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the list has the focus and the keys
          <div
            key={hit.offset}
            id={`${id}${first + i}`}
            role="option"
            aria-selected={first + i === index}
            onClick={() => onChoose(hit)}
            onDoubleClick={() => onOpen(hit)}
          >
            <span className="place">{placeOf(hit)}</span>
            <code>
              <Marked hit={hit} />
            </code>
          </div>
        ))}
      </div>
    </div>
  );
}
