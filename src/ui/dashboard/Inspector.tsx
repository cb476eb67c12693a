import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useId, useRef, useState } from 'react';
import { isSame } from '../../core/isSame';
import type { Widget } from '../../core/project/widget';
import { optionsOf, WIDGET_KINDS } from '../../core/project/widget';
import { messageOf } from '../../core/text';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import type { Values } from '../kit/SchemaFields';
import { problemWith, WidgetFields } from '../settings/WidgetSettings';
import { useEditor } from './useEditor';
import { revealSoon } from './useRevealing';

/** Some widgets start a worker for each change, so the tile waits for a pause in the typing. */
const PREVIEW_MS = 150;

/** A widget's options, beside the dashboard. The tile shows each change, and Save makes them one edit. */
export default function Inspector({ id, widget }: { id: string; widget: Widget }): ReactNode {
  const { editor, run } = useApp();
  const patch = useEditor(({ inspected }) => inspected?.patch);
  const [refusal, setRefusal] = useState('');
  const panel = useRef<HTMLElement>(null);
  const headingId = useId();
  const saved = optionsOf(widget);
  const values = { ...saved, ...patch };
  const problem = problemWith(widget.kind, values);

  useEffect(() => panel.current!.querySelector<HTMLElement>('.fields :is(input, select, textarea)')?.focus(), []);
  useEffect(() => revealSoon(id), [id]);
  useEffect(() => {
    if (problem || !patch) return undefined;
    const timer = setTimeout(() => editor.setState({ inspected: { id, patch, previewed: patch } }), PREVIEW_MS);
    return () => clearTimeout(timer);
  }, [editor, id, patch, problem]);

  const change = (next: Values): void => {
    const changed = Object.keys({ ...values, ...next }).filter((key) => !isSame(next[key] ?? null, saved[key] ?? null));
    const { previewed } = editor.getState().inspected!;
    editor.setState({
      inspected: { id, previewed, patch: Object.fromEntries(changed.map((key) => [key, next[key] ?? null])) },
    });
    setRefusal('');
  };
  const close = (): void => {
    if (editor.getState().inspected?.id !== id) return;
    const isShown = document.querySelector(`[data-widget="${id}"]`) !== null;
    editor.setState({ inspected: undefined, focused: isShown ? id : undefined });
  };
  const save = (): void => {
    if (problem) return setRefusal(problem);
    // Without a change, an automatic dashboard stays automatic.
    if (isSame(patch, {})) return close();
    run('widget.update', { id, ...patch }).then(close, (error: unknown) => setRefusal(messageOf(error)));
  };

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Escape closes a dialog from anywhere in it
    <section
      ref={panel}
      role="dialog"
      aria-labelledby={headingId}
      className="inspector"
      onKeyDown={(event) => {
        if (
          event.key !== 'Escape' ||
          event.defaultPrevented ||
          (event.target as Element).closest('.code-editor, textarea')
        )
          return;
        event.preventDefault();
        close();
      }}
    >
      <div className="inspector-head">
        <h2 id={headingId}>{WIDGET_KINDS[widget.kind].label} settings</h2>
        <IconButton icon={X} label="Close" hint="Close without saving" onPress={close} />
      </div>
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          // A dialog that a widget's own settings open is inside this form, as React sees it.
          if (event.target === event.currentTarget) save();
        }}
      >
        <div className="fields">
          <WidgetFields kind={widget.kind} values={values} onChange={change} />
        </div>
        <div className="inspector-foot">
          {(refusal || problem) && (
            <p key={refusal} role={refusal ? 'alert' : undefined} className="error-text">
              {refusal || problem}
            </p>
          )}
          <Button onPress={close}>Cancel</Button>
          <Button type="submit" look="primary">
            Save
          </Button>
        </div>
      </form>
    </section>
  );
}
