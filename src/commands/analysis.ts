import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { channelId, displayName, entityId } from '../core/project/ids';
import { idOf, kindOf } from '../core/results/lineage';
import { givenData } from './analysis/given';
import { addData, admit, dataOf, resultsOf, runOperation, taken } from './analysis/objects';
import type { Original } from './analysis/taking';
import { figureFor, findOperations, tell } from './analysis/telling';
import { defineCommand } from './command';
import { entryOf } from './editing';
import { nothing, rangeOrLast } from './inputs';

const reference = z.string().max(200);

/** These add only transient objects, so a question changes nothing in the project. */
export const analysisCommands = [
  defineCommand({
    name: 'analysis.run',
    summary:
      'Measure, process, fit or generate, on exact samples. inputs are channels, or ids of earlier results. Operations include statistics, frequency, samplingQuality, pulses (rise, duty), peaks, stepResponse, setpointResponse (output, setpoint), spectrum and fitExponential; analysis.operations {query} finds all. The user sees its plot.',
    input: z.strictObject({
      operation: z.string().max(64),
      inputs: z.array(reference).max(8).default([]),
      params: z.record(z.string(), z.unknown()).default({}),
      ...rangeOrLast,
    }),
    effects: ['data'],
    run: async (request, context) => tell(context, await runOperation(context, request)),
  }),
  defineCommand({
    name: 'analysis.operations',
    summary:
      'Find operations for analysis.run by name or purpose, with their params. Without a query, all their names.',
    input: z.strictObject({ query: z.string().max(200).default('') }),
    effects: ['read'],
    run: ({ query }) => findOperations(query),
  }),
  defineCommand({
    name: 'analysis.list',
    summary: 'The signals, images and results of the Analysis page, and which are on show.',
    input: nothing,
    effects: ['read'],
    run(_input, context) {
      const results = resultsOf(context);
      return Object.entries(results).map(([id, { name }]) => ({
        id,
        name,
        kind: kindOf(results, id) ?? 'quantities',
        isKept: Object.hasOwn(context.project.history.project.results, id),
        isShown: context.analysis.store.getState().shown.map(idOf).includes(id),
      }));
    },
  }),
  defineCommand({
    name: 'analysis.inspect',
    summary:
      "An object's recipe, quantities and notes, and a table's rows. id:output names another output. With look, see its plot.",
    input: z.strictObject({
      id: reference,
      look: z.boolean().default(false),
      skip: z.int().min(0).default(0),
      rows: z.int().min(0).max(100).default(20),
    }),
    effects: ['data'],
    async run({ id, look, skip, rows }, context) {
      const told = await tell(context, id, skip, rows);
      const figure = look && (await figureFor(context, [id]));
      return { ...told, ...(figure && figure.kind !== 'table' && { picture: await context.analysis.draw(figure) }) };
    },
  }),
  defineCommand({
    name: 'analysis.take',
    summary:
      "Make an object of a channel's range, of channels as an image with so many columns, or of a source's camera frame. at is in seconds.",
    input: z
      .strictObject({
        channel: channelId.optional(),
        ...rangeOrLast,
        channels: z.array(channelId).min(1).max(LIMITS.channelsPerSource).optional(),
        columns: z.int().min(1).max(LIMITS.channelsPerSource).optional(),
        source: entityId.optional(),
        at: z.number().optional(),
      })
      .refine(
        ({ channel, channels, source }) => [channel, channels, source].filter(Boolean).length === 1,
        'Give one of channel, channels and source.',
      ),
    effects: ['data'],
    async run({ channel, from, to, lastS, channels, columns, source, at }, context) {
      let wanted: Original = { kind: 'frame', source: source!, at };
      if (channel) wanted = { kind: 'channel', channel, from, to };
      if (channels) wanted = { kind: 'grid', channels, columns: columns ?? Math.ceil(Math.sqrt(channels.length)), at };
      return tell(context, admit(context, await taken(context, wanted, lastS)));
    },
  }),
  defineCommand({
    name: 'analysis.add',
    summary: 'Make an object of a signal, image or table, or of a JPEG or PNG picture given as a File.',
    input: z
      .strictObject({ name: displayName, data: givenData.optional(), file: z.instanceof(Blob).optional() })
      .refine(({ data, file }) => (data === undefined) !== (file === undefined), 'Give either data or file.'),
    effects: ['private'],
    role: 'user',
    async run({ name, data, file }, context) {
      const outputs = { result: data ?? (await context.analysis.decode(file!)) };
      return tell(context, addData(context, name, file ? 'a picture file' : 'a script', { outputs }));
    },
  }),
  defineCommand({
    name: 'analysis.data',
    summary: 'A channel or an object as typed arrays, with its axes. Do not change them.',
    input: z.strictObject({ id: reference, ...rangeOrLast }),
    effects: ['private', 'read'],
    role: 'operator',
    run: ({ id, ...span }, context) => dataOf(context, id, span),
  }),
  defineCommand({
    name: 'analysis.show',
    summary: 'Turn to the Analysis page and show objects. Several signals are laid over each other.',
    input: z.strictObject({ ids: z.array(reference).max(LIMITS.channelsPerPlot), quantity: reference.optional() }),
    effects: ['view'],
    run({ ids, quantity }, context) {
      for (const id of ids) entryOf(resultsOf(context), 'object', idOf(id));
      context.analysis.store.setState({ shown: [...new Set(ids)], quantity });
      context.view.setState({ page: 'analysis' });
    },
  }),
  defineCommand({
    name: 'file.ask',
    summary: 'Show the user a button for choosing a data file or a picture to analyse. Then end your turn.',
    input: z.strictObject({ text: z.string().max(200).optional().meta({ description: 'Which file you need.' }) }),
    effects: ['view'],
    run: () => 'The user now has a button. End your turn; a message will say what they opened.',
  }),
] as const;
