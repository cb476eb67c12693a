import * as z from 'zod';
import { refuseCycles } from '../computed/kinds';
import { LIMITS } from '../limits';
import { parseOrExplain } from '../validation';
import { alarm } from './alarm';
import { result } from './analysis';
import { channelSettings, computedChannel, variableName } from './channel';
import { channelId, displayName, entityId } from './ids';
import { images } from './image';
import { macro } from './macro';
import { MAIN_WORKSPACE, PROJECT_VERSION } from './project';
import { importReport } from './script';
import { sender } from './sender';
import { sourceConfig } from './source';
import { snippet } from './terminal';
import { widget } from './widget';

const atMost = (limit: number, noun: string): z.core.$ZodCheck<object> =>
  z.refine((entries: object) => Object.keys(entries).length <= limit, `A project can have at most ${limit} ${noun}.`);

/** Channels that belong together, from any sources. */
export const group = z.strictObject({
  name: displayName.meta({ title: 'Name' }),
  channels: z
    .array(channelId)
    .min(1, 'Choose at least one channel.')
    .max(LIMITS.channelsPerSource)
    .meta({ title: 'Channels' }),
});

const workspace = z.strictObject({
  name: displayName,
  /** Only the main one can be. It then stores no widgets: they follow from the channels found. */
  automatic: z.boolean(),
  /** Orders the tabs. Without one it counts as 0. */
  position: z.int().min(0).optional(),
});

/** Everything that someone chose. Collections are keyed by id, so that a change's paths stay true as others are made. */
const projectSchema = z.strictObject({
  version: z.literal(PROJECT_VERSION),
  name: displayName,
  sources: z.record(entityId, sourceConfig).check(atMost(LIMITS.sources, 'sources')),
  channels: z.record(channelId, channelSettings),
  computed: z.record(channelId, computedChannel).check(atMost(LIMITS.computedChannels, 'computed channels')),
  /** Numbers that expressions use by name. Older documents have none. */
  variables: z.record(variableName, z.number()).check(atMost(LIMITS.variables, 'variables')).default({}),
  groups: z.record(entityId, group).check(atMost(LIMITS.groups, 'groups')).default({}),
  workspaces: z.record(entityId, workspace).check(atMost(LIMITS.workspaces, 'workspaces')),
  widgets: z.record(entityId, widget).check(atMost(LIMITS.widgets, 'widgets')),
  alarms: z.record(entityId, alarm).check(atMost(LIMITS.alarms, 'alarms')).default({}),
  /** Whatever sends without a click. Whether it is armed is no part of the project. */
  senders: z.record(entityId, sender).check(atMost(LIMITS.senders, 'senders')).default({}),
  macros: z.record(entityId, macro).check(atMost(LIMITS.macros, 'macros')).default({}),
  snippets: z.record(entityId, snippet).check(atMost(LIMITS.snippets, 'snippets')).default({}),
  images,
  results: z.record(entityId, result).check(atMost(LIMITS.results, 'results')).default({}),
  imports: z.record(entityId, importReport).optional(),
});
export type Project = z.infer<typeof projectSchema>;

/** Each version so far only added collections, kinds and settings, all of which have defaults. */
const upgraded = (document: object): object => ({ ...document, version: PROJECT_VERSION });

export function checkProject(document: unknown): Project {
  const version = z.object({ version: z.number() }).safeParse(document).data?.version ?? PROJECT_VERSION;
  if (version > PROJECT_VERSION) throw new Error('It was saved by a newer Sonde. Update Sonde to open it.');
  const project = parseOrExplain(projectSchema, [1, 2, 3].includes(version) ? upgraded(document as object) : document);
  if (!project.workspaces[MAIN_WORKSPACE]) throw new Error(`workspaces: "${MAIN_WORKSPACE}" is missing.`);
  for (const [id, { workspace: home }] of Object.entries(project.widgets))
    if (!Object.hasOwn(project.workspaces, home)) throw new Error(`widgets.${id}: there is no workspace "${home}".`);
  refuseCycles(project.computed);
  return project;
}
