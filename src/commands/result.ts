import * as z from 'zod';
import { Pacer } from '../core/pacer';
import { channelId, displayName, entityId } from '../core/project/ids';
import { MAIN_WORKSPACE } from '../core/project/project';
import { calibratedBy, idOf, kindOf } from '../core/results/lineage';
import { csvOf, gridOf, quantityTable } from '../core/results/tables';
import { bytesOf } from '../core/text';
import { keep, remove, rerun } from './analysis/keeping';
import { dataOf, resultsOf } from './analysis/objects';
import { figureFor, tell } from './analysis/telling';
import type { Context } from './command';
import { defineCommand } from './command';
import { addWidget, entryOf, takeOverDashboard } from './editing';
import { into, saveAs } from './files/saving';
import { byId } from './inputs';

const reference = z.string().max(200);
const end = z.number().nullable().optional();

const nameOf = (context: Context, id: string): string => entryOf(resultsOf(context), 'object', idOf(id)).name;

/** What makes an object of the Analysis page last, or changes one. */
export const resultCommands = [
  defineCommand({
    name: 'analysis.keep',
    summary: 'Save an object with the project, with all that it was made from, or rename one. Others go at a reload.',
    input: z.strictObject({ id: entityId, name: displayName.optional() }),
    effects: ['edit'],
    role: 'user',
    describe: ({ id, name }, context) => ({
      title: `Keep "${nameOf(context, id)}" in the project${name ? `, as "${name}"` : ''}.`,
      isUndoable: true,
    }),
    run: ({ id, name }, context) => keep(context, name ? 'Name result' : 'Keep result', id, name),
  }),
  defineCommand({
    name: 'analysis.pin',
    summary: 'Keep an object, and show it on the dashboard.',
    input: z.strictObject({ id: reference, workspace: entityId.default(MAIN_WORKSPACE) }),
    effects: ['edit'],
    role: 'user',
    describe: ({ id }, context) => ({
      title: `Keep "${nameOf(context, id)}", and pin it to the dashboard.`,
      isUndoable: true,
    }),
    async run({ id, workspace }, context) {
      let widget = '';
      await keep(context, 'Pin result', idOf(id), undefined, (draft, facts) => {
        takeOverDashboard(draft, facts, workspace);
        widget = addWidget(draft, { kind: 'result', result: id, title: nameOf(context, id) }, { workspace });
      });
      return { widget };
    },
  }),
  defineCommand({
    name: 'analysis.rerun',
    summary:
      'Make an object again with other params (all of them) or another range, and then all that was made from it. null opens an end.',
    input: z.strictObject({
      id: entityId,
      params: z.record(z.string(), z.unknown()).optional(),
      from: end,
      to: end,
      at: end,
    }),
    effects: ['data', 'edit'],
    role: 'user',
    describe: ({ id, ...revision }, context) => ({
      title: `Make "${nameOf(context, id)}" and what depends on it again, with ${JSON.stringify(revision)}.`,
    }),
    async run({ id, ...revision }, context) {
      const remade = await rerun(context, id, revision);
      return { ...(await tell(context, id)), remade };
    },
  }),
  defineCommand({
    name: 'analysis.remove',
    summary: 'Remove an object, all that was made from it, and their widgets.',
    input: byId,
    effects: ['edit'],
    role: 'user',
    describe: ({ id }, context) => ({ title: `Remove "${nameOf(context, id)}", and all that was made from it.` }),
    run: async ({ id }, context) => ({ removed: await remove(context, id) }),
  }),
  defineCommand({
    name: 'analysis.calibrate',
    summary:
      "Make a fit a channel's calibration. Run pair on the channel and a reference, then fit that. A line sets scale and offset; a curve adds a computed channel.",
    input: z.strictObject({ id: entityId, channel: channelId.optional() }),
    // The change is an edit, which asks for itself.
    effects: ['data'],
    async run({ id, channel: chosen }, context) {
      const results = resultsOf(context);
      const { calibration, name } = entryOf(results, 'object', id);
      const origin = calibratedBy(results, id);
      const channel = chosen ?? origin?.channel;
      if (!calibration) throw new Error(`"${name}" is not a fit that can be a calibration. Use fitPolynomial.`);
      if (!channel) throw new Error(`The x of "${name}" is not a channel's values. Fit a pair, or name the channel.`);
      const { unit, line, expression } = calibration;
      const now = context.project.history.project.channels[channel] ?? {};
      // The fit's x is what the channel showed then, so doing this twice changes nothing more.
      const { scale = 1, offset = 0 } = channel === origin?.channel ? origin : now;
      if (line) {
        const settings = { scale: line.scale * scale, offset: line.scale * offset + line.offset, unit };
        await context.run('channel.set', { id: channel, ...settings });
        return { channel };
      }
      if (scale !== (now.scale ?? 1) || offset !== (now.offset ?? 0))
        throw new Error(`The scale or offset of ${channel} has changed since the fit. Read the channel again first.`);
      const definition = { kind: 'expression', expression: expression.replaceAll('{x}', channel) };
      const settings = { name: `${channel.slice(channel.indexOf('.') + 1, 60)} calibrated`, unit };
      return { channel: ((await context.run('channel.compute', { ...settings, definition })) as { id: string }).id };
    },
  }),
  defineCommand({
    name: 'export.result',
    summary: "Save an object's data or its quantities as CSV, or its plot as PNG.",
    input: z.strictObject({
      id: reference,
      format: z.enum(['csv', 'quantities', 'png']).default('csv'),
      over: z.array(reference).max(32).default([]).meta({ description: 'Other signals for the plot.' }),
      into,
    }),
    effects: ['data', 'edit'],
    role: 'user',
    describe: ({ id, format }, context) => ({ title: `Save "${nameOf(context, id)}" as a file (${format}).` }),
    async run({ id, format, over, into: destination }, context) {
      const { files, tasks, analysis } = context;
      const results = resultsOf(context);
      const { name, quantities } = entryOf(results, 'object', idOf(id));
      if (format === 'png') {
        const figure = await figureFor(context, [id, ...over]);
        if (figure.kind === 'table') throw new Error('A table has no plot. Save it as CSV.');
        const { base64 } = await analysis.draw(figure);
        return saveAs(files, `${name}.png`, 'png', destination, (write) => write(Uint8Array.fromBase64(base64)));
      }
      const isOfQuantities = format === 'quantities' || (!id.includes(':') && !kindOf(results, id));
      const grid = gridOf(isOfQuantities ? quantityTable(quantities) : await dataOf(context, id));
      return saveAs(files, `${name}.csv`, 'csv', destination, (write) =>
        tasks.run(`Exporting ${name}`, async (report, signal) => {
          const pacer = new Pacer();
          for (const { text, done } of csvOf(grid)) {
            if (pacer.isDue) await pacer.breathe();
            signal.throwIfAborted();
            report(done);
            await write(bytesOf(text));
          }
        }),
      );
    },
  }),
] as const;
