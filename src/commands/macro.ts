import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { entityId } from '../core/project/ids';
import { LANGUAGES, macro } from '../core/project/macro';
import { parseOrExplain } from '../core/validation';
import { dataOf } from './analysis/objects';
import type { Context } from './command';
import { nothing, rangeOrLast, switched } from './inputs';
import { usageOf } from './signature';
import { defineCommand, defineEdit } from './command';
import { applyPatch, entryOf, newIdIn } from './editing';
import { tellRun } from './macros/results';
import type { SavedMacro } from './macros/saved';
import { savedMacros } from './macros/saved';

const savedId = z.string().min(1).max(200);
const byId = z.strictObject({ id: savedId });

const runInput = macro
  .partial()
  .extend({
    id: savedId.optional(),
    limitS: z.number().positive().max(LIMITS.macroMostSeconds).default(LIMITS.macroSeconds),
  })
  .refine(
    ({ id, language, code }) => (id ? !language && code === undefined : language && code !== undefined),
    'Give either id, or language and code.',
  );

const savedMacro = async (context: Context, id: string): Promise<SavedMacro> =>
  entryOf(await savedMacros(context), 'macro', id);

const macroOf = async (
  { id, name = 'Macro', language, code }: z.output<typeof runInput>,
  context: Context,
): Promise<SavedMacro> => (id ? savedMacro(context, id) : { name, language: language!, code: code! });

async function refuseIfLocked({ macros }: Context): Promise<void> {
  if (await macros.isLocked())
    throw new Error(
      'Macros are locked since an emergency stop. Only the user can unlock them, under Analysis, Macros.',
    );
}

/** Exact samples are for a macro to work on, and far too many for a model to read. */
function ownRun({ macros: { current }, caller }: Context): AbortSignal {
  if (!current || current.caller !== caller) throw new Error('Only a running macro can ask this. Use analysis.run.');
  return current.signal;
}

