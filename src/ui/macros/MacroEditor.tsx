import { python } from '@codemirror/lang-python';
import { Play, Save, Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useStore } from 'zustand';
import { isAtWork } from '../../commands/services/macroService';
import { LIMITS } from '../../core/limits';
import type { Macro } from '../../core/project/macro';
import { messageOf, visible } from '../../core/text';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import CodeEditor from '../kit/CodeEditor';
import { FormDialog } from '../kit/Dialog';
import { attempt } from '../shell/attempt';
import MacroText from './MacroText';

const PYTHON = python();
const TIME_LIMITS = { '10 s': 10, '1 min': LIMITS.macroSeconds, '10 min': LIMITS.macroMostSeconds };

interface Props {
  /** These two are missing until it is first saved. */
  id: string | undefined;
  saved: Macro | undefined;
  macro: Macro;
  limitS: number | undefined;
  onLimit: (limitS: number) => void;
  onDraft: (draft: Macro | undefined) => void;
  onSaved: (id: string) => void;
}

export function MacroEditor({ id, saved, macro, limitS, onLimit, onDraft, onSaved }: Props): ReactNode {
  const app = useApp();
  const { run, act, macros, alerts } = app;
  const { language, code } = macro;
  const name = macro.name.trim() || 'Macro';
  const canRun = useStore(macros, (state) => !state.isLocked && !isAtWork(state.run));
  const problem = useStore(macros, (state) => (state.run?.code === code ? state.run.problem : undefined));
  const [isReviewing, setIsReviewing] = useState(false);
  const [isDiscarding, setIsDiscarding] = useState(false);

  const edit = (patch: Partial<Macro>): void => {
    const draft = { ...macro, ...patch };
    onDraft(draft.code === saved?.code && draft.name === saved.name ? undefined : draft);
  };
  const report = (error: unknown): void => alerts.show(messageOf(error), 'until the next action');
  /** Editing a stranger's macro does not make the rest of it one's own. */
  const isOwn = async (): Promise<boolean> =>
    (await run('macro.list', {})).macros.find((each) => each.id === id)?.isTrusted ?? true;
  const start = (): void => {
    const before = macros.getState().run?.id;
    // Once it has begun, the console says what went wrong.
    run('macro.run', { name, language, code, limitS }).catch(
      (error: unknown) => macros.getState().run?.id === before && report(error),
    );
  };
  const runOrReview = async (): Promise<void> => ((await isOwn()) ? start() : setIsReviewing(true));
  const save = async (): Promise<void> => {
    const wasOwn = await isOwn();
    const made = await run('macro.save', { id, name, language, code });
    if (wasOwn) await run('macro.trust', made);
    onSaved(made.id);
  };

  return (
    <section
      className="macro-editor"
      aria-label="Macro editor"
      onKeyDownCapture={(event) => {
        if (!(event.ctrlKey || event.metaKey) || !['Enter', 's'].includes(event.key)) return;
        event.preventDefault();
        event.stopPropagation();
        if (event.key === 's') attempt(app, save);
        else if (canRun) attempt(app, runOrReview);
      }}
    >
      <div className="row">
        <input
          className="spacer"
          aria-label="Macro name"
          maxLength={80}
          value={macro.name}
          onChange={({ target }) => edit({ name: target.value })}
        />
        <select
          aria-label="Time limit"
          value={limitS ?? LIMITS.macroSeconds}
          onChange={({ target }) => onLimit(Number(target.value))}
        >
          {Object.entries(TIME_LIMITS).map(([label, seconds]) => (
            <option key={label} value={seconds}>
              Up to {label}
            </option>
          ))}
        </select>
        {macro === saved ? (
          <IconButton icon={Trash2} label="Remove macro" onPress={() => act('macro.remove', { id: id! })} />
        ) : (
          <IconButton
            icon={id ? Undo2 : Trash2}
            label="Discard what is not saved"
            onPress={() => setIsDiscarding(true)}
          />
        )}
        <Button icon={Save} isPending={macro === saved} onPress={() => attempt(app, save)}>
          {macro === saved ? 'Saved' : 'Save'}
        </Button>
        <Button look="primary" icon={Play} isPending={!canRun} onPress={() => attempt(app, runOrReview)}>
          Run
        </Button>
      </div>
      <CodeEditor
        label="Macro code"
        code={code}
        isJavaScript
        language={language === 'python' ? PYTHON : undefined}
        problem={problem}
        onChange={(typed) => edit({ code: typed })}
      />
      <p className="hint">
        Ctrl+Enter runs, Ctrl+S saves. <code>await sonde.channels</code>, <code>read</code>, <code>apply</code>,{' '}
        <code>operations</code>, <code>keep</code>; <code>sonde.plot</code>, <code>show</code>, <code>signal</code>,{' '}
        <code>table</code>. Help has the rest, under Macros.{language === 'python' && ' numpy is not included.'}
      </p>
      {isDiscarding && (
        <FormDialog
          title="Discard what is not saved?"
          submitLabel="Discard"
          isDestructive
          onClose={() => setIsDiscarding(false)}
          onSubmit={async () => onDraft(undefined)}
        >
          <p>This cannot be undone.</p>
        </FormDialog>
      )}
      {isReviewing && (
        <FormDialog
          isWide
          title={`Run "${visible(name)}"?`}
          submitLabel="Run"
          onClose={() => setIsReviewing(false)}
          onSubmit={() => run('macro.trust', { id: id! }).then(start)}
        >
          <p>
            This macro was not written here. It came with a project, from the assistant or from a script. Read it first.
          </p>
          <MacroText language={language} code={code} />
        </FormDialog>
      )}
    </section>
  );
}
