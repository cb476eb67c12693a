import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { useApp } from '../app';
import { noteLongest, setText } from '../widgets/instrument/dom';
import { readingFormatter } from './format';

interface Props {
  channel: string;
  decimals?: number | undefined;
}

/** A channel's value at the cursor, or its newest. It writes to the page directly, so samples never enter React. */
export function Readout({ channel, decimals }: Props): ReactNode {
  const { feed } = useApp();
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const format = readingFormatter(decimals);
    return feed.subscribe({
      readings: [channel],
      element: element.current,
      intervalMs: 'text',
      draw({ readings: [reading] }) {
        const span = element.current;
        if (!span) return;
        const text = reading?.text ?? format(reading?.value);
        setText(span, text);
        noteLongest(span, text);
        span.classList.toggle('stale', reading?.isStale ?? true);
      },
    });
  }, [feed, channel, decimals]);
  return <span ref={element} className="readout" />;
}
