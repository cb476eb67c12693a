// One command in full, or as nearly so as there is room for.
import { jsonLength } from '../../core/attachments/fitting';
import type { Command } from '../command';
import type { JsonSchema, Style } from '../signature';
import { fieldsOf, jsonSchemaOf, spelledOut, spellFields, tagOf, variantsOf } from '../signature';
import { forKindIn } from './widgetKinds';

/** A bound beyond this guards against abuse, and tells a caller nothing. */
const TELLING = { number: 1e6, items: 100 };
const MOST_UNFOLDED_CHARACTERS = 5000;

function rangeOf(field: JsonSchema): string {
  const telling = (bound: unknown, most: number): string =>
    typeof bound === 'number' && Math.abs(bound) <= most ? String(bound) : '';
  if (field.type === 'array') return telling(field.maxItems, TELLING.items) && `up to ${field.maxItems}`;
  const low = telling(field.minimum ?? field.exclusiveMinimum, TELLING.number);
  const high = telling(field.maximum ?? field.exclusiveMaximum, TELLING.number);
  const isOpen = field.exclusiveMinimum !== undefined;
  if (low && high) return `${isOpen ? 'over ' : ''}${low} to ${high}`;
  return low ? `${isOpen ? '>' : '>='}${low}` : high && `<=${high}`;
}

/** A field that may also be null keeps its facts one level down. */
function unwrapped(field: JsonSchema): JsonSchema {
  const [only, ...others] = variantsOf(field) ?? [];
  return only && others.length === 0 ? { ...only, ...field } : field;
}

/** Each description is given once, where a field recurs. */
function notes(withWords: boolean): Style['noteOn'] {
  const said = new Set<string>();
  return (given, key) => {
    const field = unwrapped(given);
    // A form's label often has the unit, as in "Rate (Hz)".
    const description = field.description ?? (field.title?.includes('(') ? field.title : undefined);
    const isNew = withWords && description !== undefined && !said.has(`${key} ${description}`);
    said.add(`${key} ${description}`);
    const note = [rangeOf(field), isNew && description.replace(/\.$/, '')].filter(Boolean).join('; ');
    return (field.default === undefined ? '' : `=${JSON.stringify(field.default)}`) + (note && ` (${note})`);
  };
}

/** A line for each of an object's fields, as `detailsOf` writes them. */
export const fieldLinesOf = (schema: JsonSchema): string[] =>
  spellFields(schema, Object.keys(fieldsOf(schema)), { folds: false, noteOn: notes(true) });

/** The names of the variants of its unions, at any depth. */
export function variantNamesIn(schema: JsonSchema): string[] {
  const variants = variantsOf(schema) ?? [];
  const inner = [
    ...variants,
    ...Object.values(fieldsOf(schema)),
    ...(schema.items ? [schema.items as JsonSchema] : []),
  ];
  const own = variants.length > 1 ? (tagOf(variants)?.names.flat() ?? []) : [];
  return [...new Set([...own, ...inner.flatMap(variantNamesIn)])];
}

/** `words` may name variants or a kind of widget, in lower case. */
export function detailsOf(given: Command, words: string[], mostCharacters: number): string {
  const command = forKindIn(words, given);
  const names = variantNamesIn(jsonSchemaOf(command.input));
  const chosen = words.filter((word) => names.some((name) => name.toLowerCase() === word));
  // A second call costs more than a few hundred tokens do.
  const whole = spelledOut(command, { folds: false, noteOn: notes(true) });
  if (chosen.length === 0 && jsonLength(whole) <= Math.min(mostCharacters, MOST_UNFOLDED_CHARACTERS)) return whole;
  // Whoever asks for one variant is about to write it, and needs the unions within it too.
  const styles: Omit<Style, 'folds'>[] = [
    ...[true, false].flatMap((withWords) =>
      [true, false].map((opensChosen) => ({ chosen, opensChosen, noteOn: notes(withWords) })),
    ),
    ...[Infinity, 3, 2, 1, 0].map((depth) => ({ chosen, depth })),
  ];
  let text = '';
  for (const style of styles) {
    text = spelledOut(command, { folds: true, ...style });
    const folded = /\{\w+:"([^"]+)"\|[^{}]*(?:\{[^{}]*\}[^{}]*)*…\}/.exec(text)?.[1];
    if (folded) text += ` For what … stands for, add a kind, as in "${[command.name, ...chosen, folded].join(' ')}".`;
    if (jsonLength(text) <= mostCharacters) break;
  }
  return text;
}
