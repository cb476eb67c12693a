import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ScriptReport } from '../../core/decode/decoder';
import type { BinaryLayout } from '../../core/project/binaryLayout';
import { binaryLayout } from '../../core/project/binaryLayout';
import { DECODER_KINDS } from '../../core/project/decoding';
import type { MqttConfig } from '../../core/project/mqttDecoding';
import { DbcField } from '../can/DbcField';
import { Check } from '../kit/Check';
import { Choice } from '../kit/Choice';
import { Field } from '../kit/Field';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import { PayloadDecoders } from '../network/PayloadDecoders';
import { SCRIPT_EXAMPLES } from './examples';
import { JsonEditor } from './JsonEditor';
import LayoutForm, { STARTING_LAYOUT } from './layout/LayoutForm';
import { ScriptFields } from './ScriptFields';

type Kind = keyof typeof DECODER_KINDS;

interface Props {
  values: Values;
  problem: ScriptReport['problem'];
  onChange: (values: Values) => void;
}

const STARTING: Partial<Record<Kind, Values>> = {
  binary: STARTING_LAYOUT,
  script: { kind: 'script', code: SCRIPT_EXAMPLES['Values between commas'] },
};

export function DecoderFields({ values, problem, onChange }: Props): ReactNode {
  const kind = values.kind as Kind;
  /** So that a look at another kind does not lose a script. */
  const [left, setLeft] = useState(STARTING);
  const choose = (next: Kind): void => {
    setLeft({ ...left, [kind]: values });
    onChange(left[next] ?? { kind: next });
  };
  return (
    <>
      <Field label="Decoder">
        {(control) => <Choice {...control} names={DECODER_KINDS} value={kind} onChange={choose} />}
      </Field>
      {kind === 'can' && <DbcField values={values} onChange={onChange} />}
      {kind === 'script' ? (
        <ScriptFields
          script={values as { code: string }}
          problem={problem}
          onChange={(script) => onChange({ kind, ...script })}
        />
      ) : kind === 'mqtt' ? (
        <PayloadDecoders config={values as MqttConfig} onChange={onChange} />
      ) : kind === 'binary' ? (
        <Layout layout={values as BinaryLayout} onChange={onChange} />
      ) : (
        <SchemaFields
          key={kind}
          schema={DECODER_KINDS[kind].schema}
          values={values}
          placeholders={{ headerLine: 'auto' }}
          onChange={onChange}
        />
      )}
    </>
  );
}

function Layout({ layout, onChange }: { layout: BinaryLayout; onChange: (layout: BinaryLayout) => void }): ReactNode {
  const [isData, setIsData] = useState(false);
  return (
    <>
      {isData ? (
        <JsonEditor label="Layout as JSON" schema={binaryLayout} value={layout} onChange={onChange} />
      ) : (
        <LayoutForm layout={layout} onChange={onChange} />
      )}
      <Check label="Edit as JSON" checked={isData} onChange={setIsData} />
    </>
  );
}
