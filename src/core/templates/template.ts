import * as z from 'zod';
import { displayName } from '../project/ids';
import type { Project } from '../project/project';
import { checkProject } from '../project/projectSchema';
import { parseOrExplain } from '../validation';

export const TEMPLATE_VERSION = 1;

export const templateDescription = z.string().trim().max(500);

const envelope = z.strictObject({
  /** The format's version. It comes first, so that a file is known by its beginning. */
  sondeTemplate: z.literal(TEMPLATE_VERSION),
  name: displayName,
  description: templateDescription.optional(),
  project: z.looseObject({}),
});

/** A device and all that was set up for it. That is a project with one source, so it is checked and upgraded as one. */
export type DeviceTemplate = Omit<z.infer<typeof envelope>, 'project'> & { project: Project };

export function checkTemplate(document: unknown): DeviceTemplate {
  const version = z.object({ sondeTemplate: z.number() }).safeParse(document).data?.sondeTemplate;
  if (version === undefined) throw new Error('It is not a device template. Export one from Settings.');
  if (version > TEMPLATE_VERSION) throw new Error('It was saved by a newer Sonde. Update Sonde to open it.');
  const template = parseOrExplain(envelope, document);
  const project = checkProject(template.project);
  const sources = Object.values(project.sources);
  if (sources.length !== 1) throw new Error(`A template has one source, and this has ${sources.length}.`);
  if (sources[0]!.link.kind === 'capture') throw new Error('A template is of a device, and this is of a recording.');
  return { ...template, project };
}
