import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useId, useState } from 'react';
import { idText, LARGEST_EXTENDED_ID } from '../../core/can/dbc';
import type { CanPayload } from '../../core/project/can';
import { messageOf } from '../../core/text';
import { useApp, useProject } from '../app';
import { CodeInput } from '../kit/CodeInput';
import { Field } from '../kit/Field';
import { Choice } from '../kit/Choice';

const FORMS = {
  data: 'Data',
  remote: 'Remote',
  fd: 'CAN FD',
  'fd with bit rate switch': 'CAN FD, with bit rate switch',
};
const ALL_MESSAGES = 10_000;

interface Props {
  payload: CanPayload;
  /** Whose DBC is offered. By default every source's is. */
  source?: string;
  onChange: (payload: CanPayload) => void;
}

export function CanPayloadFields({ payload, source, onChange }: Props): ReactNode {
  const { run } = useApp();
  const listId = useId();
  const sources = useProject(({ project }) => project.sources);
  const holders = Object.keys(sources).filter((id) => {
    const { decoder } = sources[id]!;
    return decoder.kind === 'can' && decoder.dbc && (source ?? id) === id;
  });
  const { data: messages = [] } = useQuery({
    queryKey: ['can messages', holders],
    gcTime: 0,
    queryFn: async () =>
      (
        await Promise.all(
          holders.map(async (holder) =>
            (await run('can.messages', { id: holder, limit: ALL_MESSAGES })).messages.map(({ name, id }) => ({
              holder,
              name,
              canId: Number(id),
              label: `${holders.length > 1 ? `${sources[holder]!.name}: ` : ''}${name} (${id})`,
            })),
          ),
        )
      ).flat(),
  });
  const [chosen, setChosen] = useState<string>();
  const message = messages.find(({ label, canId }) =>
    chosen === undefined ? payload.signals && canId === payload.id : label === chosen,
  );
  const { data: signals = [] } = useQuery({
    queryKey: ['can signals', message?.label],
    gcTime: 0,
    enabled: message !== undefined,
    queryFn: async () =>
      (await run('can.messages', { id: message!.holder, search: message!.name })).messages[0]!.signals,
  });
  const [typed, setTyped] = useState<Record<string, string>>(() =>
    Object.fromEntries(payload.signals?.map(({ name, value }) => [name, String(value)]) ?? []),
  );
  const [typedId, setTypedId] = useState<string>();
  const [problem, setProblem] = useState('');

  /** `keepsFrame` leaves the id, the form and the other bits as the user has set them. */
  const compose = (next: typeof message, values: typeof typed, keepsFrame: boolean): void => {
    setChosen(next?.label ?? '');
    setTyped(values);
    setProblem('');
    const { signals: _signals, ...plain } = payload;
    if (!next) return onChange(plain);
    const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value.trim()));
    run('can.payload', { id: next.holder, message: next.name, signals: given }).then(
      (made) => onChange(keepsFrame ? { ...plain, signals: made.signals } : made),
      (error: unknown) => setProblem(messageOf(error)),
    );
  };

  return (
    <>
      {messages.length > 0 && (
        <Field label="Message">
          {(control) => (
            <select
              {...control}
              value={message?.label ?? ''}
              onChange={({ target }) => {
                setTypedId(undefined);
                compose(
                  messages.find(({ label }) => label === target.value),
                  {},
                  false,
                );
              }}
            >
              <option value="">None: an id and bytes</option>
              {messages.map(({ label }) => (
                <option key={label}>{label}</option>
              ))}
            </select>
          )}
        </Field>
      )}
      {signals.map(({ name, unit, range, labels, when }, i) => (
        <Field key={name} label={name} hint={when && `When ${when}.`}>
          {(control) => (
            <>
              <input
                {...control}
                // The payload is still the last good one, which the form must not save or send.
                ref={(input) => input?.setCustomValidity(problem)}
                list={`${listId}-${i}`}
                autoComplete="off"
                placeholder={labels?.slice(0, 4).join(', ') ?? [range?.join(' to '), unit].filter(Boolean).join(' ')}
                value={typed[name] ?? ''}
                onChange={({ target }) => compose(message, { ...typed, [name]: target.value }, true)}
              />
              <datalist id={`${listId}-${i}`}>
                {[...new Set([...(source ? [] : ['{value}']), ...(labels ?? [])])].map((label) => (
                  <option key={label}>{label}</option>
                ))}
              </datalist>
            </>
          )}
        </Field>
      ))}
      {problem && <p className="error-text">{problem}</p>}
      <Field label="Id (hex)" hint="More than 3 digits make it an extended id.">
        {(control) => (
          <CodeInput
            {...control}
            required
            pattern="[0-1]?[\da-fA-F]{1,7}"
            value={typedId ?? idText({ id: payload.id, isExtended: payload.extended === true })}
            onChange={({ target: { value } }) => {
              setTypedId(value);
              setChosen(message?.label);
              const id = Number(`0x${value}`);
              if (id <= LARGEST_EXTENDED_ID) onChange({ ...payload, id, extended: value.length > 3 || undefined });
            }}
          />
        )}
      </Field>
      <Field
        label={message ? 'Other bits' : 'Data'}
        hint={message ? 'The signals that you fill in are written over these bytes.' : 'Pairs of hex digits.'}
      >
        {(control) => (
          <CodeInput
            {...control}
            value={payload.template}
            onChange={({ target }) => onChange({ ...payload, template: target.value })}
          />
        )}
      </Field>
      <Field label="Frame">
        {(control) => (
          <Choice
            {...control}
            names={FORMS}
            value={payload.form ?? 'data'}
            onChange={(form) => onChange({ ...payload, form: form === 'data' ? undefined : form })}
          />
        )}
      </Field>
    </>
  );
}
