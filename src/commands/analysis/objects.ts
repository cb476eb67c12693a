// Reading, making and adding objects. A caller that is not the user must have been cleared for the effect `data`.
import type { Data, Outcome } from '../../core/analysis/data';
import { LIMITS } from '../../core/limits';
import type { Recipe, Result, Results } from '../../core/project/analysis';
import { entityIdFrom } from '../../core/project/keys';
import type { Outputs, Span } from '../../core/results/contents';
import { aboutOf, digestOf, within } from '../../core/results/contents';
import { contentFor, idOf, inputsOf, lineageOf, outputOf, subjectOf } from '../../core/results/lineage';
import { uniqueName, unknownName } from '../../core/text';
import { isUnusedClockNote } from '../arrivalNote';
import type { Context } from '../command';
import { entryOf } from '../editing';
import type { Original } from './taking';
import { take } from './taking';

const NAME_LENGTH = 80;
const DIGITS_IN_ID = 4;

type Applied = Recipe & { kind: 'operation' };
type Made = Partial<Outcome> & Pick<Outcome, 'outputs'>;

export const resultsOf = ({ project, analysis }: Context): Results => ({
  ...analysis.store.getState().transient,
  ...project.history.project.results,
});

export const isChannel = (reference: string): boolean => reference.includes('.');

/** From memory or storage. Failing that it is made again, if that gives the very same. */
export async function outputsOf(context: Context, id: string, results = resultsOf(context)): Promise<Outputs> {
  const { name, recipe, content } = entryOf(results, 'object', id);
  const stored = await context.analysis.contents.get(content);
  if (stored) return stored;
  // Without itself, so that a damaged project whose recipes form a circle comes to an end.
  const { [id]: _itself, ...others } = results;
  let again: Result | undefined;
  if (recipe.kind === 'operation') again = await applied(context, recipe, others);
  else if (recipe.kind !== 'given') again = await taken(context, recipe).catch(() => undefined);
  if (again?.content === content) return (await context.analysis.contents.get(content))!;
  const wayOut = recipe.kind === 'given' ? 'Add it again.' : 'Open its source, and run it again.';
  throw new Error(`The data of "${name}" is missing from this browser, and cannot be made again as it was. ${wayOut}`);
}

/** A channel's exact samples, an object's main output, or the one named as `id:output`. Its arrays must not be changed. */
export async function dataOf(
  context: Context,
  reference: string,
  span: Span & { lastS?: number | undefined } = {},
  results = resultsOf(context),
): Promise<Data> {
  const { from, to, lastS } = span;
  if (isChannel(reference)) return (await take(context, { kind: 'channel', channel: reference, from, to }, lastS)).data;
  const result = entryOf(results, 'object', idOf(reference));
  const output = outputOf(result, reference);
  if (output === undefined) throw new Error(`${reference} has only quantities. Use ${subjectOf(results, reference)}.`);
  const data = entryOf(await outputsOf(context, idOf(reference), results), `output of ${idOf(reference)}`, output);
  if (data.kind !== 'signal') return data;
  return within(data, { from: lastS === undefined ? from : (to ?? data.x.at(-1)!) - lastS, to });
}

function resultOf({ analysis }: Context, name: string, recipe: Recipe, content: string, made: Made): Result {
  const { outputs, quantities = [], notes = [], calibration } = made;
  analysis.contents.hold(content, outputs);
  const shapes = Object.entries(outputs).map(([key, data]) => [key, { kind: data.kind, about: aboutOf(data) }]);
  const result = {
    name: name.slice(0, NAME_LENGTH).trim(),
    recipe,
    content,
    madeMs: Date.now(),
    outputs: Object.fromEntries(shapes) as Result['outputs'],
    quantities,
    notes,
    calibration,
  };
  // As it will be after a trip through a file, which has no `undefined`.
  return JSON.parse(JSON.stringify(result)) as Result;
}

export async function taken(context: Context, wanted: Original, lastS?: number): Promise<Result> {
  const { name, recipe, data, notes } = await context.tasks.run('Reading for analysis', async (_report, signal) => {
    const original = await take(context, wanted, lastS);
    signal.throwIfAborted();
    return original;
  });
  const outputs = { result: data };
  return resultOf(context, name, recipe, digestOf(recipe.kind === 'channel' && recipe.channel, outputs), {
    outputs,
    notes,
  });
}

