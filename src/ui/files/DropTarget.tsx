import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { useApp } from '../app';
import { openFiles } from './openFiles';

/**
 * The whole window takes files, which also keeps a stray drop from navigating away from a capture.
 * An element with `data-takes-files` handles those dropped on it.
 */
export function DropTarget(): ReactNode {
  const app = useApp();
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          if (event.target instanceof Element && event.target.closest('[data-takes-files]')) setIsOver(false);
          else handle(event);
        },
        { signal: listeners.signal },
      );
    on('dragover', () => setIsOver(true));
    on('dragleave', ({ relatedTarget }) => setIsOver(relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setIsOver(false);
      void openFiles(app, dataTransfer!.files);
    });
    return () => listeners.abort();
  }, [app]);
  return (
    isOver && (
      <div className="drop-target">
        <p>Drop to open a table, log, WAV file, DBC, project or bundle</p>
      </div>
    )
  );
}
