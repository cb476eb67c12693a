import { Copy, Redo2, RotateCw, Spline, Trash2, Undo2, ZoomIn, ZoomOut } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { useMemo, useRef, useState } from 'react';
import type { SymbolKind } from '../../../../core/process/screen';
import { useApp, useProject } from '../../../app';
import { Button, IconButton } from '../../../kit/Button';
import { Dialog } from '../../../kit/Dialog';
import type { WidgetProps } from '../../view';
import { nameOf, screenOf } from '../parts';
import { Canvas } from './Canvas';
import { actionOf } from './keys';
import { Palette } from './Palette';
import { Properties } from './Properties';
import { useEditing } from './useEditing';
import './editor.css';

const ZOOM = { step: 1.5, most: 5 };

export default function ScreenEditor({
  id,
  widget,
  onClose,
}: WidgetProps<'process'> & { onClose: () => void }): ReactNode {
  const { act } = useApp();
  const { symbols, pipes, title } = widget;
  const screen = useMemo(() => screenOf({ symbols, pipes }), [symbols, pipes]);
  const editing = useEditing(id, screen);
  const { selection, pipeStart, problem } = editing;
  const { ids } = selection;
  const [zoom, setZoom] = useState(1);
  const stage = useRef<HTMLDivElement>(null);
  // Undo stops where the editor was opened, since what came before cannot be seen from here.
  const last = useProject(({ past }) => past.at(-1));
  const [first] = useState(last);
  const canRedo = useProject(({ future }) => future.length > 0);
  const undo = (): void => void (last !== first && act('project.undo', {}));
  const redo = (): void => void (canRedo && act('project.redo', {}));
  /** The sheet takes the focus when what had it may go, or when the keys should act on something new. */
  const focusSheet = (): void => stage.current?.querySelector('svg')?.focus({ preventScroll: true });

  const onSheetKey = (event: KeyboardEvent): void => {
    const action = actionOf(event, screen, editing);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (['Delete', 'Backspace', 'd', 'D'].includes(event.key)) focusSheet();
    action();
  };
  const onKey = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || (event.target as Element).matches('input'))
      return;
    event.preventDefault();
    focusSheet();
    if (key === 'y' || event.shiftKey) redo();
    else undo();
  };
  const add = (kind: SymbolKind): void => {
    focusSheet();
    void editing.add(kind);
  };
  const onSheet = (action: () => unknown) => (): void => {
    focusSheet();
    action();
  };

  return (
    <Dialog title={`Edit ${title ?? 'process screen'}`} onClose={onClose}>
      <div role="none" className="screen-editor" onKeyDownCapture={onKey}>
        <div className="editor-tools">
          <IconButton icon={Undo2} label="Undo" isDisabled={last === first} onPress={onSheet(undo)} />
          <IconButton icon={Redo2} label="Redo" isDisabled={!canRedo} onPress={onSheet(redo)} />
          <IconButton
            icon={Spline}
            label="Lay a pipe"
            isDisabled={ids.length !== 1}
            onPress={onSheet(() => editing.startPipe(ids[0]))}
          />
          <IconButton
            icon={RotateCw}
            label="Rotate"
            isDisabled={ids.length === 0}
            onPress={() => editing.rotate(ids)}
          />
          <IconButton
            icon={Copy}
            label="Duplicate"
            isDisabled={ids.length === 0}
            onPress={onSheet(() => editing.duplicate(ids))}
          />
          <IconButton
            icon={Trash2}
            label="Remove"
            isDisabled={ids.length === 0 && !selection.pipe}
            onPress={onSheet(() => editing.remove(selection))}
          />
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            isDisabled={zoom <= 1}
            onPress={() => setZoom(zoom / ZOOM.step)}
          />
          <IconButton
            icon={ZoomIn}
            label="Zoom in"
            isDisabled={zoom >= ZOOM.most}
            onPress={() => setZoom(zoom * ZOOM.step)}
          />
          <p role="status" className={problem ? 'problem' : undefined}>
            {pipeStart ? `Choose where the pipe from ${nameOf(screen.symbols[pipeStart]!)} leads.` : problem}
          </p>
          <Button look="primary" onPress={onClose}>
            Done
          </Button>
        </div>
        <Palette onAdd={add} />
        <div ref={stage} role="none" className="stage" onKeyDown={onSheetKey}>
          <Canvas screen={screen} editing={editing} zoom={zoom} />
        </div>
        <section aria-label="Properties" className="part-properties" tabIndex={0}>
          <Properties screen={screen} editing={editing} />
        </section>
      </div>
    </Dialog>
  );
}
