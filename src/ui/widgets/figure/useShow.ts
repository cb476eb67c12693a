import { useCallback } from 'react';
import type { App } from '../../app';
import { useApp } from '../../app';
import type { Stage } from './stage';
import type { Lines } from './useLines';
import { useLines } from './useLines';

/** All that a widget's picture is made from. */
export interface Subject<Widget> extends Stage, Lines {
  app: App;
  widget: Widget;
  signal: AbortSignal;
}

/** A figure's `show`, which starts afresh when the widget's options or its channels' labels change. */
export function useShow<Widget extends object, Made, Result>(
  id: string,
  widget: Widget,
  show: (drawing: Made, subject: Subject<Widget>) => Result,
): (drawing: Made, stage: Stage, signal: AbortSignal) => Result {
  const app = useApp();
  const lines = useLines(id, widget);
  return useCallback(
    (drawing, stage, signal) => show(drawing, { ...stage, ...lines, app, widget, signal }),
    [app, widget, lines, show],
  );
}
