import * as z from 'zod';
import { errorAt, parseExpression } from '../core/computed/expression';
import { COMPUTED_KINDS, inputProblem, inputsOf, plottedWith, variablesOf } from '../core/computed/kinds';
import type { ComputedChannel } from '../core/project/channel';
import { channelSettings, computedChannel, variableName } from '../core/project/channel';
import { channelId } from '../core/project/ids';
import { sourceOf } from '../core/project/keys';
import type { Project } from '../core/project/project';
import { MAIN_WORKSPACE } from '../core/project/project';
import { messageOf, slugOf, uniqueName, unknownName } from '../core/text';
import type { Facts } from './command';
import { defineEdit } from './command';
import { addWidget, applyPatch, channelsIn, checkChannel, entryOf, patchOf, patchSettings } from './editing';

export const computedCommands = [
  defineEdit({
    name: 'channel.compute',
    label: 'Compute channel',
    summary:
      'Add a computed channel and plot it, or change the one with this id, which is source.name. It covers past and live samples. Definitions are like {kind:"lowPass", input, cutoffHz} or {kind:"expression", expression}, which has full channel ids, variables, t, pi, + - * / % ^, comparisons, a ? b : c, and functions such as sqrt, ln, atan2, min and clamp. Table points are [input, output]. A script defines function transform(value, timeS).',
    input: z.strictObject({
      id: channelId.optional(),
      ...patchOf(channelSettings.pick({ name: true, unit: true }).shape),
      definition: computedChannel,
    }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id: wanted, definition, ...settings }, facts) {
      const id = defineChannel(draft, facts, definition, wanted, slugOf(settings.name ?? ''));
      patchSettings(draft, id, settings);
      return { id };
    },
  }),
  defineEdit({
    name: 'variable.set',
    label: 'Set variable',
    summary: 'Set a number that expressions use by name, for past samples too. A value of null removes it.',
    input: z.strictObject({ name: variableName, value: z.number().nullable() }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { name, value }) {
      if (value === null) {
        entryOf(draft.variables, 'variable', name);
        const users = Object.keys(draft.computed).filter((id) => variablesOf(draft.computed[id]!).includes(name));
        if (users.length > 0) throw new Error(`${name} is used by ${users.join(', ')}. Change or remove that first.`);
      }
      applyPatch(draft.variables, { [name]: value });
    },
  }),
] as const;

/** Adds or changes a computed channel, and returns its id. Without one, it is named by `slug` or after its input. */
export function defineChannel(
  draft: Project,
  facts: Pick<Facts, 'channels'>,
  definition: ComputedChannel,
  wantedId: string | undefined,
  slug = '',
): string {
  const known = channelsIn(draft, facts);
  const inputIds = inputsOf(definition);
  const first = inputIds[0]!;
  const isTaken = (id: string): boolean =>
    id in draft.computed || inputIds.includes(id) || known.some((info) => info.id === id);
  const id =
    wantedId ??
    uniqueName(slug ? `${sourceOf(first)}.${slug}` : `${first}_${COMPUTED_KINDS[definition.kind].suffix}`, isTaken);
  const isNew = !(id in draft.computed);
  if (isNew && known.some((info) => info.id === id))
    throw new Error(`${id} comes from its source. Choose another id, or leave it out.`);

  if (definition.kind === 'expression') checkNames(draft, facts, definition.expression);
  else checkChannel(draft, facts, first);
  entryOf(draft.sources, 'source', sourceOf(id));
  const inputs = inputIds.flatMap((input) => known.find((info) => info.id === input) ?? []);
  const home = known.find(({ source }) => source === sourceOf(id)) ?? inputs[0];
  const problem = home && inputProblem(inputs, home.axis);
  if (problem) throw new Error(problem);

  applyPatch(draft.computed, { [id]: definition });
  if (isNew && !draft.workspaces[MAIN_WORKSPACE]!.automatic) plot(draft, id, definition);
  return id;
}

export function checkNames(draft: Project, facts: Pick<Facts, 'channels'>, expression: string): void {
  for (const step of parseExpression(expression)) {
    if (step.kind !== 'channel' && step.kind !== 'variable') continue;
    try {
      if (step.kind === 'channel') checkChannel(draft, facts, step.name);
      else if (!Object.hasOwn(draft.variables, step.name)) {
        const names = [...Object.keys(draft.variables), ...channelsIn(draft, facts).map(({ id }) => id)];
        throw unknownName('variable', step.name, names);
      }
    } catch (error) {
      throw errorAt(step.at, messageOf(error));
    }
  }
}

function plot(draft: Project, id: string, definition: ComputedChannel): void {
  const channels = plottedWith(id, definition);
  const plots = Object.values(draft.widgets)
    .filter((widget) => widget.kind === 'plot')
    .filter((widget) => widget.channels.includes(channels[0]!));
  for (const widget of plots) if (!widget.channels.includes(id)) widget.channels.push(id);
  if (plots.length === 0) addWidget(draft, { kind: 'plot', channels });
}
