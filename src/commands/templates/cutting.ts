// Cuts one source, and all that was set up for it, out of a project.
import { withoutUnusedImages } from '../../core/project/image';
import { sourceOf } from '../../core/project/keys';
import type { Project } from '../../core/project/project';
import { MAIN_WORKSPACE, newProject } from '../../core/project/project';
import { namedBy } from '../../core/project/renaming';
import { DEFAULT_SERIAL_SETTINGS } from '../../core/project/serialSettings';
import type { LinkConfig } from '../../core/project/source';
import type { Widget } from '../../core/project/widget';
import { WIDGET_KINDS } from '../../core/project/widget';
import { entryOf, forgetChannels } from '../editing';

const only = <Entry>(entries: Record<string, Entry>, keeps: (entry: Entry, id: string) => boolean): typeof entries =>
  Object.fromEntries(Object.entries(entries).filter(([id, entry]) => keeps(entry, id)));

const sourcesNamedBy = (settings: object): string[] => [
  ...namedBy(settings, 'source'),
  ...namedBy(settings, 'channel').map(sourceOf),
];

/** A script is given the variables whose names are words of its code, so those cannot be renamed. */
export function variablesInScripts({ variables, widgets, senders, computed }: Project): string[] {
  const words = new Set<string>();
  JSON.stringify([widgets, senders, computed], (key, value: unknown) => {
    if (key === 'code' && typeof value === 'string') for (const word of value.match(/\w+/g) ?? []) words.add(word);
    return value;
  });
  return Object.keys(variables).filter((name) => words.has(name));
}

/** Two clients with one id would throw each other off their broker, and two sources with one serial number share a device. */
const IDENTITIES = ['clientId', 'serialNumber', 'deviceId'];

/** A recording stands for a port. */
function reusable(link: LinkConfig): LinkConfig {
  if (link.kind === 'capture') return { kind: 'serial', ...DEFAULT_SERIAL_SETTINGS };
  return Object.fromEntries(Object.entries(link).filter(([key]) => !IDENTITIES.includes(key))) as LinkConfig;
}

/** Rows that only other devices' widgets filled are closed up. */
function closeUp(widgets: Widget[]): void {
  let [bottom, lift] = [0, 0];
  for (const { box } of widgets.toSorted((a, b) => a.box.y - b.box.y)) {
    lift += Math.max(0, box.y - bottom);
    bottom = Math.max(bottom, box.y + box.h);
    box.y -= lift;
  }
}

/** `shown` has the automatic dashboard's widgets too. `leftOut` names what is about this source but needs another. */
export function cutOut(whole: Project, shown: Project['widgets'], id: string): { project: Project; leftOut: string[] } {
  const source = entryOf(whole.sources, 'source', id);
  const isAbout = (settings: object): boolean => sourcesNamedBy(settings).includes(id);
  const first = Object.keys(whole.sources)[0];
  const widgets = Object.fromEntries(
    Object.entries(shown).map(([key, widget]) => [
      key,
      // Without a source, these show the first.
      (widget.kind === 'log' || widget.kind === 'image') && !widget.source && !('image' in widget)
        ? { ...widget, source: first }
        : widget,
    ]),
  );
  const usersIn = (workspace: string): Widget[] =>
    Object.values(widgets).filter((widget) => widget.workspace === workspace && sourcesNamedBy(widget).length > 0);
  const isOwn = (workspace: string): boolean => usersIn(workspace).length > 0 && usersIn(workspace).every(isAbout);
  const related: Project = {
    ...newProject(source.name),
    sources: {
      [id]: {
        name: source.name,
        instance: '',
        link: reusable(source.link),
        decoder: source.decoder,
        clock: source.clock,
      },
    },
    channels: only(whole.channels, (_, channel) => sourceOf(channel) === id),
    computed: only(whole.computed, (_, channel) => sourceOf(channel) === id),
    groups: only(whole.groups, isAbout),
    alarms: only(whole.alarms, isAbout),
    senders: only(whole.senders, (sender) => sourcesNamedBy(sender).includes(id)),
    widgets: only(widgets, (widget) => widget.kind !== 'result' && (isAbout(widget) || isOwn(widget.workspace))),
    images: whole.images,
  };
  const project = structuredClone(related);
  forgetChannels(project, (channel) => sourceOf(channel) !== id);

  for (const [key, workspace] of Object.entries(whole.workspaces)) {
    const inside = Object.values(project.widgets).filter((widget) => widget.workspace === key);
    if (inside.length > 0 || key === MAIN_WORKSPACE) project.workspaces[key] = { ...workspace, automatic: false };
    if (!isOwn(key)) closeUp(inside);
  }
  const users = [project.computed, project.alarms, project.senders, project.widgets].flatMap(Object.values<object>);
  const used = new Set([
    ...users.flatMap((user) => namedBy(user, 'variable')),
    ...variablesInScripts({ ...project, variables: whole.variables }),
  ]);
  project.variables = only(whole.variables, (_, name) => used.has(name));

  const lost = <Entry>(before: Record<string, Entry>, after: object): [string, Entry][] =>
    Object.entries(before).filter(([key]) => !(key in after));
  const leftOut = [
    ...lost(related.computed, project.computed).map(([key]) => `Channel ${key}`),
    ...lost(related.alarms, project.alarms).map(([, { name }]) => `Alarm ${name}`),
    ...lost(related.senders, project.senders).map(([, { name }]) => `Sender ${name}`),
    ...lost(related.widgets, project.widgets).map(
      ([key, { kind, title }]) => `${WIDGET_KINDS[kind].label} ${title ?? key}`,
    ),
  ];
  return { project: withoutUnusedImages(project), leftOut };
}
