import * as z from 'zod';
import type { Data } from '../../core/analysis/data';
import { LIMITS } from '../../core/limits';
import { displayName } from '../../core/project/ids';
import { countOf } from '../../core/text';
import { parseOrExplain } from '../../core/validation';
import { addData, resultsOf } from '../analysis/objects';
import type { Told } from '../analysis/telling';
import { tell } from '../analysis/telling';
import type { Context } from '../command';
import type { MacroResult, MacroRun } from '../services/macroService';
import { dataFrom } from './messages';

const ROWS_TOLD = 20;

const showing = z.object({
  title: displayName.optional(),
  items: z.array(z.unknown()).min(1, 'Give at least one signal.').max(LIMITS.channelsPerPlot),
});

const nameOf = (data: Data): string =>
  (data.kind === 'table' ? 'Table' : (data.kind === 'image' ? data.valueAxis : data.yAxis).name.trim()) || 'Value';

function valuesIn(data: Data): number {
  if (data.kind !== 'table') return data.kind === 'image' ? data.values.length : 2 * data.x.length;
  // A text takes a number's room for every eight characters.
  const roomOf = (values: Float64Array | string[]): number =>
    Array.isArray(values) ? values.reduce((sum, text) => sum + 1 + text.length / 8, 0) : values.length;
  return data.columns.reduce((sum, { values }) => sum + roomOf(values), 0);
}

export const addFromMacro = (context: Context, name: string, data: Data): string =>
  addData(context, name, 'a macro', { outputs: { result: data } });

/** What one run shows becomes transient objects, so that it can be viewed, measured and kept like any other. */
export class Gallery {
  private items = 0;
  private values = 0;

  constructor(private readonly context: Context) {}

  add(request: unknown): MacroResult {
    const { title, items: given } = parseOrExplain(showing, request);
    if ((this.items += given.length) > LIMITS.macroResults)
      throw new Error(`A macro can show at most ${LIMITS.macroResults} signals, tables and images.`);
    const items = given.map(dataFrom);
    const axes = new Set(items.map((item) => item.kind === 'signal' && JSON.stringify(item.xAxis)));
    if (items.length > 1 && (axes.has(false) || axes.size > 1))
      throw new Error('A plot takes signals whose x has the same name and unit. Show the others on their own.');
    for (const item of items) this.values += valuesIn(item);
    if (this.values > LIMITS.macroResultValues)
      throw new Error(`A macro can show at most ${countOf(LIMITS.macroResultValues, 'number')}. Crop or resample.`);
    const ids = items.map((item) => addFromMacro(this.context, (items.length === 1 && title) || nameOf(item), item));
    return { title: title ?? items.map(nameOf).join(', ').slice(0, 80), ids };
  }
}

export interface ToldRun extends Pick<MacroRun, 'name' | 'state' | 'problem' | 'results' | 'printed'> {
  objects: Pick<Told, 'id' | 'link' | 'outputs' | 'table'>[];
}

/** Without the samples. A model gets the end of a long console. */
export async function tellRun(
  context: Context,
  { name, state, problem, printed, results }: MacroRun,
): Promise<ToldRun> {
  const left = results.flatMap(({ ids }) => ids).filter((id) => Object.hasOwn(resultsOf(context), id));
  const told = await Promise.all(left.map((id) => tell(context, id, 0, ROWS_TOLD)));
  const cut = Math.ceil(printed.length - (context.caller?.resultCharacters ?? Infinity) / 2);
  return {
    name,
    state,
    ...(problem && { problem }),
    results,
    printed: cut > 0 ? `[${countOf(cut, 'character')} left out]${printed.slice(cut)}` : printed,
    objects: told.map(({ id, link, outputs, table }) => ({ id, link, outputs, ...(table && { table }) })),
  };
}
