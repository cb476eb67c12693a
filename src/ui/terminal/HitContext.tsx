import { useQuery } from '@tanstack/react-query';
import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLayoutEffect, useRef } from 'react';
import type { Hit, Pattern } from '../../core/terminal/api';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { Marked } from './HitList';

const LINES_AROUND = 20;

interface Props {
  request: Pattern & { source: string };
  hit: Hit;
  onJump: () => void;
}

/** The lines around a hit. */
export function HitContext({ request, hit, onJump }: Props): ReactNode {
  const { terminals } = useApp();
  const line = useRef<HTMLElement>(null);
  const { data } = useQuery({
    queryKey: ['hit', request, hit.offset],
    queryFn: () => terminals.search({ ...request, from: hit.offset, limit: 1, keep: 'first', context: LINES_AROUND }),
    gcTime: 0,
  });
  const { before = [], after = [] } = data?.hits[0] ?? {};
  useLayoutEffect(() => {
    if (!data) return;
    const { offsetTop, offsetHeight, parentElement } = line.current!;
    parentElement!.scrollTop = offsetTop - (parentElement!.clientHeight - offsetHeight) / 2;
  }, [data]);

  return (
    <div className="hit-context">
      <pre role="region" aria-label="Around the hit" tabIndex={0}>
        {before.map((text) => `${text}\n`).join('')}
        <strong ref={line}>
          <Marked hit={hit} />
        </strong>
        {after.map((text) => `\n${text}`).join('')}
      </pre>
      {hit.timeS !== undefined && (
        <Button icon={Crosshair} onPress={onJump}>
          Show on the timeline
        </Button>
      )}
    </div>
  );
}