export const macroCommands = [
  defineCommand({
    name: 'macro.run',
    summary:
      'Run JavaScript or Python (no numpy) on exact samples, for what analysis.run cannot do. Read macro.help first. Give language and code, which are not saved, or the id of a saved macro.',
    input: runInput,
    effects: ['macro', 'data'],
    async describe(input, context) {
      await refuseIfLocked(context);
      const { name, pack, language, code } = await macroOf(input, context);
      const from = pack ? ` of the pack "${pack}"` : '';
      const title = `Run "${name}"${from}, in ${LANGUAGES[language]}, for up to ${input.limitS} s.`;
      return { title, macro: { language, code } };
    },
    async run(input, context) {
      const { macros, caller } = context;
      const chosen = await macroOf(input, context);
      if (input.id && !caller && !(await macros.isTrusted(chosen)))
        throw new Error(`"${chosen.name}" has not been read in this browser. Choose it in the command palette.`);
      const { Running } = await import('./macros/running');
      await refuseIfLocked(context);
      if (macros.current) throw new Error('Another macro is running. Stop it, or wait for its end.');
      const told = await tellRun(context, await new Running(context, chosen, input.limitS).toEnd());
      if (!told.problem) return told;
      const { line, message } = told.problem;
      const printed = told.printed && `\nIt had printed:\n${told.printed}`;
      throw new Error(`${line ? `Line ${line}: ` : ''}${message}${printed}`);
    },
  }),
  defineCommand({
    name: 'macro.help',
    summary: 'The API of macros, with examples.',
    input: nothing,
    effects: ['read'],
    async run(_input, { help, commands }) {
      const { markdown } = (await help.pages()).find(({ name }) => name === 'macros')!;
      const api = /^## The API\n[^]*?(?=^## )/m.exec(markdown)![0].replace(/ {2,}(?=\|)|-{4,}/g, (run) => run[0]!);
      return `${usageOf(commands.find(({ name }) => name === 'macro.run')!)}\n\n${api}`;
    },
  }),
  defineCommand({
    name: 'macro.console',
    summary: 'The latest run of a macro: its code, what it printed and showed, and its error.',
    input: nothing,
    effects: ['data'],
    async run(_input, context) {
      const { run } = context.macros.store.getState();
      if (!run) throw new Error('No macro has run since the page was opened.');
      return { ...(await tellRun(context, run)), language: run.language, code: run.code };
    },
  }),
  defineCommand({
    name: 'macro.list',
    summary: 'The saved macros of the project, the named actions of packs, and whether macros are locked.',
    input: nothing,
    effects: ['read'],
    async run(_input, context) {
      const { macros } = context;
      const saved = Object.entries(await savedMacros(context)).map(async ([id, each]) => ({
        id,
        name: each.name,
        ...(each.pack && { pack: each.pack, description: each.description }),
        language: each.language,
        isTrusted: await macros.isTrusted(each),
      }));
      return { isLocked: await macros.isLocked(), macros: await Promise.all(saved) };
    },
  }),
  defineCommand({
    name: 'macro.get',
    summary: "A saved macro's code.",
    input: byId,
    effects: ['read'],
    run: ({ id }, context) => savedMacro(context, id),
  }),
  defineEdit({
    name: 'macro.save',
    label: 'Save macro',
    summary: 'Save a new macro with the project, or change the one with this id. It never runs by itself.',
    input: macro.partial().extend({ id: entityId.optional() }),
    effects: ['edit'],
    apply(draft, { id: wanted, ...patch }) {
      const fields = { ...(wanted && draft.macros[wanted]) };
      applyPatch(fields, patch);
      const whole = parseOrExplain(macro, fields);
      const id = wanted ?? newIdIn(draft.macros, 'macro', whole.name);
      applyPatch(draft.macros, { [id]: whole });
      return { id };
    },
  }),
  defineEdit({
    name: 'macro.remove',
    label: 'Remove macro',
    summary: 'Remove a saved macro.',
    input: byId,
    effects: ['delete'],
    apply(draft, { id }) {
      entryOf(draft.macros, 'macro', id);
      delete draft.macros[id];
    },
  }),
  defineCommand({
    name: 'macro.trust',
    summary: 'Say that you wrote or have read a saved macro as it is now, so that it can be run by its id.',
    input: byId,
    effects: ['private'],
    run: async ({ id }, context) => context.macros.trust(await savedMacro(context, id)),
  }),
  defineCommand({
    name: 'macro.stop',
    summary: 'End the running macro.',
    input: nothing,
    effects: ['private'],
    role: 'operator',
    run: (_input, { macros }) => macros.current?.stop('The user stopped it.'),
  }),
  defineCommand({
    name: 'macro.emergencyStop',
    summary: "End the running macro, and the assistant's turn if it ran it. No macro runs until macro.unlock.",
    input: nothing,
    effects: ['private'],
    role: 'operator',
    async run(_input, { macros, assistant }) {
      const { current } = macros;
      current?.stop('Emergency stop.');
      await Promise.all([macros.setLocked(true), current?.caller && assistant.stopAll()]);
    },
  }),
  defineCommand({
    name: 'macro.unlock',
    summary: 'Let macros run again after an emergency stop.',
    input: nothing,
    effects: ['private'],
    run: (_input, { macros }) => macros.setLocked(false),
  }),
  defineCommand({
    name: 'assistant.macros',
    summary: 'Let the assistant ask to run macros. Each run is still shown and confirmed.',
    input: switched,
    effects: ['private'],
    grants: ({ on }) => ({ macros: on }),
    async run({ on }, { assistant, macros }) {
      if (!on && macros.current?.caller) macros.current.stop("The user turned off the assistant's macros.");
      await assistant.configure((settings) => (settings.runsMacros = on));
    },
  }),
  defineCommand({
    name: 'macro.read',
    summary: 'Only inside a macro, as sonde.read.',
    input: z.strictObject({ id: z.string().max(200), ...rangeOrLast }),
    effects: ['data'],
    run({ id, ...span }, context) {
      ownRun(context);
      return dataOf(context, id, span);
    },
  }),
  defineCommand({
    name: 'macro.apply',
    summary: 'Only inside a macro, as sonde.apply.',
    input: z.strictObject({
      operation: z.string().max(64),
      inputs: z.array(z.unknown()).max(8),
      params: z.record(z.string(), z.unknown()),
    }),
    effects: ['data'],
    run: async (request, context) => (await import('./macros/requests')).applyToData(context, request, ownRun(context)),
  }),
] as const;
