import { LanguageSupport, StreamLanguage } from '@codemirror/language';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ScriptReport } from '../../core/decode/decoder';
import type { ScriptConfig } from '../../core/project/script';
import { Choice } from './Choice';
import CodeEditor from './CodeEditor';
import { Field } from './Field';

type Script = Pick<ScriptConfig, 'code' | 'language'>;
type Language = NonNullable<Script['language']>;

const LANGUAGES: Record<Language, string> = { javascript: 'JavaScript', lua: 'Lua' };

interface Props {
  label: string;
  script: Script;
  /** What the other language starts with. */
  starting: Record<Language, string>;
  problem?: ScriptReport['problem'];
  onChange: (script: Script) => void;
  /** Further fields, between the language and the code. */
  children?: ReactNode;
}

/** A script in JavaScript or Lua. */
export function ScriptEditor({ label, script, starting, problem, onChange, children }: Props): ReactNode {
  const { code, language = 'javascript' } = script;
  const [luaSupport] = useState(() => new LanguageSupport(StreamLanguage.define(lua)));
  /** So that a look at the other language does not lose a script. */
  const [left, setLeft] = useState<Partial<Props['starting']>>({});
  const choose = (next: Language): void => {
    setLeft({ ...left, [language]: code });
    onChange({ code: left[next] ?? starting[next], language: next === 'lua' ? next : undefined });
  };
  return (
    <>
      <Field label="Language">
        {(control) => <Choice {...control} names={LANGUAGES} value={language} onChange={choose} />}
      </Field>
      {children}
      <CodeEditor
        label={label}
        code={code}
        isJavaScript
        language={language === 'lua' ? luaSupport : undefined}
        problem={problem}
        onChange={(typed) => onChange({ code: typed, language: script.language })}
      />
    </>
  );
}
