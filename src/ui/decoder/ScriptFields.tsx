import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ScriptReport } from '../../core/decode/decoder';
import type { ScriptConfig, StudioSettings } from '../../core/project/script';
import { studioSettings } from '../../core/project/script';
import { brokenLine } from '../../core/studio/code';
import { Field } from '../kit/Field';
import { ScriptEditor } from '../kit/ScriptEditor';
import { SCRIPT_EXAMPLES } from './examples';
import { JsonEditor } from './JsonEditor';

interface Props {
  script: ScriptConfig;
  problem: ScriptReport['problem'];
  onChange: (script: ScriptConfig) => void;
}

const STARTING_PARSERS = {
  javascript: SCRIPT_EXAMPLES['Values between commas'],
  lua: "function parse(line)\n  return line:split(',')\nend\n",
};
/** An imported transform gets no time. */
const STARTING_TRANSFORMS = {
  javascript: 'function transform(value) {\n  return value;\n}\n',
  lua: 'function transform(value)\n  return value\nend\n',
};

export function ScriptFields({ script, problem, onChange }: Props): ReactNode {
  if (script.studio) return <Imported script={script} studio={script.studio} problem={problem} onChange={onChange} />;
  return (
    <ScriptEditor label="Script" script={script} starting={STARTING_PARSERS} problem={problem} onChange={onChange}>
      {script.language !== 'lua' && (
        <Field label="Example">
          {(control) => (
            <select {...control} value="" onChange={({ target }) => onChange({ code: target.value })}>
              <option value="">Replace the script with…</option>
              {Object.entries(SCRIPT_EXAMPLES).map(([name, example]) => (
                <option key={name} value={example}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
    </ScriptEditor>
  );
}

/** A transform's own error, where its line can be told. */
function problemIn(
  { name, transform }: StudioSettings['datasets'][number],
  problem: Props['problem'],
): Props['problem'] {
  const broken = transform && transform.language !== 'lua' && brokenLine(transform.code);
  if (broken) return { message: 'It has a syntax error.', line: broken };
  const line = parseInt(problem?.message.split(`The transform of ${name}, line `)[1] ?? '');
  return line ? { message: problem!.message, line } : undefined;
}

/** A parser from Serial Studio, with its transforms and what surrounds them. */
function Imported({ script, studio, problem, onChange }: Props & { studio: StudioSettings }): ReactNode {
  /** A dataset's place, or the name of another part. */
  const [part, setPart] = useState('parser');
  const { datasets } = studio;
  const dataset = datasets[Number(part)];
  const change = (changed: Partial<ScriptConfig>): void =>
    onChange({ code: script.code, language: script.language, studio, ...changed });
  return (
    <>
      <Field label="Part">
        {(control) => (
          <select {...control} value={part} onChange={({ target }) => setPart(target.value)}>
            <option value="parser">Parser</option>
            <option value="settings">Framing, datasets and tables</option>
            {datasets.map(({ key, name, transform }, place) => (
              <option key={key} value={place}>
                {transform ? 'Transform of' : 'New transform for'} {name}
              </option>
            ))}
          </select>
        )}
      </Field>
      {part === 'parser' && (
        <ScriptEditor label="Script" script={script} starting={STARTING_PARSERS} problem={problem} onChange={change} />
      )}
      {part === 'settings' && (
        <JsonEditor
          label="Settings as JSON"
          schema={studioSettings}
          value={studio}
          onChange={(next) => change({ studio: next })}
        />
      )}
      {dataset && (
        <ScriptEditor
          key={part}
          label="Transform"
          script={dataset.transform ?? { code: STARTING_TRANSFORMS.javascript }}
          starting={STARTING_TRANSFORMS}
          problem={problemIn(dataset, problem)}
          onChange={(transform) =>
            change({ studio: { ...studio, datasets: datasets.with(Number(part), { ...dataset, transform }) } })
          }
        />
      )}
    </>
  );
}
