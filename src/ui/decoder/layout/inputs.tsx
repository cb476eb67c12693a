// Controls that report only values which a layout can hold. What is half typed stays in the box, marked as invalid.
import type { InputHTMLAttributes, ReactNode } from 'react';
import { useState } from 'react';
import { LIMITS } from '../../../core/limits';
import { Choice as PlainChoice } from '../../kit/Choice';

/** A control has one or both. */
interface Named {
  /** Shown above it. */
  caption?: string | undefined;
  /** Its accessible name, where the caption is missing or says too little. */
  label?: string | undefined;
}

interface Props<T>
  extends Named, Pick<InputHTMLAttributes<HTMLInputElement>, 'placeholder' | 'disabled' | 'maxLength'> {
  value: T | undefined;
  /** Then an empty box is not reported. */
  isRequired?: boolean;
  onChange: (value: T | undefined) => void;
}

interface Syntax<T> {
  show: (value: T) => string;
  /** Gives undefined for a text that is not valid. */
  parse: (text: string) => T | undefined;
}

export function ParsedInput<T>({
  caption,
  label = caption,
  value,
  isRequired = false,
  onChange,
  show,
  parse,
  ...rest
}: Props<T> & Syntax<T>): ReactNode {
  const shown = value === undefined ? '' : show(value);
  // It lasts only while the value is the one that it stands for, so a layout from elsewhere replaces it.
  const [draft, setDraft] = useState<{ text: string; standsFor: string[]; isValid: boolean }>();
  const current = draft?.standsFor.includes(shown) ? draft : undefined;
  const type = (text: string): void => {
    const parsed = text.trim() ? parse(text.trim()) : undefined;
    const isValid = parsed !== undefined || (!text.trim() && !isRequired);
    // The parent may take a moment to hand the new value back.
    setDraft({ text, isValid, standsFor: isValid ? [shown, parsed === undefined ? '' : show(parsed)] : [shown] });
    if (isValid) onChange(parsed);
  };
  return captioned(
    caption,
    <input
      {...rest}
      aria-label={label}
      aria-invalid={current?.isValid === false}
      autoComplete="off"
      spellCheck={false}
      value={current?.text ?? shown}
      onChange={({ target }) => type(target.value)}
      // The form then refuses to save the last value that was valid.
      ref={(input) => input?.setCustomValidity(current?.isValid === false ? 'This is not a valid value here.' : '')}
      onBlur={() => current?.isValid !== false && setDraft(undefined)}
    />,
  );
}

export function TextInput(props: Props<string>): ReactNode {
  return <ParsedInput maxLength={LIMITS.labelLength} {...props} show={String} parse={String} />;
}

interface IntegerProps extends Props<number> {
  min?: number;
  max?: number;
  isHex?: boolean;
}

/** Takes decimal, or hex after 0x. */
export function IntegerInput({ min = 0, max = LIMITS.frameBytes, isHex = false, ...props }: IntegerProps): ReactNode {
  const parse = (text: string): number | undefined => {
    const number = Number(text);
    return Number.isInteger(number) && number >= min && number <= max ? number : undefined;
  };
  return <ParsedInput {...props} show={(value) => (isHex ? `0x${value.toString(16)}` : String(value))} parse={parse} />;
}

/** Takes a fraction too, as in 1/16384, which is how data sheets give a scale. */
export function NumberInput({
  isValid = () => true,
  ...props
}: Props<number> & { isValid?: (value: number) => boolean }): ReactNode {
  const parse = (text: string): number | undefined => {
    const [top, bottom = 1, extra] = text.split('/').map(Number);
    const number = top! / bottom;
    return extra === undefined && Number.isFinite(number) && isValid(number) ? number : undefined;
  };
  return <ParsedInput {...props} show={String} parse={parse} />;
}

export function BytesInput(props: Props<string>): ReactNode {
  const parse = (text: string): string | undefined => {
    const digits = text.toLowerCase().replace(/0x|\\x|[\s,]/g, '');
    return /^(?:[\da-f]{2}){1,16}$/.test(digits) ? digits.match(/../g)!.join(' ') : undefined;
  };
  return <ParsedInput {...props} show={String} parse={parse} />;
}

interface ChoiceProps<T extends string> extends Named {
  value: T;
  choices: Record<T, string>;
  onChange: (value: T) => void;
}

export function Choice<T extends string>({
  caption,
  label = caption,
  value,
  choices,
  onChange,
}: ChoiceProps<T>): ReactNode {
  return captioned(caption, <PlainChoice aria-label={label} names={choices} value={value} onChange={onChange} />);
}

type ByteOrder = 'little' | 'big' | undefined;

/** For a part that follows the layout's order unless it has its own. */
export function OwnByteOrder({
  value,
  onChange,
  ...names
}: Named & { value: ByteOrder; onChange: (value: ByteOrder) => void }): ReactNode {
  const choices = { same: 'As the frame', little: 'Little-endian', big: 'Big-endian' };
  return (
    <Choice
      {...names}
      value={value ?? 'same'}
      choices={choices}
      onChange={(order) => onChange(order === 'same' ? undefined : order)}
    />
  );
}

function captioned(caption: string | undefined, control: ReactNode): ReactNode {
  if (!caption) return control;
  return (
    <label className="captioned">
      <span className="hint">{caption}</span>
      {control}
    </label>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={`${title} settings`} className="layout-section">
      <span aria-hidden>{title}</span>
      <div className="layout-controls">{children}</div>
    </div>
  );
}
