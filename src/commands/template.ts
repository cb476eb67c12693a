import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { widgetsOf } from '../core/project/autoDashboard';
import { displayName, entityId } from '../core/project/ids';
import type { DeviceTemplate } from '../core/templates/template';
import { checkTemplate, TEMPLATE_VERSION, templateDescription } from '../core/templates/template';
import { bytesOf, messageOf } from '../core/text';
import type { Context } from './command';
import { defineCommand, defineEdit } from './command';
import { into, saveAs } from './files/saving';
import { keepSecrets, refuseSecretsInProject } from './files/sharing';
import { blobOf, givenFile, nothing } from './inputs';
import { cutOut } from './templates/cutting';
import { addTemplate, contentsOf, importTemplate, readTemplate, storedName } from './templates/shelf';
import type { Stamped } from './templates/stamping';
import { copy, namesFor, stamp } from './templates/stamping';
import type { Marks } from './templates/varying';
import { marksOf } from './templates/varying';

const byName = z.strictObject({ name: displayName });
const copies = z.array(copy).min(1).max(LIMITS.sources);
const saving = byName.extend({ source: entityId, description: templateDescription.optional() });

const NEXT_STEPS =
  'Nothing is connected or armed. The user connects each, after Choose port… in its menu if it is serial.';

async function templateOf(
  { source, name, description }: z.output<typeof saving>,
  { project: { history }, engine }: Context,
): Promise<{ template: DeviceTemplate; leftOut: string[] }> {
  const shown = widgetsOf(history.project, (await engine.snapshot()).channels);
  const { project, leftOut } = cutOut(history.project, shown, source);
  const document = { sondeTemplate: TEMPLATE_VERSION, name, ...(description && { description }), project };
  return { template: checkTemplate(document), leftOut };
}

export const templateCommands = [
  defineCommand({
    name: 'template.list',
    summary: 'The saved device templates, and what each holds.',
    input: nothing,
    effects: ['read'],
    run: async (_input, { templates }) =>
      Promise.all(
        (await templates.names()).map((name) =>
          readTemplate(templates, name).then(
            (template) => ({
              name,
              description: template.description,
              holds: contentsOf(template),
              ...marksOf(Object.values(template.project.sources)[0]!),
              isUsable: true,
            }),
            (error: unknown) => ({
              name,
              description: undefined,
              holds: messageOf(error),
              ...({} as Marks),
              isUsable: false,
            }),
          ),
        ),
      ),
  }),
  defineCommand({
    name: 'template.preview',
    summary: 'What a template of a source would hold, and what is left out because it needs another source.',
    input: saving.pick({ source: true }),
    effects: ['read'],
    async run({ source }, context) {
      const { template, leftOut } = await templateOf({ source, name: source }, context);
      return { holds: contentsOf(template), leftOut };
    },
  }),
  defineCommand({
    name: 'template.save',
    summary: 'Save a source as a device template to reuse: its link, decoder, channels, alarms, senders and widgets.',
    input: saving,
    effects: ['edit'],
    describe: async (input, context) => ({
      title: `Save ${input.source} as the template "${input.name}", for every project: ${contentsOf((await templateOf(input, context)).template)}.`,
    }),
    async run(input, context) {
      const { template, leftOut } = await templateOf(input, context);
      await addTemplate(context.templates, template);
      return { name: template.name, holds: contentsOf(template), leftOut };
    },
  }),
  defineCommand({
    name: 'template.use',
    summary:
      'Add one or more devices from a saved template, as one change: more copies of the same source, each with its own workspace and alarms. Give count, or copies, each with its name and its own address, MQTT topic or Modbus unit.',
    input: byName
      .extend({ count: z.int().min(1).max(LIMITS.sources).optional(), copies: copies.optional() })
      .refine(
        (input) => !input.copies || (input.count ?? input.copies.length) === input.copies.length,
        'Give count or copies.',
      ),
    // The change that it makes asks for itself, with its diff.
    effects: ['read'],
    async run({ name, count = 1, copies: given }, { templates, project, change }) {
      const template = await readTemplate(templates, name);
      const named = given ?? namesFor(template.name, count, project.history.project).map((each) => ({ name: each }));
      const [result] = await change({ steps: [{ command: 'template.stamp', args: { template, copies: named } }] });
      return result as { added: Stamped[]; note: string };
    },
  }),
  defineEdit({
    name: 'template.stamp',
    label: 'Add from template',
    summary:
      'Add devices from the contents of a template file. For a saved template, run template.use with its name and a count.',
    input: z.strictObject({ template: z.looseObject({}), copies }),
    effects: ['edit'],
    role: 'user',
    apply(draft, input, facts) {
      const template = checkTemplate(input.template);
      return {
        added: input.copies.map((each) => stamp(draft, structuredClone(template), each, facts)),
        note: NEXT_STEPS,
      };
    },
  }),
  defineCommand({
    name: 'template.rename',
    summary: 'Rename a device template.',
    input: byName.extend({ to: displayName }),
    effects: ['private'],
    async run({ name, to }, { templates }) {
      const template = await readTemplate(templates, name);
      await addTemplate(templates, { ...template, name: to }, await storedName(templates, name));
    },
  }),
  defineCommand({
    name: 'template.delete',
    summary: 'Delete a device template. Devices that were made from it stay.',
    input: byName,
    effects: ['delete'],
    describe: ({ name }) => ({ title: `Delete the template "${name}". That cannot be undone.` }),
    run: async ({ name }, { templates }) => templates.remove(await storedName(templates, name)),
  }),
  defineCommand({
    name: 'template.export',
    summary: 'Save a device template as a file.',
    input: byName.extend({ secrets: keepSecrets, into }),
    effects: ['private'],
    role: 'user',
    async run({ name, secrets, into: destination }, { templates, files }) {
      const template = await readTemplate(templates, name);
      if (!secrets) refuseSecretsInProject(template.project);
      return saveAs(files, template.name, 'sonde-template.json', destination, (write) =>
        write(bytesOf(JSON.stringify(template, undefined, 2))),
      );
    },
  }),
  defineCommand({
    name: 'template.import',
    summary: 'Add a template file, given as a File or as base64, to the saved templates.',
    input: givenFile,
    effects: ['private'],
    run: (given, { templates }) => importTemplate(templates, blobOf(given)),
  }),
] as const;
