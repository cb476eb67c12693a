import type { ReactNode } from 'react';
import { useId } from 'react';
import type { Endpoint } from '../../commands/services/providerService';
import { KEY_HEADERS, WHAT_IS_SENT } from '../../commands/services/providerService';
import { CheckField, Checkbox } from '../kit/Check';
import { Field } from '../kit/Field';

const API_VERSIONS = ['2023-06-01', 'none'];

export const KEY_HINT = 'Kept encrypted in this browser, and sent only to this address.';

export function LocalField({
  isLocal,
  onChange,
}: {
  isLocal: boolean;
  onChange: (isLocal: boolean) => void;
}): ReactNode {
  return (
    <CheckField
      label="On this computer"
      hint="Device data then goes to it without asking. Leave this off for a proxy."
      checked={isLocal}
      onChange={onChange}
    />
  );
}

interface ConsentProps {
  baseUrl: string;
  isGiven: boolean;
  note: string;
  onChange: (isGiven: boolean) => void;
}

export function Consent({ baseUrl, isGiven, note, onChange }: ConsentProps): ReactNode {
  const id = useId();
  return (
    <div className="notice consent">
      <label className="row">
        <Checkbox aria-describedby={id} checked={isGiven} onChange={onChange} />
        <strong>Allow sending to {new URL(baseUrl).host}</strong>
      </label>
      <p id={id} className="hint">
        {WHAT_IS_SENT} {note}
      </p>
    </div>
  );
}

type Headers = Pick<Endpoint, 'keyHeader' | 'apiVersion'>;

interface HeaderProps {
  headers: Headers;
  hasVersion: boolean;
  onChange: (headers: Headers) => void;
}

export function HeaderFields({ headers: { keyHeader, apiVersion }, hasVersion, onChange }: HeaderProps): ReactNode {
  const choice = (
    label: string,
    field: keyof Headers,
    value: string | undefined,
    values: readonly string[],
  ): ReactNode => (
    <Field label={label}>
      {(control) => (
        <select
          {...control}
          value={value ?? ''}
          onChange={({ target }) => onChange({ keyHeader, apiVersion, [field]: target.value || undefined })}
        >
          <option value="">The usual one</option>
          {[...new Set([...values, value ?? values[0]])].map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      )}
    </Field>
  );
  return (
    <>
      {choice('Key header', 'keyHeader', keyHeader, KEY_HEADERS)}
      {hasVersion && choice('API version', 'apiVersion', apiVersion, API_VERSIONS)}
    </>
  );
}

export function Advanced({ children }: { children: ReactNode }): ReactNode {
  return (
    <details className="model-advanced">
      <summary>Advanced</summary>
      <div className="fields">{children}</div>
    </details>
  );
}
