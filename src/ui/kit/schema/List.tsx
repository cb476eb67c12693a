import { ArrowUp, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRef } from 'react';
import { Button, IconButton } from '../Button';
import type { ValueProps } from './input';
import { itemOf, startValue, withoutNull } from './shape';

interface Props extends ValueProps {
  children: (entry: ValueProps) => ReactNode;
}

/** Entries that can be added, removed and reordered. */
export function List({ label, field, value, isRequired, set, children }: Props): ReactNode {
  const entries = (value ?? field.default ?? []) as unknown[];
  const item = withoutNull(itemOf(field));
  const element = useRef<HTMLFieldSetElement>(null);
  const nameOf = (i: number): string => `${item.title ?? label} ${i + 1}`;
  const change = (next: unknown[], focused: string): void => {
    set(next.length > 0 || isRequired || field.default ? next : null);
    requestAnimationFrame(() => element.current?.querySelector<HTMLElement>(`:scope > ${focused}`)?.focus());
  };
  const inputOf = (i: number): string => `ol > :nth-child(${i + 1}) :is(input, select, textarea)`;
  return (
    <fieldset ref={element} className="field-group">
      <legend>{label}</legend>
      {field.description && <p className="hint">{field.description}</p>}
      <ol className="entries">
        {entries.map((entry, i) => (
          // oxlint-disable-next-line react/no-array-index-key -- entries have no ids, and their fields follow their values
          <li key={i}>
            {children({
              label: nameOf(i),
              field: item,
              value: entry,
              isRequired: true,
              set: (next) => set(entries.with(i, next)),
            })}
            <div className="entry-actions">
              <IconButton
                icon={X}
                label={`Remove ${nameOf(i)}`}
                isDisabled={entries.length <= (isRequired ? (field.minItems ?? 0) : 0)}
                onPress={() => change(entries.toSpliced(i, 1), 'button')}
              />
              <IconButton
                icon={ArrowUp}
                label={`Move ${nameOf(i)} up`}
                isDisabled={i === 0}
                onPress={() => change(entries.toSpliced(i - 1, 2, entry, entries[i - 1]), inputOf(i - 1))}
              />
            </div>
          </li>
        ))}
      </ol>
      <Button
        icon={Plus}
        look="quiet"
        aria-label={`Add to ${label.toLowerCase()}`}
        isDisabled={entries.length >= (field.maxItems ?? Infinity)}
        onPress={() => change([...entries, startValue(item) ?? null], inputOf(entries.length))}
      >
        Add
      </Button>
    </fieldset>
  );
}
