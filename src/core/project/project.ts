import * as z from 'zod';
import { refuseCycles } from '../computed/kinds';
import { LIMITS } from '../limits';
import { parseOrExplain } from '../validation';
import { alarm } from './alarm';
import { channelSettings, computedChannel, variableName } from './channel';
import { channelId, displayName, entityId } from './ids';
import { images } from './image';
import { sender } from './sender';
import { sourceConfig } from './source';
import { widget } from './widget';

export const PROJECT_VERSION = 3;
export const MAIN_WORKSPACE = 'overview';

const atMost = (limit: number, noun: string): z.core.$ZodCheck<object> =>
  z.refine((entries: object) => Object.keys(entries).length <= limit, `A project can have at most ${limit} ${noun}.`);

/** Everything that someone chose. Collections are keyed by id, so that a change's paths stay true as others are made. */
const projectSchema = z.strictObject({
  version: z.literal(PROJECT_VERSION),
  name: displayName,
  sources: z.record(entityId, sourceConfig).check(atMost(LIMITS.sources, 'sources')),
  channels: z.record(channelId, channelSettings),
  computed: z.record(channelId, computedChannel).check(atMost(LIMITS.computedChannels, 'computed channels')),
  /** Numbers that expressions use by name. Older documents have none. */
  variables: z.record(variableName, z.number()).check(atMost(LIMITS.variables, 'variables')).default({}),
  /** An automatic workspace stores no widgets: they follow from the channels found. */
  workspaces: z.record(entityId, z.strictObject({ name: displayName, automatic: z.boolean() })),
  widgets: z.record(entityId, widget).check(atMost(LIMITS.widgets, 'widgets')),
  alarms: z.record(entityId, alarm).check(atMost(LIMITS.alarms, 'alarms')).default({}),
  /** Whatever sends without a click. Whether it is armed is no part of the project. */
  senders: z.record(entityId, sender).check(atMost(LIMITS.senders, 'senders')).default({}),
  images,
});
export type Project = z.infer<typeof projectSchema>;

export const newProject = (name = 'Untitled'): Project => ({
  version: PROJECT_VERSION,
  name,
  sources: {},
  channels: {},
  computed: {},
  variables: {},
  workspaces: { [MAIN_WORKSPACE]: { name: 'Overview', automatic: true } },
  widgets: {},
  alarms: {},
  senders: {},
  images: {},
});

/** A copy whose sources share neither connections nor captures with the original's. */
export const withNewInstances = (project: Project, newId: () => string): Project => ({
  ...project,
  sources: Object.fromEntries(
    Object.entries(project.sources).map(([id, source]) => [id, { ...source, instance: newId() }]),
  ),
});

/** Each version so far only added collections, kinds and settings, all of which have defaults. */
const upgraded = (document: object): object => ({ ...document, version: PROJECT_VERSION });

export function checkProject(document: unknown): Project {
  const version = z.object({ version: z.number() }).safeParse(document).data?.version ?? PROJECT_VERSION;
  if (version > PROJECT_VERSION) throw new Error('It was saved by a newer Sonde. Update Sonde to open it.');
  const project = parseOrExplain(projectSchema, [1, 2].includes(version) ? upgraded(document as object) : document);
  if (!project.workspaces[MAIN_WORKSPACE]) throw new Error(`workspaces: "${MAIN_WORKSPACE}" is missing.`);
  refuseCycles(project.computed);
  return project;
}
