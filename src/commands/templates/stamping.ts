// Adds a template's device to a draft, under new names.
import * as z from 'zod';
import { isSame } from '../../core/isSame';
import { displayName, entityId } from '../../core/project/ids';
import { sourceOf } from '../../core/project/keys';
import type { Project } from '../../core/project/project';
import { workspaceOrder } from '../../core/project/project';
import type { Renaming } from '../../core/project/renaming';
import { renamed } from '../../core/project/renaming';
import type { Widget } from '../../core/project/widget';
import type { DeviceTemplate } from '../../core/templates/template';
import { uniqueName } from '../../core/text';
import type { Facts } from '../command';
import { newIdIn } from '../editing';
import { variablesInScripts } from './cutting';
import { variation, varied, withTopics } from './varying';

const LONGEST_STEM = 58;
const LONGEST_NAME = 80;

export const copy = z.strictObject({
  name: displayName,
  id: entityId.optional(),
  ...variation.shape,
});
export type Copy = z.infer<typeof copy>;

export interface Stamped {
  id: string;
  workspaces: string[];
}

const freeKey = (entries: object, wanted: string): string =>
  uniqueName(wanted.slice(0, LONGEST_STEM), (key) => key in entries);

/** Names for more of a kind that no source has yet: Pump, Pump 2, Pump 3. */
export function namesFor(stem: string, count: number, { sources }: Project): string[] {
  const taken = new Set(Object.values(sources).map(({ name }) => name));
  const names = count === 1 && !taken.has(stem) ? [stem] : [];
  for (let number = taken.has(stem) ? 2 : 1; names.length < count; number++) {
    const name = `${stem.slice(0, LONGEST_NAME - 4)} ${number}`;
    if (!taken.has(name)) names.push(name);
  }
  return names;
}

/** A symbol may link to a workspace that was not the device's. */
function withoutDeadLinks(widget: Widget, workspaces: Map<string, string>): Widget {
  if (widget.kind !== 'process' || !widget.symbols) return widget;
  const symbols = Object.entries(widget.symbols).map(([id, { workspace, ...symbol }]) => [
    id,
    { ...(workspace !== undefined && workspaces.has(workspace) && { workspace }), ...symbol },
  ]);
  return { ...widget, symbols: Object.fromEntries(symbols) as typeof widget.symbols };
}

export function stamp(draft: Project, { project: part }: DeviceTemplate, wanted: Copy, facts: Facts): Stamped {
  const [oldId, source] = Object.entries(part.sources)[0]!;
  const { name } = wanted;
  const id = newIdIn(draft.sources, 'source', name, wanted.id);
  const { link, decoder, swap } = varied(source, wanted);
  draft.sources[id] = { name, instance: facts.newId(), link, decoder, clock: source.clock };

  /** So that the alarms of two devices can be told apart. */
  const titled = (title: string): string =>
    (title === source.name ? name : `${name}: ${title.replace(`${source.name}: `, '')}`).slice(0, LONGEST_NAME).trim();
  const keyIn = (entries: object, key: string): string => freeKey(entries, `${id}_${key.replace(`${oldId}_`, '')}`);

  const pages = workspaceOrder(part.workspaces).filter((key) =>
    Object.values(part.widgets).some(({ workspace }) => workspace === key),
  );
  const workspaces = new Map<string, string>();
  for (const key of pages) {
    const position = Math.max(...Object.values(draft.workspaces).map((each) => each.position ?? 0)) + 1;
    const next = pages.length === 1 ? freeKey(draft.workspaces, id) : keyIn(draft.workspaces, key);
    const title = pages.length === 1 ? name : titled(part.workspaces[key]!.name);
    draft.workspaces[next] = { name: title, automatic: false, position };
    workspaces.set(key, next);
  }

  const shared = variablesInScripts(part);
  const variables = new Map<string, string>();
  for (const [key, value] of Object.entries(part.variables)) {
    const own = `${id}_${key.replace(`${oldId}_`, '')}`.replaceAll('-', '_').replace(/^(?=\d)/, '_');
    const next = shared.includes(key) ? key : freeKey(draft.variables, own);
    draft.variables[next] ??= value;
    variables.set(key, next);
  }

  const images = new Map<string, string>();
  for (const [key, image] of Object.entries(part.images)) {
    const next =
      Object.keys(draft.images).find((each) => isSame(draft.images[each], image)) ?? freeKey(draft.images, key);
    draft.images[next] ??= image;
    images.set(key, next);
  }

  // A template from a file must not reach the project's other devices.
  const own = (named: string): string => {
    if (named !== oldId) throw new Error(`The template names "${named}", which is not its source "${oldId}".`);
    return id;
  };
  const slugIn = (slug: string): string => (swap && decoder.kind === 'mqtt' ? swap.slug(slug) : slug);
  const renaming: Renaming = {
    source: own,
    channel: (channel) => `${own(sourceOf(channel))}.${slugIn(channel.slice(oldId.length + 1))}`,
    variable: (key) => variables.get(key) ?? key,
    workspace: (key) => workspaces.get(key) ?? key,
    image: (key) => images.get(key) ?? key,
  };
  for (const [key, settings] of Object.entries(part.channels)) draft.channels[renaming.channel(key)] = settings;
  for (const [key, definition] of Object.entries(part.computed))
    draft.computed[renaming.channel(key)] = renamed(definition, renaming);
  for (const [key, widget] of Object.entries(part.widgets))
    draft.widgets[keyIn(draft.widgets, key)] = renamed(
      withTopics(withoutDeadLinks(widget, workspaces), swap),
      renaming,
    );
  for (const collection of ['groups', 'alarms', 'senders'] as const) {
    const entries: Record<string, { name: string }> = draft[collection];
    for (const [key, entry] of Object.entries<{ name: string }>(part[collection]))
      entries[keyIn(entries, key)] = { ...renamed(withTopics(entry, swap), renaming), name: titled(entry.name) };
  }
  return { id, workspaces: [...workspaces.values()] };
}
