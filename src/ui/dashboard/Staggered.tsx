import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { pause } from '../../core/pause';
import type { App } from '../app';
import { useApp } from '../app';
import type { TileQueue } from './tileQueue';
import { useEditor } from './useEditor';

/** By a tile's place in the reading order. Those further on are built when they come near the screen. */
const BUILT = { atOnce: 6, inTurn: 16 };
const PICTURE_WAIT = { steps: 40, stepMs: 50 };

interface Props {
  id: string;
  order: number;
  queue: TileQueue;
  children: ReactNode;
}

/** Keeps every tile built and drawn, however far off the screen, while a picture is taken. */
export async function withEveryTile<Picture>(
  { editor, feed }: Pick<App, 'editor' | 'feed'>,
  take: () => Promise<Picture>,
): Promise<Picture> {
  const stop = feed.drawOutOfView();
  editor.setState({ isPictured: true });
  try {
    return await take();
  } finally {
    editor.setState({ isPictured: false });
    stop();
  }
}

/** An empty frame until its tile is due, because building a hundred at once would block the page. */
export function Staggered({ id, order, queue, children }: Props): ReactNode {
  const { pictures } = useApp();
  const frame = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<'far' | 'near' | 'built'>(order < BUILT.atOnce ? 'built' : 'far');
  const isPictured = useEditor((state) => state.isPictured);
  const isQueued = stage === 'near' || (stage === 'far' && (order < BUILT.inTurn || isPictured));

  useEffect(() => (isQueued ? queue.join(() => setStage('built')) : undefined), [queue, isQueued]);

  useEffect(() => {
    if (stage !== 'far') return undefined;
    const observer = new IntersectionObserver(
      (entries) =>
        entries.some(({ isIntersecting }) => isIntersecting) && setStage((now) => (now === 'far' ? 'near' : now)),
      { root: frame.current!.closest('.tiles'), rootMargin: '100%' },
    );
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [stage]);

  // A plot can be exported without scrolling to it.
  useEffect(() => {
    if (stage === 'built') return undefined;
    const buildAndTake = async (): Promise<Blob> => {
      setStage('built');
      for (let step = 0; step < PICTURE_WAIT.steps; step++) {
        await pause(PICTURE_WAIT.stepMs);
        const take = pictures.get(id);
        if (take && take !== buildAndTake) return take();
      }
      throw new Error(`${id} is not a plot that is on screen.`);
    };
    pictures.set(id, buildAndTake);
    return () => void pictures.delete(id);
  }, [id, pictures, stage]);

  return stage === 'built' ? children : <div ref={frame} className="tile" aria-busy={isQueued} />;
}
