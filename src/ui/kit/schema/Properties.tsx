import type { ReactNode } from 'react';
import { createElement, useId, useState } from 'react';
import type { JsonSchema } from '../../../commands/signature';
import { Check } from '../Check';
import { Field } from '../Field';
import type { ValueProps } from './input';
import { inputFor } from './inputFor';
import { List } from './List';
import type { Values } from './shape';
import { discriminatorOf, labelFor, propertiesOf, startValue, variantsOf, withoutEmpty, withoutNull } from './shape';

interface Props {
  object: JsonSchema;
  values: Values;
  /** Gives a field to the properties that have no title, too. */
  showsUntitled: boolean;
  placeholders?: Record<string, string> | undefined;
  suggestions?: string[] | undefined;
  onChange: (values: Values) => void;
}

export function Properties({ object, values, showsUntitled, placeholders, suggestions, onChange }: Props): ReactNode {
  return propertiesOf(object).map(([key, property]) => {
    const field = withoutNull(property);
    const usual =
      typeof field.default === 'string' || typeof field.default === 'number' ? String(field.default) : undefined;
    return (
      (field.title ?? showsUntitled) &&
      field.const === undefined && (
        <Property
          key={key}
          label={field.title ?? labelFor(key)}
          field={field}
          value={values[key]}
          isRequired={object.required?.includes(key) ?? false}
          placeholder={usual ?? placeholders?.[key]}
          suggestions={suggestions}
          set={(value) => onChange({ ...values, [key]: value })}
        />
      )
    );
  });
}

function Property(props: ValueProps): ReactNode {
  const { label, field, value, isRequired, set } = props;
  const input = inputFor(field);
  if (input)
    return (
      <Field label={label} hint={field.description}>
        {(control) => createElement(input, { ...props, control })}
      </Field>
    );
  if (field.type === 'array') return <List {...props}>{(entry) => <Entry {...entry} />}</List>;
  if (discriminatorOf(field)) return <Variants {...props} />;
  const canBeOff = !isRequired && field.default === undefined;
  return (
    <fieldset className="field-group">
      <legend>
        {canBeOff ? (
          <Check label={label} checked={Boolean(value)} onChange={(isOn) => set(isOn ? startValue(field) : null)} />
        ) : (
          label
        )}
      </legend>
      {field.description && <p className="hint">{field.description}</p>}
      {(!canBeOff || Boolean(value)) && <Members {...props} />}
    </fieldset>
  );
}

/** The properties of an object inside another. No patch reaches in here, so an emptied one is left out. */
function Members({ field, value, set }: Pick<ValueProps, 'field' | 'value' | 'set'>): ReactNode {
  return (
    <Properties
      object={field}
      values={(value ?? field.default ?? {}) as Values}
      showsUntitled={!propertiesOf(field).some(([, property]) => withoutNull(property).title)}
      onChange={(values) => set(withoutEmpty(values))}
    />
  );
}

function Entry(props: ValueProps): ReactNode {
  const id = useId();
  const input = inputFor(props.field);
  const control = { id, 'aria-describedby': undefined, 'aria-label': props.label };
  if (input) return <div className="entry">{createElement(input, { ...props, control })}</div>;
  return (
    <div role="group" aria-label={props.label} className="entry fields">
      {props.field.properties ? <Members {...props} /> : <Property {...props} />}
    </div>
  );
}

/** A choice of kind, and the fields of that kind. */
function Variants({ label, field, value, isRequired, set }: ValueProps): ReactNode {
  const key = discriminatorOf(field)!;
  const kindOf = (variant: JsonSchema): string => String((variant.properties![key] as JsonSchema).const);
  const values = (value ?? field.default) as Values | undefined;
  const chosen = variantsOf(field).find((variant) => kindOf(variant) === String(values?.[key]));
  /** So that a look at another kind loses nothing that was typed. */
  const [left, setLeft] = useState<Record<string, unknown>>({});
  const choose = (kind: string): void => {
    const next = variantsOf(field).find((variant) => kindOf(variant) === kind);
    if (chosen) setLeft({ ...left, [kindOf(chosen)]: values });
    set(next ? (left[kind] ?? startValue(next)) : null);
  };
  return (
    <>
      <Field label={label} hint={chosen?.description ?? field.description}>
        {(control) => (
          <select
            {...control}
            required={isRequired}
            value={chosen ? kindOf(chosen) : ''}
            onChange={({ target }) => choose(target.value)}
          >
            {field.default === undefined && (!isRequired || !chosen) && (
              <option value="">{isRequired ? 'Choose…' : 'none'}</option>
            )}
            {variantsOf(field).map((variant) => (
              <option key={kindOf(variant)} value={kindOf(variant)}>
                {variant.title ?? kindOf(variant)}
              </option>
            ))}
          </select>
        )}
      </Field>
      {chosen && (
        <div key={kindOf(chosen)} className="fields variant">
          <Members field={chosen} value={values} set={set} />
        </div>
      )}
    </>
  );
}
