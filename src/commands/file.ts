import * as z from 'zod';
import type { Packed } from '../core/bundle/carriedResults';
import { packResults } from '../core/bundle/carriedResults';
import { LIMITS } from '../core/limits';
import { widgetsOf } from '../core/project/autoDashboard';
import { channelId, entityId } from '../core/project/ids';
import { withoutUnusedImages } from '../core/project/image';
import { sourceOf } from '../core/project/keys';
import { bytesOf } from '../core/text';
import { outputsOf } from './analysis/objects';
import type { Context } from './command';
import { defineCommand } from './command';
import { entryOf } from './editing';
import { into, pull, saveAs, saveExport } from './files/saving';
import { keepSecrets, refuseSecretsInProject } from './files/sharing';
import { givenFile, range } from './inputs';

const isInOrder = ({
  from = -Infinity,
  to = Infinity,
}: {
  from?: number | undefined;
  to?: number | undefined;
}): boolean => from <= to;
const IN_ORDER = 'to must not come before from.';

const selection = z
  .strictObject({ source: entityId.optional(), capture: z.string().max(64).optional(), ...range })
  .refine(({ source, capture }) => (source === undefined) !== (capture === undefined), 'Give either source or capture.')
  .refine(isInOrder, IN_ORDER);

const bundle = z.strictObject({
  parts: z
    .array(selection)
    .max(LIMITS.sources)
    .optional()
    .meta({ description: "By default, all of every source's capture." }),
  withProject: z.boolean().default(true),
  withResults: z
    .boolean()
    .optional()
    .meta({ description: "Kept results' data, which no range cuts. By default, unless parts are given." }),
});

async function bundleOf(
  { parts, withProject, withResults = !parts }: z.output<typeof bundle>,
  context: Context,
): Promise<
  {
    parts: z.output<typeof selection>[];
    project: object | undefined;
  } & Partial<Packed>
> {
  const { engine, project } = context;
  await engine.settled();
  const all = (await engine.snapshot()).sources.flatMap(({ id, capture }) => (capture ? { source: id } : []));
  if (!withProject) return { parts: parts ?? all, project: undefined };
  const document = withoutUnusedImages(project.history.project);
  // The head of a bundle may be as large as a project, and has the captures' notes too.
  const room = 0.75 * LIMITS.projectBytes - bytesOf(JSON.stringify(document)).length;
  const packed = withResults && (await packResults(document, (id) => outputsOf(context, id), room));
  return { parts: parts ?? all, project: document, ...packed };
}

async function nameOf(
  { source, capture }: z.output<typeof selection>,
  { project, captures }: Context,
): Promise<string> {
  if (source !== undefined) return entryOf(project.history.project.sources, 'source', source).name;
  return (await captures.list()).find(({ id }) => id === capture)?.name ?? 'capture';
}

