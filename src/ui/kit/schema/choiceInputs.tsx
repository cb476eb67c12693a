import type { ReactNode } from 'react';
import { useState } from 'react';
import { COLOR_NAMES } from '../../../core/project/colors';
import { useProject } from '../../app';
import { Checkbox } from '../Check';
import { cssColor } from '../colors';
import type { InputProps } from './input';
import { itemOf } from './shape';
import { NumberInput } from './textInputs';

const CHOICE_NAMES: Record<string, string> = { '.': 'point (1.5)', ',': 'comma (1,5)' };

interface SelectProps extends InputProps {
  choices: [value: unknown, text: string][];
  /** What choosing nothing means. */
  none: string;
}

export function Select({ control, field, value, isRequired, choices, none, set }: SelectProps): ReactNode {
  const current = (value ?? field.default) as string | number | undefined;
  return (
    <select
      {...control}
      required={isRequired}
      value={current ?? ''}
      onChange={({ target }) => set(choices.find(([choice]) => String(choice) === target.value)?.[0] ?? null)}
    >
      {field.default === undefined && (!isRequired || current === undefined) && (
        <option value="">{isRequired ? 'Choose…' : none}</option>
      )}
      {choices.map(([choice, text]) => (
        <option key={String(choice)} value={String(choice)}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function ChoiceInput(props: InputProps): ReactNode {
  const choices = props.field.enum!.map((choice): [unknown, string] => [
    choice,
    CHOICE_NAMES[String(choice)] ?? String(choice),
  ]);
  return (
    <Select
      {...props}
      choices={choices}
      none={props.placeholder ?? (props.field.enum!.includes('auto') ? 'default' : 'auto')}
    />
  );
}

/** One of the project's sources or workspaces: the meta `input` says which. */
export function EntryInput(props: InputProps): ReactNode {
  const collection = `${props.field.input as 'source' | 'workspace'}s` as const;
  const entries = useProject(({ project }): Record<string, { name: string }> => project[collection]);
  const ids = new Set([...Object.keys(entries), ...(props.value ? [props.value as string] : [])]);
  return <Select {...props} choices={[...ids].map((id) => [id, entries[id]?.name ?? id])} none="none" />;
}

export function ChoicesInput({ control, label, field, value, set }: InputProps): ReactNode {
  const chosen = (value ?? field.default ?? []) as unknown[];
  const choices = itemOf(field).enum!;
  return (
    <fieldset id={control.id} aria-label={label} className="checklist">
      {choices.map((choice) => (
        <label key={String(choice)}>
          <Checkbox
            checked={chosen.includes(choice)}
            onChange={(isTicked) => set(choices.filter((each) => (each === choice ? isTicked : chosen.includes(each))))}
          />
          {String(choice)}
        </label>
      ))}
    </fieldset>
  );
}

export function PresetInput(props: InputProps): ReactNode {
  const { control, label, field, set } = props;
  const presets = field.examples as number[];
  const value = (props.value ?? field.default) as number;
  const [wantsOther, setWantsOther] = useState(false);
  const isOther = wantsOther || !presets.includes(value);
  const choose = (choice: string): void => {
    setWantsOther(choice === 'other');
    if (choice !== 'other') set(Number(choice));
  };
  const otherControl = {
    id: `${control.id}-other`,
    'aria-describedby': undefined,
    'aria-label': `Other ${label.toLowerCase()}`,
  };
  // Typing 96000 passes through the preset 9600, which must not take the field away.
  const setOther = (other: unknown): void => {
    setWantsOther(true);
    set(other);
  };
  return (
    <div className="row">
      <select {...control} value={isOther ? 'other' : value} onChange={({ target }) => choose(target.value)}>
        {presets.map((preset) => (
          <option key={preset}>{preset}</option>
        ))}
        <option value="other">Other…</option>
      </select>
      {isOther && <NumberInput {...props} control={otherControl} set={setOther} />}
    </div>
  );
}

export function SwitchInput({ control, field, value, set }: InputProps): ReactNode {
  const isOn = (value ?? field.default) === true;
  return <Checkbox {...control} checked={isOn} onChange={set} />;
}

export function ColorInput({ control, field, value, isRequired, placeholder, set }: InputProps): ReactNode {
  const current = (value as string | null) ?? placeholder ?? '';
  return (
    <div className="swatches">
      {((field.enum as string[] | undefined) ?? COLOR_NAMES).map((name) => (
        <input
          key={name}
          type="radio"
          name={control.id}
          aria-label={name}
          style={{ background: cssColor(name) }}
          checked={current === name}
          onChange={() => set(name)}
        />
      ))}
      {!field.enum && (
        <input
          {...control}
          type="color"
          value={current.startsWith('#') ? current : '#888888'}
          onChange={({ target }) => set(target.value)}
        />
      )}
      {!isRequired && typeof value === 'string' && (
        <button type="button" className="hint" onClick={() => set(null)}>
          Reset
        </button>
      )}
    </div>
  );
}
