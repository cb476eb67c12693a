// What the commands say of objects and operations.
import type { Quantity } from '../../core/analysis/data';
import type { Result, Results } from '../../core/project/analysis';
import type { Span } from '../../core/results/contents';
import type { Figure } from '../../core/results/figure';
import { figureOf, rowName, rowPlaces } from '../../core/results/figure';
import { idOf, kindOf, notesOf, outputOf } from '../../core/results/lineage';
import { gridOf, rowsOf } from '../../core/results/tables';
import type { Context } from '../command';
import { entryOf } from '../editing';
import { jsonSchemaOf, spell } from '../signature';
import type { Request } from './objects';
import { dataOf, resultsOf } from './objects';

const FIRST_ROWS = 10;
const MOST_SPELLED_OUT = 6;

export interface Told extends Pick<Result, 'name' | 'outputs' | 'notes'> {
  id: string;
  link: string;
  /** For an operation, the arguments with which `analysis.run` gives it again. */
  recipe: Request | Result['recipe'];
  quantities: (Quantity & { link: string })[];
  table?: {
    columns: string[];
    rows: (number | string)[][];
    /** One for each row, where the rows are places in a signal. */
    links?: string[];
  };
}

/** In terms of channels where it can be, because those outlast a reload. */
function requestOf({ recipe }: Result, results: Results): Told['recipe'] {
  if (recipe.kind !== 'operation') return recipe;
  const { kind: _kind, ...request } = recipe;
  const ranges = request.inputs.map((input) => results[input]?.recipe).filter((each) => each?.kind === 'channel');
  if (ranges.length === 0 || ranges.length < request.inputs.length) return request;
  const ends = (key: keyof Span): number[] => ranges.flatMap((range) => range[key] ?? []);
  const { from = Math.min(...ends('from')), to = Math.max(...ends('to')) } = request;
  return { ...request, inputs: ranges.map(({ channel }) => channel), from, to };
}

export async function tell(context: Context, reference: string, start = 0, rows = FIRST_ROWS): Promise<Told> {
  const [results, id] = [resultsOf(context), idOf(reference)];
  const result = entryOf(results, 'object', id);
  const { name, outputs, quantities } = result;
  const link = `#result=${id}`;
  const output = outputOf(result, reference);
  if (reference.includes(':')) entryOf(outputs, `output of ${id}`, output!);
  const grid = kindOf(results, reference) === 'table' && gridOf(await dataOf(context, reference));
  const table = grid && { columns: grid.headings, rows: rowsOf(grid, start, rows) };
  const hasPlaces = await rowPlaces(results, reference, (each) => dataOf(context, each));
  const links = table && hasPlaces && table.rows.map((_, i) => `${link}&q=${rowName(start + i)}`);
  return {
    id,
    name,
    link,
    recipe: requestOf(result, results),
    quantities: quantities.map((quantity) => ({ ...quantity, link: `${link}&q=${quantity.name}` })),
    notes: notesOf(result, results),
    outputs,
    ...(table && { table: { ...table, ...(links && { links }) } }),
  };
}

export const figureFor = (context: Context, references: string[]): Promise<Figure> =>
  figureOf(resultsOf(context), references, (reference) => dataOf(context, reference));

/** The best few with their parameters. Without a query, every name by family. */
export async function findOperations(query: string): Promise<string[]> {
  const all = Object.values((await import('../../core/analysis/catalogue/all')).OPERATIONS);
  const words: string[] = query.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  const scored = all.map((operation) => {
    const { name, label, summary, family } = operation;
    const has = (text: string): number => words.filter((word) => text.toLowerCase().includes(word)).length;
    const params = JSON.stringify(jsonSchemaOf(operation.params).properties);
    const score = 20 * Number(words.includes(name.toLowerCase())) + 4 * has(`${name} ${label}`);
    return { operation, score: score + 2 * has(`${summary} ${family}`) + has(params) / 2 };
  });
  const best = scored.filter(({ score }) => score > 0).toSorted((a, b) => b.score - a.score);
  if (best.length === 0) {
    const namesIn = (family: string): string[] => all.flatMap((each) => (each.family === family ? each.name : []));
    return [...new Set(all.map(({ family }) => family))].map((family) => `${family}: ${namesIn(family).join(' ')}`);
  }
  return best.slice(0, MOST_SPELLED_OUT).map(({ operation: { name, inputs, params, summary } }) => {
    const fields = spell(jsonSchemaOf(params), {
      folds: false,
      noteOn: ({ default: usual, description }) =>
        `${usual === undefined ? '' : `=${JSON.stringify(usual)}`}${description ? ` /*${description}*/` : ''}`,
    });
    return `${name} inputs:[${inputs.join(', ')}] params:${fields} ${summary}`;
  });
}
