import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import type { ResultOf } from '../../commands/all';
import { hasTopics } from '../../core/network/address';
import type { Payload } from '../../core/project/payload';
import type { ControlValue } from '../../core/send/api';
import { usualEnding } from '../../core/send/template';
import { messageOf } from '../../core/text';
import { useApp, useProject } from '../app';
import { CanPayloadFields } from '../can/CanPayloadFields';
import { ChecksumFields } from '../decoder/layout/ChecksumFields';
import { changed } from '../decoder/layout/edits';
import { Choice } from '../kit/Choice';
import { CodeInput } from '../kit/CodeInput';
import { Field } from '../kit/Field';
import { WriteFields } from '../modbus/WriteFields';
import { BinaryFields } from './BinaryFields';
import { Bytes } from './Bytes';
import { ScriptFields } from './ScriptFields';
import '../decoder/layout/layout.css';
import './senders.css';

/** A script starts a worker for each change, so its bytes wait for a pause in the typing. */
const TYPING_MS = 200;
const KINDS = {
  text: 'Text',
  hex: 'Hex bytes',
  binary: 'Binary fields',
  script: 'Script',
  can: 'CAN',
  modbus: 'Modbus write',
};
const ENDINGS = { lf: 'LF', crlf: 'CR LF', cr: 'CR', none: 'None' };

const startingPayloads = (hasValue: boolean): Record<Payload['kind'], Payload> => ({
  text: { kind: 'text', template: hasValue ? 'set {value}' : '' },
  hex: { kind: 'hex', template: hasValue ? 'a5 {value:u8}' : 'a5 01' },
  binary: { kind: 'binary', fields: [{ type: 'u16', value: hasValue ? '{value}' : 0 }] },
  can: { kind: 'can', id: 0x1_00, template: hasValue ? '{value:u8}' : '00' },
  modbus: { kind: 'modbus', register: '' },
  script: {
    kind: 'script',
    code: `function payload(value) {\n  return ${hasValue ? '`set ${value}\\n`' : "'start\\n'"};\n}\n`,
  },
});

interface Props {
  source: string | undefined;
  payload: Payload | undefined;
  /** The values whose bytes are shown. A button's or a sender's one sample is `undefined`. */
  samples: (ControlValue | undefined)[];
  onChange: (payload: Payload) => void;
}

export function PayloadFields({ source, payload: given, samples, onChange }: Props): ReactNode {
  const hasBroker = useProject(({ project }) => Object.values(project.sources).some(({ link }) => hasTopics(link)));
  const hasValue = samples[0] !== undefined;
  /** So that a look at another kind does not lose a script. */
  const [left, setLeft] = useState(() => startingPayloads(hasValue));
  const payload = given ?? left.text;
  const choose = (kind: Payload['kind']): void => {
    setLeft({ ...left, [payload.kind]: payload });
    onChange(changed(left[kind], { topic: payload.topic }));
  };
  const field = hasValue ? 'value' : 'name';
  return (
    <div className="fields payload-fields">
      {(hasBroker || payload.topic !== undefined) && (
        <Field label="Topic" hint="Only for an MQTT broker.">
          {(control) => (
            <CodeInput
              {...control}
              value={payload.topic ?? ''}
              onChange={({ target }) => onChange(changed(payload, { topic: target.value || undefined }))}
            />
          )}
        </Field>
      )}
      <Field label="Sends">
        {(control) => <Choice {...control} value={payload.kind} names={KINDS} onChange={choose} />}
      </Field>
      {(payload.kind === 'text' || payload.kind === 'hex') && (
        <Field
          label="Template"
          hint={`Put in ${hasValue ? 'the value, ' : ''}a variable or a channel as ${payload.kind === 'text' ? `{${field}} or {${field}:.2f}` : `{${field}:u8} or {${field}:i16le}`}.`}
        >
          {(control) => (
            <CodeInput
              {...control}
              value={payload.template}
              onChange={({ target }) => onChange({ ...payload, template: target.value })}
            />
          )}
        </Field>
      )}
      {payload.kind === 'text' && (
        <Field label="Line ending">
          {(control) => (
            <Choice
              {...control}
              value={payload.ending ?? usualEnding(payload.topic)}
              names={ENDINGS}
              onChange={(ending) => onChange({ ...payload, ending })}
            />
          )}
        </Field>
      )}
      {payload.kind === 'can' && <CanPayloadFields payload={payload} onChange={onChange} />}
      {payload.kind === 'modbus' && (
        <WriteFields source={source} payload={payload} needsValue={!hasValue} onChange={onChange} />
      )}
      {payload.kind === 'binary' && <BinaryFields payload={payload} onChange={onChange} />}
      {(payload.kind === 'hex' || payload.kind === 'binary') && (
        <ChecksumFields checksum={payload.checksum} onChange={(checksum) => onChange(changed(payload, { checksum }))} />
      )}
      {payload.kind === 'script' && (
        <ScriptFields
          script={payload}
          hint="payload(value, { variables, channels }) returns a string or an array of bytes."
          onChange={(script) => onChange(changed(payload, script))}
        />
      )}
      {[...new Set(samples)].map((value) => (
        <Trial key={String(value)} source={source} payload={payload} value={value} />
      ))}
    </div>
  );
}

export function Trial({
  source,
  payload,
  value,
}: {
  source?: Props['source'];
  payload: Payload;
  value: ControlValue | undefined;
}): ReactNode {
  const { run } = useApp();
  const [result, setResult] = useState<ResultOf<'payload.try'> | string>();
  useEffect(() => {
    let isCurrent = true;
    const attempt = (): void =>
      void run('payload.try', { payload, value, source })
        .catch((error: unknown) => messageOf(error).replace(/^payload\.\S+ /, ''))
        .then((outcome) => isCurrent && setResult(outcome));
    const timer = setTimeout(attempt, payload.kind === 'script' ? TYPING_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [run, source, payload, value]);
  if (typeof result === 'string') return <p className="notice warning">{result}</p>;
  return result && <Bytes {...result} caption={value === undefined ? undefined : `For ${value}`} />;
}
