// All that a macro can ask for. Each goes through the registry, with the permissions of whoever ran the macro.
import * as z from 'zod';
import { operationNamed } from '../../core/analysis/catalogue/apply';
import type { Data, Outcome } from '../../core/analysis/data';
import { displayName } from '../../core/project/ids';
import { parseOrExplain } from '../../core/validation';
import { dataOf } from '../analysis/objects';
import type { Context } from '../command';
import { entryOf } from '../editing';
import { dataFrom } from './messages';
import { addFromMacro } from './results';

type Input = Record<string, unknown>;

const REQUESTS: Record<string, (input: Input, context: Context) => Promise<unknown>> = {
  channels: (_input, { run }) => run('channel.list', {}),
  objects: (_input, { run }) => run('analysis.list', {}),
  operations: ({ name }, { run }) => run('analysis.operations', { query: name }),
  read: (input, { run }) => run('macro.read', input),
  apply: (input, { run }) => run('macro.apply', input),
  async keep(input, context) {
    const { name } = parseOrExplain(z.object({ name: displayName }), input);
    const id = addFromMacro(context, name, dataFrom(input.data));
    await context.run('analysis.keep', { id });
    return id;
  },
};

export const answer = async (name: string, input: Input, context: Context): Promise<unknown> =>
  entryOf(REQUESTS, 'request', name)(input, context);

export interface MacroOutcome extends Outcome {
  /** Each quantity's value, by its name. */
  values: Record<string, number | null>;
  output: Data | null;
}

/** It adds no object, so that a loop does not crowd out the user's own. */
export async function applyToData(
  context: Context,
  { operation, inputs: given, params }: { operation: string; inputs: unknown[]; params: Input },
  stopped: AbortSignal,
): Promise<MacroOutcome> {
  operationNamed(operation);
  const inputs = [];
  for (const input of given) inputs.push(typeof input === 'string' ? await dataOf(context, input) : dataFrom(input));
  const outcome = await context.analysis.apply({ operation, inputs, params }, () => undefined, stopped);
  const values = Object.fromEntries(outcome.quantities.map(({ name, value }) => [name, value]));
  return { ...outcome, values, output: Object.values(outcome.outputs)[0] ?? null };
}
