// Apart from its schema, so that the first screen loads no zod.
import type { Project } from './projectSchema';

export type { Project };

export const PROJECT_VERSION = 4;
export const MAIN_WORKSPACE = 'overview';

export const newProject = (name = 'Untitled'): Project => ({
  version: PROJECT_VERSION,
  name,
  sources: {},
  channels: {},
  computed: {},
  variables: {},
  groups: {},
  workspaces: { [MAIN_WORKSPACE]: { name: 'Overview', automatic: true } },
  widgets: {},
  alarms: {},
  senders: {},
  macros: {},
  snippets: {},
  images: {},
  results: {},
});

/** Every part of a project that is keyed by id. */
export const collectionsOf = ({
  version: _version,
  name: _name,
  imports: _imports,
  ...collections
}: Project): Record<string, Record<string, unknown>> => collections;

/** The workspaces' ids, in the order of their tabs. */
export const workspaceOrder = (workspaces: Project['workspaces']): string[] =>
  Object.keys(workspaces).toSorted((a, b) => (workspaces[a]!.position ?? 0) - (workspaces[b]!.position ?? 0));

/** A copy whose sources share neither connections nor captures with the original's. */
export const withNewInstances = (project: Project, newId: () => string): Project => ({
  ...project,
  sources: Object.fromEntries(
    Object.entries(project.sources).map(([id, source]) => [id, { ...source, instance: newId() }]),
  ),
});
