import type { Permissions } from '../commands/policy';
import { fitting } from '../core/attachments/fitting';
import { hasSerialLine } from '../core/lineSpeed';
import type { Snapshot } from '../core/engine/api';
import { widgetsOf } from '../core/project/autoDashboard';
import type { Project } from '../core/project/project';
import { MAIN_WORKSPACE } from '../core/project/project';
import { namesChannels } from '../core/project/references';
import { maskedJson } from '../core/secrets/maskedJson';
import { slugOf } from '../core/text';
import type { Entry } from './transcript';

/** Structure and status only. Values and printed text are device data, which needs consent. */
export interface ProjectSummary {
  sources?: Record<string, object>;
  channels?: Record<string, { name?: string }>;
  widgets?: Record<string, { kind: string; channels?: string[] }>;
}

export interface Situation {
  project: Project;
  snapshot: Snapshot;
  permissions: Permissions;
  folder: string | undefined;
}

/** Each part's share of the summary. What one leaves, the next may use. */
const SHARES = {
  workspaces: 0.02,
  groups: 0.02,
  variables: 0.05,
  alarms: 0.06,
  senders: 0.05,
  sources: 0.15,
  widgets: 0.25,
  channels: 0.4,
};
const DEFINITION_CHARACTERS = 200;

/** A long table or script would push everything after it out of the summary. project.get has all of it. */
const briefly = (definition: object = {}): object =>
  Object.fromEntries(
    Object.entries(definition).filter(
      ([key, value]) => namesChannels(key) || JSON.stringify(value ?? null).length <= DEFINITION_CHARACTERS,
    ),
  );

function partsOf({ project, snapshot }: Situation): Record<keyof typeof SHARES, [string, unknown][]> {
  const brief = (entries: Record<string, object>): [string, object][] =>
    Object.entries(entries).map(([id, entry]) => [id, briefly(entry)]);
  const workspaces = Object.entries(project.workspaces);
  return {
    workspaces: workspaces.length > 1 ? workspaces.map(([id, { name }]) => [id, name]) : [],
    groups: Object.entries(project.groups).map(([id, { name }]) => [id, name]),
    variables: Object.entries(project.variables),
    alarms: brief(project.alarms),
    senders: brief(project.senders),
    sources: snapshot.sources.map(({ id, state, format, notices }) => {
      const { link, decoder, clock } = project.sources[id] ?? {};
      const kind = link && hasSerialLine(link) ? { baudRate: link.baudRate } : { link: link?.kind };
      return [
        id,
        {
          ...kind,
          state,
          format,
          ...(decoder?.kind !== 'auto' && { decoder: decoder?.kind }),
          ...(clock?.kind !== 'auto' && { clock }),
          ...(notices.length > 0 && {
            notices: notices.map(({ code }) => (code === 'garbled' ? 'binary, or a wrong baud rate' : code)),
          }),
        },
      ];
    }),
    widgets: Object.entries(widgetsOf(project, snapshot.channels)).map(([id, { workspace, box, ...options }]) => [
      id,
      { ...briefly(options), ...(workspace !== MAIN_WORKSPACE && { workspace }), box },
    ]),
    channels: snapshot.channels.map(({ id, source, name, unit, isText }) => [
      id,
      {
        ...(id !== `${source}.${slugOf(name)}` && { name }),
        ...(unit && { unit }),
        ...(isText && { isText }),
        ...project.channels[id],
        ...briefly(project.computed[id]),
      },
    ]),
  };
}

export function summaryOf(situation: Situation, characters: number): string {
  const { permissions, folder, project } = situation;
  const summary: Record<string, unknown> = {
    ...(permissions.mode === 'readOnly' && { readOnly: true }),
    ...(Object.keys(project.sources).length > 0 && { deviceControl: permissions.deviceControl }),
    ...(folder !== undefined && { folder: `${folder} is open; see folder.search` }),
  };
  const omitted = [];
  let room = 0;
  for (const [name, entries] of Object.entries(partsOf(situation))) {
    room += SHARES[name as keyof typeof SHARES] * characters;
    if (entries.length === 0) continue;
    const kept = (summary[name] = Object.fromEntries(fitting(entries, room)));
    room -= JSON.stringify(kept).length;
    if (Object.keys(kept).length < entries.length) omitted.push(`${entries.length} ${name}`);
  }
  if (omitted.length > 0)
    summary.cutShort = `There are ${omitted.join(', ')}. See channel.list, widget.list and project.get.`;
  // A name from a device must not be able to close the tag.
  return `<project>${maskedJson(summary).replaceAll('<', '\\u003c')}</project>`;
}

/** Whether the model already has this summary. After a change of its own it knows better, and has to hear of an undo. */
export function isKnown(summary: string, entries: Entry[]): boolean {
  const latest = entries.findLast((entry) =>
    'context' in entry
      ? entry.context.includes('<project>')
      : entry.kind === 'result' && entry.status === 'ok' && entry.diff,
  );
  return latest !== undefined && 'context' in latest && latest.context.endsWith(summary);
}

/** The list of skills that the model was given last. A compaction drops those before it. */
export function listingIn(entries: Entry[]): string | undefined {
  const latest = entries.findLast(
    (entry) => entry.kind === 'compaction' || (entry.kind === 'user' && entry.context.includes('<skills>')),
  );
  return latest && 'context' in latest ? /<skills>[^<]*<\/skills>/.exec(latest.context)?.[0] : undefined;
}

export function summaryIn(entries: Entry[]): ProjectSummary {
  const context = entries
    .filter((entry) => entry.kind === 'user')
    .findLast((entry) => entry.context.includes('<project>'))?.context;
  return JSON.parse(/<project>(.*)<\/project>/.exec(context ?? '')?.[1] ?? '{}') as ProjectSummary;
}
