import { current, isDraft } from 'immer';
import * as z from 'zod';
import { COMPUTED_KINDS, inputsOf } from '../core/computed/kinds';
import type { ChannelInfo } from '../core/engine/api';
import { isSame } from '../core/isSame';
import { memoized } from '../core/memoized';
import { alarm } from '../core/project/alarm';
import { widgetIdFor, widgetsIn, widgetsOf } from '../core/project/autoDashboard';
import { entityIdFrom, sourceOf } from '../core/project/keys';
import type { Size } from '../core/project/placement';
import { makeWayFor, placeInView } from '../core/project/placement';
import type { Project } from '../core/project/project';
import { MAIN_WORKSPACE } from '../core/project/project';
import { group } from '../core/project/projectSchema';
import { withoutReferences } from '../core/project/references';
import { namedBy } from '../core/project/renaming';
import { sender } from '../core/project/sender';
import type { Box, Widget, WidgetSpec } from '../core/project/widget';
import { widget as widgetSchema, WIDGET_KINDS } from '../core/project/widget';
import { uniqueName, unknownName } from '../core/text';
import type { Facts } from './command';

type PatchShape<Shape extends z.ZodRawShape> = { [Key in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Key]>> };

/** Every field becomes optional, and null puts it back to its default. */
export const patchOf = <Shape extends z.ZodRawShape>(shape: Shape): PatchShape<Shape> =>
  Object.fromEntries(
    Object.entries(shape).map(([key, schema]) => [key, z.nullable(schema).optional()]),
  ) as PatchShape<Shape>;

export function applyPatch(target: object, patch: object): void {
  const fields = target as Record<string, unknown>;
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete fields[key];
    else if (value !== undefined && !isSame(value, fields[key])) fields[key] = value;
  }
}

export function patchSettings(draft: Project, channel: string, patch: object): void {
  const settings = { ...draft.channels[channel] };
  applyPatch(settings, patch);
  applyPatch(draft.channels, { [channel]: Object.keys(settings).length > 0 ? settings : null });
}

export function entryOf<Entry>(entries: Record<string, Entry>, noun: string, id: string): Entry {
  if (!Object.hasOwn(entries, id)) throw unknownName(noun, id, Object.keys(entries));
  return entries[id]!;
}

/** The id for a new entry: the one asked for, or one made from its name. */
export function newIdIn(entries: object, noun: string, name: string, wanted?: string): string {
  if (wanted && wanted in entries)
    throw new Error(
      `id: there is already ${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun} "${wanted}". Choose another id.`,
    );
  return wanted ?? uniqueName(entityIdFrom(name, noun), (id) => id in entries);
}

/** Each step of a change asks several times, and few steps alter the answer. */
const channelsWith = memoized((channels: ChannelInfo[], sources: string[], computed: Project['computed']) => {
  const infos = channels.filter(({ input, source }) => !input && sources.includes(source));
  const tried = new Set<string>();
  // An edit can give a channel an input that was defined after it.
  const add = (id: string): void => {
    const definition = computed[id];
    if (!definition || tried.has(id)) return;
    tried.add(id);
    const input = inputsOf(definition)[0]!;
    add(input);
    const like = infos.find((info) => info.id === input) ?? channels.find((info) => info.id === id);
    const { isApart } = COMPUTED_KINDS[definition.kind];
    if (like) infos.push({ ...like, id, source: sourceOf(id), input, isApart, over: undefined });
  };
  for (const id of Object.keys(computed)) add(id);
  return { infos, ids: new Set(infos.map(({ id }) => id)) };
});

/** Reading through a draft is slow, so the computed channels are taken out of it. */
const drafted = ({ sources, computed }: Project, channels: ChannelInfo[]): ReturnType<typeof channelsWith> =>
  channelsWith(channels, Object.keys(sources), isDraft(computed) ? current(computed) : computed);

/** The channels as they would be with the draft applied. Do not change the list. */
export const channelsIn = (draft: Project, { channels }: Pick<Facts, 'channels'>): ChannelInfo[] =>
  drafted(draft, channels).infos;