export const fileCommands = [
  defineCommand({
    name: 'file.open',
    summary:
      'Open a table, log, WAV file, project (also Serial Studio) or bundle, given as a File or as base64. Resolves when it is decoded.',
    input: givenFile,
    effects: ['private'],
    role: 'user',
    run: async (input, context) => (await import('./files/opening')).openFile(input, context),
  }),
  defineCommand({
    name: 'export.samples',
    summary: 'Save channels as CSV, Parquet or MCAP: by default all that share the axis in use, over all their time.',
    input: z
      .strictObject({
        format: z.enum(['csv', 'parquet', 'mcap']).default('csv'),
        channels: z.array(channelId).min(1).max(LIMITS.channelsPerSource).optional(),
        ...range,
        withDates: z.boolean().default(false).meta({ description: 'Adds a column of dates to a CSV file.' }),
        into,
      })
      .refine(isInOrder, IN_ORDER),
    effects: ['data', 'edit'],
    role: 'user',
    describe: ({ format, channels }) => ({
      title: `Save ${channels?.join(', ') ?? 'all channels'} as a ${format.toUpperCase()} file.`,
    }),
    async run({ into: destination, channels: chosen, ...request }, context) {
      const { engine, view, project } = context;
      const onAxis = async (): Promise<string[]> => {
        await engine.settled();
        return (await engine.snapshot()).channels
          .filter(({ axis }) => axis === view.getState().axis)
          .map(({ id }) => id);
      };
      const channels = [...new Set(chosen ?? (await onAxis()))];
      if (channels.length === 0) throw new Error('There are no channels to export yet.');
      const { name } = entryOf(project.history.project.sources, 'source', sourceOf(channels[0]!));
      // An excerpt should not be offered under the name of the file that it came from.
      const title =
        request.from === undefined && request.to === undefined ? name : `${name.replace(/\.\w+$/, '')} excerpt`;
      return {
        ...(await saveExport({ ...request, channels }, title, request.format, destination, context)),
        channels,
      };
    },
  }),
  defineCommand({
    name: 'export.bytes',
    summary:
      'Save what a source or capture received: raw, byte for byte, or as a timestamped log that also has sends and events.',
    input: selection.safeExtend({ format: z.enum(['raw', 'log']).default('raw'), into }),
    effects: ['data', 'edit'],
    role: 'user',
    describe: ({ format, source, capture }) => ({
      title: `Save the ${format === 'raw' ? 'raw bytes' : 'log'} of ${source ?? capture}.`,
    }),
    run: async ({ into: destination, ...request }, context) =>
      saveExport(
        request,
        await nameOf(request, context),
        request.format === 'raw' ? 'bin' : 'log',
        destination,
        context,
      ),
  }),
  defineCommand({
    name: 'export.plot',
    summary: 'Save a plot, as it is on screen, as a PNG picture.',
    input: z.strictObject({ widget: entityId, into }),
    effects: ['data', 'edit'],
    role: 'user',
    describe: ({ widget }) => ({ title: `Save a picture of ${widget}.` }),
    async run({ widget, into: destination }, { files, project, engine }) {
      const { title = widget } = entryOf(
        widgetsOf(project.history.project, (await engine.snapshot()).channels),
        'widget',
        widget,
      );
      const picture = await files.picture(widget);
      return saveAs(files, title, 'png', destination, async (write) => write(await picture.bytes()));
    },
  }),
  defineCommand({
    name: 'project.export',
    summary: 'Save a project, by default the open one, as a file with no data in it.',
    input: z.strictObject({ id: z.string().optional(), secrets: keepSecrets, into }),
    effects: ['private'],
    role: 'user',
    async run({ id, secrets, into: destination }, { project, files }) {
      const document = await project.read(id);
      if (!secrets) refuseSecretsInProject(document);
      return saveAs(files, document.name, 'sonde.json', destination, (write) =>
        write(bytesOf(JSON.stringify(document, undefined, 2))),
      );
    },
  }),
  defineCommand({
    name: 'bundle.review',
    summary: 'List what looks like a secret in the bundle that bundle.export would write.',
    input: bundle,
    effects: ['private', 'read'],
    role: 'user',
    async run(input, context) {
      const { leftOut = [], ...request } = await bundleOf(input, context);
      return { ...(await pull({ format: 'review', ...request }, 'Looking for secrets', context))!, leftOut };
    },
  }),
  defineCommand({
    name: 'bundle.export',
    summary:
      'Save captures, with or without the project, as one file that opens anywhere. If it seems to hold secrets, say what to do with them.',
    input: bundle.extend({ secrets: z.enum(['blank', 'keep']).optional(), into }),
    effects: ['private'],
    role: 'user',
    async run({ secrets, into: destination, ...input }, context) {
      const { parts, project, results } = await bundleOf(input, context);
      if (!project && parts.length === 0) throw new Error('There is nothing to put in the bundle.');
      const name = project ? context.project.history.project.name : await nameOf(parts[0]!, context);
      return saveExport({ format: 'bundle', parts, project, results, secrets }, name, 'sonde', destination, context);
    },
  }),
] as const;
