import { LockOpen, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { Macro } from '../../core/project/macro';
import { LANGUAGES } from '../../core/project/macro';
import { visible } from '../../core/text';
import { useApp, useProject } from '../app';
import { Button } from '../kit/Button';
import { Item, Menu } from '../kit/Menu';
import type { Draft } from './drafts';
import { createDesk, NEW_PREFIX, STARTERS } from './drafts';
import { MacroEditor } from './MacroEditor';
import { MacroOutput } from './MacroOutput';
import './macros.css';

export default function MacroPanel(): ReactNode {
  const { act, macros } = useApp();
  const saved = useProject(({ project }) => project.macros);
  const isLocked = useStore(macros, (state) => state.isLocked);
  const hasRun = useStore(macros, (state) => state.run !== undefined);
  const [desk] = useState(createDesk);
  const { chosen, drafts, limitS } = useStore(desk);
  // This also reads the lock, which an earlier visit or another tab may have set.
  useEffect(() => {
    const refresh = (): void => act('macro.list', {});
    refresh();
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, [act]);

  const edited = Object.entries(drafts).filter(([id, { base }]) => base === saved[id]?.code);
  const all: Record<string, Draft> = { ...saved, ...Object.fromEntries(edited) };
  const key = chosen !== undefined && Object.hasOwn(all, chosen) ? chosen : Object.keys(all)[0];
  const setDraft = (id: string, draft: Draft | undefined): void => {
    const { [id]: _old, ...others } = desk.getState().drafts;
    desk.setState({ drafts: draft ? { ...desk.getState().drafts, [id]: draft } : others });
  };
  const add = (language: Macro['language']): void => {
    const id = NEW_PREFIX + crypto.randomUUID();
    setDraft(id, { name: 'New macro', language, code: STARTERS[language] });
    desk.setState({ chosen: id });
  };

  return (
    <div className="macro-panel">
      <div className="macro-layout">
        <nav aria-label="Macros">
          <Menu trigger={<Button icon={Plus}>New macro</Button>}>
            <Item label="JavaScript" description="Starts at once" onAction={() => add('javascript')} />
            <Item label="Python" description="The standard library, without numpy" onAction={() => add('python')} />
          </Menu>
          <ul>
            {Object.entries(all).map(([id, macro]) => (
              <li key={id}>
                <button type="button" aria-current={id === key} onClick={() => desk.setState({ chosen: id })}>
                  <span>{visible(macro.name)}</span>
                  <span className="hint">
                    {LANGUAGES[macro.language]}
                    {macro !== saved[id] && ' · not saved'}
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </nav>
        <div className="macro-work">
          {isLocked && (
            <div className="notice error" role="alert">
              <p>Macros are locked since an emergency stop. None can run, yours or the assistant's.</p>
              <Button icon={LockOpen} onPress={() => act('macro.unlock', {})}>
                Unlock macros
              </Button>
            </div>
          )}
          {key === undefined ? (
            <p className="empty">
              A macro is a short program in JavaScript or Python that reads exact samples, runs operations, and shows
              plots and tables. Choose New macro to start from an example.
            </p>
          ) : (
            <MacroEditor
              key={key}
              id={key.startsWith(NEW_PREFIX) ? undefined : key}
              macro={all[key]!}
              saved={saved[key]}
              limitS={limitS}
              onLimit={(seconds) => desk.setState({ limitS: seconds })}
              onDraft={(draft) => setDraft(key, draft && { ...draft, base: saved[key]?.code })}
              onSaved={(id) => {
                setDraft(key, undefined);
                desk.setState({ chosen: id });
              }}
            />
          )}
        </div>
        {(key !== undefined || hasRun) && <MacroOutput />}
      </div>
    </div>
  );
}