/** A source that has sent nothing yet, or has just got another decoder, may have any channel, so that a dashboard can be made in advance. */
export function checkChannel(draft: Project, facts: Pick<Facts, 'channels' | 'redecoded'>, id: string): void {
  const { infos: known, ids } = drafted(draft, facts.channels);
  const source = sourceOf(id);
  if (
    ids.has(id) ||
    facts.redecoded?.includes(source) ||
    (Object.hasOwn(draft.sources, source) && !known.some((info) => info.source === source))
  )
    return;
  throw unknownName('channel', id, [...ids]);
}

/** The widgets of every workspace, automatic ones included. Those are not part of the draft. */
export function shownIn(draft: Project, facts: Facts): Project['widgets'] {
  const { replaced = [] } = facts;
  const channels = channelsIn(draft, facts);
  return widgetsOf(draft, replaced.length > 0 ? channels.filter(({ source }) => !replaced.includes(source)) : channels);
}

/** Call it before editing a workspace's widgets: the first edit turns an automatic one into the user's own. */
export function takeOverDashboard(draft: Project, facts: Facts, id = MAIN_WORKSPACE): void {
  const workspace = entryOf(draft.workspaces, 'workspace', id);
  if (!workspace.automatic) return;
  Object.assign(draft.widgets, widgetsIn(shownIn(draft, facts), id));
  workspace.automatic = false;
}

export function widgetToEdit(draft: Project, facts: Facts, id: string): Widget {
  takeOverDashboard(draft, facts, (draft.widgets[id] ?? entryOf(shownIn(draft, facts), 'widget', id)).workspace);
  return draft.widgets[id]!;
}

/** Makes room for a widget in a workspace: at a box, or wherever a size fits best. */
export function place(draft: Project, id: string, workspace: string, at: Box | Size): Box {
  const others = Object.entries(widgetsIn(draft.widgets, workspace)).flatMap(([other, widget]) =>
    other === id ? [] : widget,
  );
  // Copies, because the search reads each box very often, which is slow through a draft.
  const tiles = others.map(({ kind, box }) => ({ box: { ...box }, size: WIDGET_KINDS[kind].size }));
  const box = 'x' in at ? at : placeInView(tiles, at);
  makeWayFor(
    box,
    tiles.map((tile) => tile.box),
  );
  for (const [i, other] of others.entries()) Object.assign(other.box, tiles[i]!.box);
  return box;
}

interface Placing {
  id?: string | undefined;
  workspace?: string | undefined;
  box?: Box | undefined;
}

export function addWidget(draft: Project, spec: WidgetSpec, placing: Placing = {}): string {
  const { id = widgetIdFor(spec, draft.widgets), workspace = MAIN_WORKSPACE } = placing;
  const box = place(draft, id, workspace, placing.box ?? WIDGET_KINDS[spec.kind].size);
  const { kind, ...options } = spec;
  draft.widgets[id] = { kind, ...WIDGET_KINDS[kind].options.parse(options), workspace, box } as Widget;
  return id;
}

/**
 * Removes channels' settings and whatever is computed from them, and takes them out of widgets, groups, alarms and
 * senders. One of those that cannot do without them goes too, as does one that names a source that went with them.
 */
export function forgetChannels(draft: Project, isGone: (id: string) => boolean): void {
  for (const [id, definition] of Object.entries(draft.computed)) {
    if (!(id in draft.computed) || !(isGone(id) || inputsOf(definition).some(isGone))) continue;
    delete draft.computed[id];
    forgetChannels(draft, (other) => other === id);
  }
  for (const id of Object.keys(draft.channels)) if (isGone(id)) delete draft.channels[id];
  const isSourceGone = (id: string): boolean => !Object.hasOwn(draft.sources, id) && isGone(`${id}.any`);
  const users: [Record<string, object>, z.ZodType<object>][] = [
    [draft.widgets, widgetSchema],
    [draft.groups, group],
    [draft.alarms, alarm],
    [draft.senders, sender],
  ];
  for (const [entries, schema] of users)
    for (const [id, entry] of Object.entries(entries)) {
      const rest = withoutReferences(entry, schema, isGone, isSourceGone);
      // What is still named is inside an expression or a payload, which would mean something else without it.
      applyPatch(entries, { [id]: rest && !namedBy(rest, 'channel').some(isGone) ? rest : null });
    }
}
