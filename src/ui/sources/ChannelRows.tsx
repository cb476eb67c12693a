import type { KeyboardEvent, ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { clamp } from '../kit/clamp';
import type { ChannelLabel } from '../live/statusMonitor';
import { ChannelRow } from './ChannelRow';

const ROWS_PER_BLOCK = 16;
const ROW_HEIGHT = 26;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: ROWS_PER_BLOCK,
  PageUp: -ROWS_PER_BLOCK,
  End: Infinity,
  Home: -Infinity,
};

/** Any number of channels. Only the blocks of rows near the screen exist, and the list is one stop for Tab. */
export function ChannelRows({ labels }: { labels: ChannelLabel[] }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [activeId, setActiveId] = useState<string>();
  const active = Math.max(
    0,
    labels.findIndex(({ id }) => id === activeId),
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    // Keys in a row's menu bubble here too, as React sees it.
    if (!step || !(event.target as Element).matches('.channel')) return;
    event.preventDefault();
    flushSync(() => setActiveId(labels[clamp(active + step, 0, labels.length - 1)]!.id));
    element.current!.querySelector<HTMLElement>('[tabindex="0"]')!.focus();
  };
  return (
    <div ref={element} role="presentation" className="channels" onKeyDown={onKeyDown}>
      {Array.from({ length: Math.ceil(labels.length / ROWS_PER_BLOCK) }, (_, i) => i * ROWS_PER_BLOCK).map((first) => {
        const rows = labels.slice(first, first + ROWS_PER_BLOCK);
        return (
          <Block key={first} rows={rows.length} isKept={rows.includes(labels[active]!)}>
            {() =>
              rows.map((label) => (
                <ChannelRow key={label.id} label={label} isActive={label === labels[active]} onFocus={setActiveId} />
              ))
            }
          </Block>
        );
      })}
    </div>
  );
}

function Block({ rows, isKept, children }: { rows: number; isKept: boolean; children: () => ReactNode }): ReactNode {
  const element = useRef<HTMLUListElement>(null);
  const [isNear, setIsNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsNear(entries.at(-1)!.isIntersecting), {
      scrollMargin: `${4 * ROW_HEIGHT}px`,
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <ul ref={element} style={{ minHeight: rows * ROW_HEIGHT }}>
      {(isNear || isKept) && children()}
    </ul>
  );
}
