// Objects name their inputs as `id`, for the main output, or as `id:output`.
import type { Recipe, Result, Results } from '../project/analysis';
import { digestOf } from './contents';

export const idOf = (reference: string): string => reference.split(':')[0]!;

export const inputsOf = ({ recipe }: Result): string[] => (recipe.kind === 'operation' ? recipe.inputs : []);

/** These objects and all that they were made from, each after its inputs. */
export function lineageOf(results: Results, ids: string[]): string[] {
  const seen = new Set<string>();
  const visit = (id: string): string[] => {
    if (seen.has(id) || !Object.hasOwn(results, id)) return [];
    seen.add(id);
    return [...inputsOf(results[id]!).map(idOf).flatMap(visit), id];
  };
  return ids.flatMap(visit);
}

/** This object and all that was made from it, each after its inputs. */
export function offspringOf(results: Results, id: string): string[] {
  const found = new Set([id]);
  for (const each of lineageOf(results, Object.keys(results)))
    if (inputsOf(results[each]!).some((input) => found.has(idOf(input)))) found.add(each);
  return [...found];
}

export const outputOf = (result: Result, reference: string): string | undefined =>
  reference.split(':')[1] ?? Object.keys(result.outputs)[0];

/** What stands for an object in a plot or the next operation. A measurement has no signal of its own, so that is its input. */
export function subjectOf(results: Results, reference: string): string {
  const result = results[idOf(reference)];
  if (!result || reference.includes(':')) return reference;
  const kind = Object.values(result.outputs)[0]?.kind ?? 'table';
  return kind === 'table' ? (inputsOf(result)[0] ?? reference) : reference;
}

export function kindOf(results: Results, reference: string): Result['outputs'][string]['kind'] | undefined {
  const result = results[idOf(reference)];
  return result?.outputs[outputOf(result, reference) ?? '']?.kind;
}

/** The channel whose values are a fit's x, if the fit is of one channel against another signal. */
export function calibratedBy(results: Results, id: string): (Result['recipe'] & { kind: 'channel' }) | undefined {
  const pair = lineageOf(results, [id])
    .map((each) => results[each]!.recipe)
    .findLast((recipe) => recipe.kind === 'operation' && recipe.operation === 'pair');
  if (pair?.kind !== 'operation' || !results[id]?.calibration) return undefined;
  return lineageOf(results, [idOf(pair.inputs[0] ?? '')])
    .map((each) => results[each]!.recipe)
    .find((recipe) => recipe.kind === 'channel');
}

/** An operation gives the same for the same, so its recipe and its inputs' digests stand for its outcome. */
export function contentFor(
  { operation, inputs, params, from, to }: Recipe & { kind: 'operation' },
  results: Results,
): string {
  const sources = inputs.map((input) => {
    const parent = results[idOf(input)];
    return parent && [parent.content, outputOf(parent, input)];
  });
  const settings = Object.entries(params).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return digestOf([operation, sources, settings, from, to]);
}

/** With a warning if an input has changed under it, as undo can do to one that is not kept. */
export function notesOf({ recipe, content, notes }: Result, results: Results): string[] {
  const isStale = recipe.kind === 'operation' && contentFor(recipe, results) !== content;
  return isStale ? ['Its input has changed since it was made. Run it again.', ...notes] : notes;
}
