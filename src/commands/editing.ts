import * as z from 'zod';
import { COMPUTED_KINDS, inputsOf } from '../core/computed/kinds';
import type { ChannelInfo } from '../core/engine/api';
import { isSame } from '../core/isSame';
import { widgetIdFor, widgetsOf } from '../core/project/autoDashboard';
import { sourceOf } from '../core/project/keys';
import { placeInView } from '../core/project/placement';
import type { Project } from '../core/project/project';
import { MAIN_WORKSPACE } from '../core/project/project';
import { channelsOf } from '../core/project/references';
import type { Box, WidgetSpec } from '../core/project/widget';
import { WIDGET_KINDS } from '../core/project/widget';
import { unknownName } from '../core/text';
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

/** The channels as they would be with the draft applied. */
export function channelsIn(draft: Project, { channels }: Pick<Facts, 'channels'>): ChannelInfo[] {
  const infos = channels.filter(({ input, source }) => !input && source in draft.sources);
  const tried = new Set<string>();
  // An edit can give a channel an input that was defined after it.
  const add = (id: string): void => {
    const definition = draft.computed[id];
    if (!definition || tried.has(id)) return;
    tried.add(id);
    const input = inputsOf(definition)[0]!;
    add(input);
    const like = infos.find((info) => info.id === input) ?? channels.find((info) => info.id === id);
    const { isApart } = COMPUTED_KINDS[definition.kind];
    if (like) infos.push({ ...like, id, source: sourceOf(id), input, isApart, over: undefined });
  };
  for (const id of Object.keys(draft.computed)) add(id);
  return infos;
}

/** A source that has sent nothing yet, or has just got another decoder, may have any channel, so that a dashboard can be made in advance. */
export function checkChannel(draft: Project, facts: Pick<Facts, 'channels' | 'redecoded'>, id: string): void {
  const known = channelsIn(draft, facts);
  const source = sourceOf(id);
  if (
    known.some((info) => info.id === id) ||
    facts.redecoded?.includes(source) ||
    (Object.hasOwn(draft.sources, source) && !known.some((info) => info.source === source))
  )
    return;
  throw unknownName(
    'channel',
    id,
    known.map((info) => info.id),
  );
}

/** The first edit turns the automatic dashboard into the user's own. */
export function takeOverDashboard(draft: Project, facts: Facts): void {
  const workspace = draft.workspaces[MAIN_WORKSPACE]!;
  if (!workspace.automatic) return;
  const lasting = channelsIn(draft, facts).filter(({ source }) => !facts.replaced?.includes(source));
  Object.assign(draft.widgets, widgetsOf(draft, lasting));
  workspace.automatic = false;
}

export function addWidget(draft: Project, spec: WidgetSpec, id = widgetIdFor(spec, draft.widgets), box?: Box): string {
  const taken = Object.values(draft.widgets).map((widget) => widget.box);
  draft.widgets[id] = {
    ...spec,
    workspace: MAIN_WORKSPACE,
    box: box ?? placeInView(taken, WIDGET_KINDS[spec.kind].size),
  };
  return id;
}

/** Removes channels' settings, whatever is computed from them, and their places on the dashboard. */
export function forgetChannels(draft: Project, isGone: (id: string) => boolean): void {
  for (const [id, definition] of Object.entries(draft.computed)) {
    if (!(id in draft.computed) || !(isGone(id) || inputsOf(definition).some(isGone))) continue;
    delete draft.computed[id];
    forgetChannels(draft, (other) => other === id);
  }
  for (const id of Object.keys(draft.channels)) if (isGone(id)) delete draft.channels[id];
  for (const [id, widget] of Object.entries(draft.widgets)) {
    const shown = channelsOf(widget);
    if (shown.length > 0 && shown.every(isGone)) delete draft.widgets[id];
    else if (widget.kind === 'plot' && widget.channels.some(isGone))
      widget.channels = widget.channels.filter((channel) => !isGone(channel));
  }
}
