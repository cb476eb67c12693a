import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BinaryLayout } from '../../core/project/binaryLayout';
import type { MqttConfig, PayloadDecoder } from '../../core/project/mqttDecoding';
import { PROTOCOL_KINDS } from '../../core/project/protocols';
import { Choice } from '../decoder/layout/inputs';
import LayoutForm from '../decoder/layout/LayoutForm';
import { Button, IconButton } from '../kit/Button';
import { CodeInput } from '../kit/CodeInput';
import { Field } from '../kit/Field';
import { withoutEmpty } from '../kit/schema/shape';
import { SchemaFields } from '../kit/SchemaFields';
import './network.css';

const KINDS = { cbor: 'CBOR', msgpack: 'MessagePack', protobuf: 'Protobuf', binary: 'Binary fields' };
const PROTO = PROTOCOL_KINDS.protobuf.schema.omit({ framing: true });
const LAYOUT: BinaryLayout = {
  kind: 'binary',
  framing: { kind: 'fixed' },
  messages: [{ fields: [{ name: 'value', type: 'f32' }] }],
};

/** The settings of the MQTT decoder, which are only for topics that are not text. */
export function PayloadDecoders({
  config,
  onChange,
}: {
  config: MqttConfig;
  onChange: (config: MqttConfig) => void;
}): ReactNode {
  const { payloads = [] } = config;
  const set = (next: typeof payloads): void => onChange({ kind: 'mqtt', ...(next.length > 0 && { payloads: next }) });
  return (
    <>
      <p className="hint">
        Numbers, ON and OFF, text, JSON and name:value payloads need no settings. For binary ones, name their topics and
        their format.
      </p>
      {payloads.map(({ topic, decoder }, i) => {
        const setDecoder = (next: PayloadDecoder): void => set(payloads.with(i, { topic, decoder: next }));
        return (
          // oxlint-disable-next-line react/no-array-index-key -- a row has nothing else that lasts while it is typed in
          <div key={i} role="group" aria-label={`Binary topics ${i + 1}`} className="fields">
            <Field label="Topics">
              {(control) => (
                <div className="row input-row">
                  <CodeInput
                    {...control}
                    placeholder="Such as sensors/+/raw"
                    value={topic}
                    onChange={({ target }) => set(payloads.with(i, { topic: target.value, decoder }))}
                  />
                  <IconButton icon={X} label="Remove these topics" onPress={() => set(payloads.toSpliced(i, 1))} />
                </div>
              )}
            </Field>
            <Field label="Format">
              {() => (
                <Choice
                  label="Format"
                  value={decoder.kind}
                  choices={KINDS}
                  onChange={(kind) => setDecoder(kind === 'binary' ? LAYOUT : { kind })}
                />
              )}
            </Field>
            {decoder.kind === 'binary' && <LayoutForm layout={decoder} onChange={setDecoder} />}
            {decoder.kind === 'protobuf' && (
              <SchemaFields
                schema={PROTO}
                values={decoder}
                onChange={(values) => setDecoder(withoutEmpty(values) as PayloadDecoder)}
              />
            )}
          </div>
        );
      })}
      <div>
        <Button icon={Plus} onPress={() => set([...payloads, { topic: '', decoder: { kind: 'cbor' } }])}>
          Add binary topics
        </Button>
      </div>
    </>
  );
}
