import type { ReactNode } from 'react';
import { useState } from 'react';
import { useStore } from 'zustand';
import type { SenderConfig, SenderOf } from '../../core/project/sender';
import { SENDER_KINDS } from '../../core/project/sender';
import { isArmed } from '../../core/send/api';
import { DIALECTS } from '../../core/send/replies/dialects';
import { useApp } from '../app';
import { changed } from '../decoder/layout/edits';
import { Choice } from '../kit/Choice';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { withoutEmpty } from '../kit/schema/shape';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import { PayloadFields } from './PayloadFields';
import { QueryRows, USUAL_QUERIES } from './QueryRows';
import { ScriptFields } from './ScriptFields';

const PROTOCOLS = {
  scpi: 'SCPI (meters, supplies)',
  at: 'AT commands (modems)',
  obd: 'OBD-II through an ELM327',
  console: 'Commands on a console',
};
const POLL_BASICS = SENDER_KINDS.poll.schema.pick({ name: true, source: true, everyMs: true });
const POLL_DETAILS = SENDER_KINDS.poll.schema.pick({ timeoutMs: true, ending: true, overload: true });

const EXAMPLE = `for (let volts = 1; volts <= 5; volts++) {
  await send(\`VOLT \${volts}\`);
  await sleep(500);
  await send('MEAS:CURR?');
  const [, amps] = await expect(/^([-+.\\dE]+)\\s*$/m);
  console.log(volts, 'V gives', Number(amps), 'A');
}
`;

export function startingSender(kind: Exclude<SenderConfig['kind'], 'modbus'>, source: string): SenderConfig {
  const common = { name: SENDER_KINDS[kind].label, source };
  const payload = { kind: 'text', template: '' } as const;
  if (kind === 'poll')
    return { kind, ...common, everyMs: 500, protocol: 'scpi', queries: USUAL_QUERIES.scpi.slice(0, 1) };
  if (kind === 'timer') return { kind, ...common, everyMs: 1000, payload };
  if (kind === 'forward') return { kind, ...common, channels: [], everyMs: 1000, format: 'json' };
  return kind === 'onConnect' ? { kind, ...common, payload } : { kind, ...common, code: EXAMPLE };
}

interface Props {
  /** Without one, the dialog adds a sender. */
  id: string | undefined;
  sender: SenderConfig;
  /** Called in place of `onClose`, for a next step. */
  onSaved?: (id: string) => void;
  onClose: () => void;
}

export default function SenderDialog({ id, sender: saved, onSaved, onClose }: Props): ReactNode {
  const { run, senders } = useApp();
  const status = useStore(senders, (state) => state.senders[id ?? '']);
  const [sender, setSender] = useState(saved);
  const { label, schema } = SENDER_KINDS[sender.kind];
  const fields = { values: sender, onChange: (values: Values) => setSender(withoutEmpty(values) as SenderConfig) };
  const save = async (): Promise<unknown> => {
    const result = await run('sender.set', {
      id,
      sender:
        sender.kind === 'poll'
          ? { ...sender, queries: sender.queries.map((query) => ({ ...query, send: query.send.trim() })) }
          : sender,
    });
    onSaved?.(result.id);
    return onSaved && 'stay open';
  };
  return (
    <FormDialog
      title={id ? `${label} settings` : `Add ${label.toLowerCase()}`}
      submitLabel={id ? 'Save' : 'Add'}
      isWide={sender.kind === 'script'}
      hasUnsavedWork={sender !== saved}
      onClose={onClose}
      onSubmit={save}
    >
      <SchemaFields schema={sender.kind === 'poll' ? POLL_BASICS : schema} {...fields} />
      {sender.kind === 'poll' ? (
        <>
          <Queries poll={sender} onChange={setSender} />
          <details className="send-details">
            <summary>Timeout, line ending and overload</summary>
            <div className="fields">
              <SchemaFields
                schema={POLL_DETAILS}
                placeholders={{ timeoutMs: String(DIALECTS[sender.protocol].timeoutMs) }}
                {...fields}
              />
            </div>
          </details>
        </>
      ) : sender.kind === 'script' ? (
        <ScriptFields
          script={sender}
          hint="Use await with send(text or bytes), expect(text or RegExp, timeoutMs), sleep(ms) and read(channel). Variables are in variables."
          problem={saved.kind === 'script' && saved.code === sender.code ? status?.problem : undefined}
          onChange={(script) => setSender(changed(sender, script))}
        />
      ) : (
        'payload' in sender && (
          <PayloadFields
            source={sender.source}
            payload={sender.payload}
            samples={[undefined]}
            onChange={(payload) => setSender({ ...sender, payload })}
          />
        )
      )}
      {status && isArmed(status) && (
        <p className="notice warning">It is armed. Saving a change stops it until you arm it again.</p>
      )}
    </FormDialog>
  );
}

function Queries({
  poll,
  onChange,
}: {
  poll: SenderOf<'poll'>;
  onChange: (poll: SenderOf<'poll'>) => void;
}): ReactNode {
  const [left, setLeft] = useState<Partial<typeof USUAL_QUERIES>>({});
  const choose = (protocol: typeof poll.protocol): void => {
    setLeft({ ...left, [poll.protocol]: poll.queries });
    onChange({ ...poll, protocol, queries: left[protocol] ?? USUAL_QUERIES[protocol].slice(0, 1) });
  };
  return (
    <>
      <Field label="Protocol">
        {(control) => <Choice {...control} names={PROTOCOLS} value={poll.protocol} onChange={choose} />}
      </Field>
      <QueryRows
        protocol={poll.protocol}
        queries={poll.queries}
        onChange={(queries) => onChange({ ...poll, queries })}
      />
    </>
  );
}
