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
import { collectionsOf, MAIN_WORKSPACE, PROJECT_VERSION } from './project';
import { importReport } from './script';
import { sender } from './sender';
import { sourceConfig } from './source';
import { snippet } from './terminal';
import { widget } from './widget';

const MOST_ENTRIES = {
  sources: LIMITS.sources,
  computed: LIMITS.computedChannels,
  variables: LIMITS.variables,
  groups: LIMITS.groups,
  workspaces: LIMITS.workspaces,
  widgets: LIMITS.widgets,
  alarms: LIMITS.alarms,
  senders: LIMITS.senders,
  macros: LIMITS.macros,
  snippets: LIMITS.snippets,
  results: LIMITS.results,
};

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
  sources: z.record(entityId, sourceConfig),
  channels: z.record(channelId, channelSettings),
  computed: z.record(channelId, computedChannel),
  /** Numbers that expressions use by name. Older documents have none. */
  variables: z.record(variableName, z.number()).default({}),
  groups: z.record(entityId, group).default({}),
  workspaces: z.record(entityId, workspace),
  widgets: z.record(entityId, widget),
  alarms: z.record(entityId, alarm).default({}),
  /** Whatever sends without a click. Whether it is armed is no part of the project. */
  senders: z.record(entityId, sender).default({}),
  macros: z.record(entityId, macro).default({}),
  snippets: z.record(entityId, snippet).default({}),
  images,
  results: z.record(entityId, result).default({}),
  imports: z.record(entityId, importReport).optional(),
});
export type Project = z.infer<typeof projectSchema>;

/** Each version so far only added collections, kinds and settings, all of which have defaults. */
const upgraded = (document: object): object => ({ ...document, version: PROJECT_VERSION });

export function checkProject(document: unknown): Project {
  const version = z.object({ version: z.number() }).safeParse(document).data?.version ?? PROJECT_VERSION;
  if (version > PROJECT_VERSION) throw new Error('It was saved by a newer Sonde. Update Sonde to open it.');
  const project = parseOrExplain(projectSchema, [1, 2, 3].includes(version) ? upgraded(document as object) : document);
  checkWhole(project);
  return project;
}

/** Checks what an edit made of a sound project. The entries that the two share need no second look. */
export function checkEdited(before: Project, after: Project): void {
  const earlier = collectionsOf(before);
  const changed = Object.entries(collectionsOf(after)).map(([name, entries]) => [
    name,
    Object.fromEntries(Object.entries(entries).filter(([id, entry]) => !entry || entry !== earlier[name]?.[id])),
  ]);
  // The pictures have a limit between them.
  parseOrExplain(projectSchema, { ...after, ...Object.fromEntries(changed), images: after.images });
  checkWhole(after);
}

/** What no one entry shows. */
function checkWhole(project: Project): void {
  for (const [name, most] of Object.entries(MOST_ENTRIES))
    if (Object.keys(collectionsOf(project)[name] ?? {}).length > most)
      throw new Error(
        `${name}: A project can have at most ${most} ${name === 'computed' ? 'computed channels' : name}.`,
      );
  if (!project.workspaces[MAIN_WORKSPACE]) throw new Error(`workspaces: "${MAIN_WORKSPACE}" is missing.`);
  for (const [id, { workspace: home }] of Object.entries(project.widgets))
    if (!Object.hasOwn(project.workspaces, home)) throw new Error(`widgets.${id}: there is no workspace "${home}".`);
  refuseCycles(project.computed);
}
