import type { ReactNode } from 'react';
import { Checkbox } from '../kit/Check';
import { Field } from '../kit/Field';

/** A longer list gets a box for all of it. */
const FEW_ITEMS = 3;

interface ChecklistProps {
  label: string;
  items: { id: string; content: ReactNode }[];
  /** The ids that are not ticked, so that an item which appears later is. */
  leftOut: string[];
  onChange: (leftOut: string[]) => void;
}

export function ChecklistField({ label, items, leftOut, onChange }: ChecklistProps): ReactNode {
  const row = (key: string, ids: string[], content: ReactNode): ReactNode => (
    <label key={key}>
      <Checkbox
        checked={ids.every((id) => !leftOut.includes(id))}
        onChange={(isTicked) => onChange(isTicked ? leftOut.filter((id) => !ids.includes(id)) : [...leftOut, ...ids])}
      />
      {content}
    </label>
  );
  return (
    <Field label={label}>
      {(control) => (
        <fieldset id={control.id} aria-label={label} className="checklist">
          {items.length > FEW_ITEMS &&
            row(
              '',
              items.map(({ id }) => id),
              <strong>All</strong>,
            )}
          {items.map(({ id, content }) => row(id, [id], content))}
        </fieldset>
      )}
    </Field>
  );
}
