import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { Boundary } from '../Boundary';
import type { InputProps } from './input';
import { useTyping } from './input';
import { variantsOf } from './shape';

const CodeEditor = lazy(() => import('../CodeEditor'));

const mayBeBlank = ({ field, isRequired }: InputProps): boolean => isRequired && !field.minLength && !field.pattern;

export function TextInput(props: InputProps): ReactNode {
  const { control, value, isRequired, placeholder, set } = props;
  const typing = useTyping(value, (text) => set(text.trim() || (mayBeBlank(props) ? '' : null)));
  return <input {...control} {...typing} required={isRequired && !mayBeBlank(props)} placeholder={placeholder} />;
}

export function LinesInput(props: InputProps): ReactNode {
  const { control, value, placeholder, set } = props;
  const typing = useTyping(value, (text) => set(text || (mayBeBlank(props) ? '' : null)));
  return <textarea {...control} {...typing} className="lines" rows={6} placeholder={placeholder} />;
}

/** It is coloured as JavaScript if the schema's meta has `language: 'javascript'`. */
export function EditorInput(props: InputProps): ReactNode {
  const { label, field, value, set } = props;
  return (
    <Boundary>
      <CodeEditor
        label={label}
        code={((value ?? field.default) as string | undefined) ?? ''}
        isJavaScript={field.language === 'javascript'}
        onChange={(code) => set(code || (mayBeBlank(props) ? '' : null))}
      />
    </Boundary>
  );
}

/** Free text, with some texts on offer. */
export function SuggestedInput(props: InputProps): ReactNode {
  const control = { ...props.control, list: `${props.control.id}-offers`, autoComplete: 'off' };
  const offers = (props.field.examples as string[] | undefined) ?? props.suggestions;
  return (
    <>
      <TextInput {...props} control={control} />
      <datalist id={control.list}>
        {[...new Set(offers)].map((offer) => (
          <option key={offer}>{offer}</option>
        ))}
      </datalist>
    </>
  );
}

/** For a union of a number and text, such as 10 or "auto". */
export function NumberOrTextInput(props: InputProps): ReactNode {
  const variants = variantsOf(props.field);
  const takesNumbers = variants.some(({ type }) => type === 'number' || type === 'integer');
  const named = variants.flatMap((variant) =>
    variant.type === 'boolean' ? [true, false] : (variant.enum ?? variant.const ?? []),
  );
  const set = (text: unknown): void => {
    const isNumber = takesNumbers && Boolean(text) && Number.isFinite(Number(text));
    props.set(named.find((each) => String(each) === text) ?? (isNumber ? Number(text) : text || null));
  };
  return <SuggestedInput {...props} suggestions={named.map(String)} set={set} />;
}

export function NumberInput({ control, field, value, isRequired, placeholder, set }: InputProps): ReactNode {
  const typing = useTyping(value, (text) => set(text === '' ? null : Number(text)));
  return (
    <input
      {...control}
      {...typing}
      type="number"
      step={field.type === 'integer' ? 1 : 'any'}
      min={field.minimum}
      max={field.maximum}
      required={isRequired}
      placeholder={placeholder}
    />
  );
}

/** For whatever has no better field. */
export function JsonInput({ control, value, isRequired, set }: InputProps): ReactNode {
  const [isBroken, setIsBroken] = useState(false);
  const { onBlur, ...typing } = useTyping(
    value === undefined || value === null ? '' : JSON.stringify(value),
    (text) => {
      try {
        set(text.trim() ? JSON.parse(text) : null);
        setIsBroken(false);
      } catch {
        setIsBroken(true);
      }
    },
  );
  return (
    <>
      <textarea
        {...control}
        {...typing}
        className="json"
        rows={3}
        required={isRequired}
        placeholder="JSON"
        aria-invalid={isBroken}
        onBlur={isBroken ? undefined : onBlur}
      />
      {isBroken && <p className="hint">This is not JSON yet, so it is not used.</p>}
    </>
  );
}
