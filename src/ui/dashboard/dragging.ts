import type { DragEvent, HTMLAttributes } from 'react';
import { useState } from 'react';
import type { App } from '../app';
import type { Selection } from './editorState';

/** For an element that channels are dragged from. Elsewhere, as in a message, they drop as their ids. */
export const dragSource = ({ editor }: App, selection: Selection): HTMLAttributes<HTMLElement> => ({
  draggable: true,
  onDragStart({ dataTransfer }) {
    dataTransfer.setData('text/plain', selection.channels.join(' '));
    dataTransfer.effectAllowed = 'copy';
    editor.setState({ dragged: selection });
  },
  onDragEnd: () => editor.setState({ dragged: undefined }),
});

/** For an element that takes a drop, while it has something to do with one. */
export function useDropZone(onDrop: (() => void) | undefined): HTMLAttributes<HTMLElement> & { 'data-over'?: boolean } {
  const [isOver, setIsOver] = useState(false);
  const handle = (over: boolean, then?: () => void) => (event: DragEvent) => {
    event.preventDefault();
    event.stopPropagation();
    setIsOver(over);
    then?.();
  };
  if (!onDrop) return {};
  return {
    'data-over': isOver,
    onDragEnter: handle(true),
    onDragOver: handle(true),
    onDragLeave: handle(false),
    onDrop: handle(false, onDrop),
  };
}