export async function applied(context: Context, recipe: Applied, results: Results): Promise<Result> {
  const { operation, params, from, to } = recipe;
  const { label } = (await import('../../core/analysis/catalogue/apply')).operationNamed(operation);
  const outcome = await context.tasks.run(label, async (report, signal) => {
    const inputs = [];
    for (const input of recipe.inputs) inputs.push(await dataOf(context, input, { from, to }, results));
    return context.analysis.apply({ operation, inputs, params }, report, signal);
  });
  const parents = recipe.inputs.map((input) => results[idOf(input)]!);
  const name = parents.length > 0 ? `${label} of ${parents.map((parent) => parent.name).join(' and ')}` : label;
  const notes = [...new Set(parents.flatMap((parent) => parent.notes.filter(isUnusedClockNote))), ...outcome.notes];
  return resultOf(context, name, recipe, contentFor(recipe, results), { ...outcome, notes });
}

/** An operation that is applied twice to one signal would give two results of one name. */
function numbered(result: Result, results: Results): Result {
  if (result.recipe.kind !== 'operation') return result;
  const names = new Set(Object.values(results).map(({ name }) => name));
  let { name } = result;
  for (let count = 2; names.has(name); count++)
    name = `${result.name.slice(0, NAME_LENGTH - ` (${count})`.length)} (${count})`;
  return { ...result, name };
}

/** Adds a transient object, unless there is one just like it. The oldest make room, but never before what needs them. */
export function admit(context: Context, result: Result): string {
  const results = resultsOf(context);
  const isSame = (other: Result): boolean =>
    other.content === result.content && inputsOf(other).join() === inputsOf(result).join();
  const { recipe, name, content } = result;
  const stem = recipe.kind === 'operation' ? recipe.operation : entityIdFrom(name, 'object').slice(0, 20);
  const twin = Object.keys(results).find((id) => isSame(results[id]!));
  const id = twin ?? uniqueName(`${stem}_${content.slice(0, DIGITS_IN_ID)}`, (each) => each in results);
  if (Object.hasOwn(context.project.history.project.results, id)) return id;
  const { transient, shown } = context.analysis.store.getState();
  const { [id]: earlier = numbered(result, results), ...others } = transient;
  const all = { ...others, [id]: earlier };
  const needed = lineageOf({ ...results, ...all }, [
    ...Object.keys(all).slice(-LIMITS.transientResults),
    ...shown.map(idOf),
  ]);
  const left = Object.entries(all).filter(([each]) => needed.includes(each));
  context.analysis.store.setState({ transient: Object.fromEntries(left) });
  return id;
}

/** Adds signals, images or tables from elsewhere, such as a macro, as one transient object. Returns its id. */
export const addData = (context: Context, name: string, origin: string, made: Made): string =>
  admit(
    context,
    resultOf(context, name, { kind: 'given', origin }, digestOf([name, made.quantities], made.outputs), made),
  );

export interface Request extends Span {
  operation: string;
  /** Channels or objects. */
  inputs: string[];
  params: Record<string, unknown>;
  lastS?: number | undefined;
}

/** Applies an operation, and adds the outcome as a transient object. Each channel becomes one too. Returns its id. */
export async function runOperation(context: Context, request: Request): Promise<string> {
  const { operation, params, from, to, lastS } = request;
  (await import('../../core/analysis/catalogue/apply')).operationNamed(operation);
  const inputs = [];
  for (const input of request.inputs) {
    if (isChannel(input))
      inputs.push(admit(context, await taken(context, { kind: 'channel', channel: input, from, to }, lastS)));
    else if (Object.hasOwn(resultsOf(context), idOf(input))) inputs.push(input);
    else {
      const channels = (await context.engine.snapshot()).channels.map(({ id }) => id);
      throw unknownName('channel or object', input, [...channels, ...Object.keys(resultsOf(context))]);
    }
  }
  const object = request.inputs.find((input) => !isChannel(input));
  const recent = object !== undefined && lastS !== undefined && (await dataOf(context, object, { to, lastS }));
  const span = object === undefined ? {} : { from: recent && recent.kind === 'signal' ? recent.x[0] : from, to };
  const recipe: Applied = { kind: 'operation', operation, inputs, params, ...span };
  return admit(context, await applied(context, recipe, resultsOf(context)));
}
