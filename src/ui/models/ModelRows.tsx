import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { ListBoxItem } from 'react-aria-components';
import type { ModelInfo } from '../../commands/services/providerService';
import { grouped } from '../../core/text';
import { describeFacts } from './format';

/** OpenRouter lists hundreds, and a search finds the rest. */
const MOST_ROWS = 60;

/** The first of the models that have every word of the query, in their name or in their provider's. */
export function search(
  models: ModelInfo[],
  query: string,
  { provider = '', most = MOST_ROWS } = {},
): { rows: ModelInfo[]; more: string } {
  const words = query.toLowerCase().split(/\s+/);
  const found = models.filter(({ id }) => words.every((word) => `${provider} ${id}`.toLowerCase().includes(word)));
  const rest = found.length - most;
  return { rows: found.slice(0, most), more: rest > 0 ? `${grouped(rest)} more. Type to find them.` : '' };
}

export const chosenFirst = (models: ModelInfo[], chosen: string): ModelInfo[] =>
  models.toSorted((a, b) => Number(b.id === chosen) - Number(a.id === chosen));

interface Props {
  id: string;
  model: ModelInfo;
  isChosen: boolean;
  onChoose: () => void;
}

export function ModelRow({ id, model, isChosen, onChoose }: Props): ReactNode {
  return (
    <ListBoxItem id={id} textValue={model.id} className="model-row" onAction={onChoose}>
      {isChosen ? <Check size={14} role="img" aria-label="Chosen:" /> : <span />}
      <span className="model-id">{model.id}</span>
      <span className="model-facts">{describeFacts(model)}</span>
    </ListBoxItem>
  );
}

export function NoteRow({ id, children }: { id: string; children: string }): ReactNode {
  return (
    <ListBoxItem id={id} isDisabled className="model-note hint">
      {children}
    </ListBoxItem>
  );
}
