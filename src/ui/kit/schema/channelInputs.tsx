import type { ReactNode } from 'react';
import { useState } from 'react';
import { grouped } from '../../../core/text';
import { useStatus } from '../../app';
import { Checkbox } from '../Check';
import { cssColor } from '../colors';
import { SearchInput } from '../SearchInput';
import { Select } from './choiceInputs';
import type { InputProps } from './input';

const FILTER_FROM = 12;
const MOST_LISTED = 100;

/** The live channels, and any chosen ones that are not live now. */
function useChannelChoices(chosen: string[]): { id: string; text: string; color: string }[] {
  const labels = useStatus((status) => status.labels);
  const [initial] = useState(chosen);
  return [...new Set([...Object.keys(labels), ...initial, ...chosen])].map((id) => {
    const { title = id, unit, color = 'grey' } = labels[id] ?? {};
    return { id, color, text: `${title}${unit ? ` (${unit})` : ''}` };
  });
}

export function ChannelInput(props: InputProps): ReactNode {
  const choices = useChannelChoices(props.value ? [props.value as string] : []);
  return <Select {...props} choices={choices.map(({ id, text }) => [id, text])} none={props.placeholder ?? 'none'} />;
}

export function ChannelsInput({ control, label, field, value, isRequired, set }: InputProps): ReactNode {
  const chosen = (value ?? []) as string[];
  const choices = useChannelChoices(chosen);
  const [filter, setFilter] = useState('');
  // In a long list, those that were chosen come first. They stay there, so that no row moves under the pointer.
  const [first] = useState(() => new Set(chosen));
  const isLong = choices.length > FILTER_FROM;
  const matching = choices
    .filter(({ id, text }) => `${text} ${id}`.toLowerCase().includes(filter.toLowerCase()))
    .toSorted((a, b) => (isLong ? Number(first.has(b.id)) - Number(first.has(a.id)) : 0));
  const listed = matching.filter(({ id }, i) => i < MOST_LISTED || chosen.includes(id));
  const isFull = chosen.length >= (field.maxItems ?? Infinity);
  const choose = (ids: string[]): void => set(ids.length > 0 || isRequired ? ids : null);
  return (
    <div className="channel-choices">
      {isLong && (
        <SearchInput
          label={`Filter ${label.toLowerCase()}`}
          placeholder={`Filter ${grouped(choices.length)} channels`}
          value={filter}
          onChange={setFilter}
        />
      )}
      <fieldset id={control.id} aria-label={label} className="checklist">
        {listed.map(({ id, text, color }) => (
          <label key={id}>
            <Checkbox
              checked={chosen.includes(id)}
              disabled={isFull && !chosen.includes(id)}
              onChange={(isTicked) => choose(isTicked ? [...chosen, id] : chosen.filter((other) => other !== id))}
            />
            <span className="swatch" style={{ background: cssColor(color) }} />
            {text}
          </label>
        ))}
        {matching.length === 0 && <p className="hint">{filter ? 'No channel matches.' : 'No channels yet.'}</p>}
        {matching.length > listed.length && (
          <p className="hint">{grouped(matching.length - listed.length)} more. Filter to find them.</p>
        )}
      </fieldset>
      {filter && matching.length > 1 && !isFull && (
        <button
          type="button"
          className="hint"
          onClick={() => choose([...new Set([...chosen, ...matching.map(({ id }) => id)])].slice(0, field.maxItems))}
        >
          Choose all that match
        </button>
      )}
      {isFull && choices.length > chosen.length && <p className="hint">It takes at most {field.maxItems}.</p>}
    </div>
  );
}
