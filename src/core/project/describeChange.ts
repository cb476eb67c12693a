import { COMPUTED_KINDS } from '../computed/kinds';
import type { ChannelInfo } from '../engine/api';
import { isSame } from '../isSame';
import type { ComputedChannel } from './channel';
import type { Change } from './history';
import type { Project } from './project';
import { MAIN_WORKSPACE } from './project';
import type { SourceConfig } from './source';
import type { Widget } from './widget';
import { channelsOf } from './references';
import { WIDGET_KINDS } from './widget';

export interface DiffLine {
  kind: 'add' | 'remove' | 'change';
  subject: string;
  /** One entry for each setting that differs. */
  details: string[];
}

const PERIOD_STARTS = { start: 'the start of the capture', connection: 'the start of this connection', now: 'now on' };

type NameOf = (channel: string) => string;

/**
 * What differs between two projects, for a person to approve. It is worked out from the documents, never from
 * what the author of the change says it does.
 */
export function describeChange({ before, after, shown }: Change, channels: ChannelInfo[]): DiffLine[] {
  const nameOf: NameOf = (id) => {
    const name = channels.find((channel) => channel.id === id)?.name;
    if (name) return channels.filter((channel) => channel.name === name).length === 1 ? name : id;
    const computed = after.computed[id];
    return computed?.kind === 'movingAverage' ? `the average of ${nameOf(computed.input)}` : id;
  };
  const computedSubject = (id: string, definition: ComputedChannel): string =>
    `${COMPUTED_KINDS[definition.kind].label} ${'input' in definition ? `of ${nameOf(definition.input)}` : nameOf(id)}`;
  const variablesIn = ({ variables }: Project): Record<string, { value: number }> =>
    Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, { value }]));
  const [wasAutomatic, isAutomatic] = [before, after].map(({ workspaces }) => workspaces[MAIN_WORKSPACE]!.automatic);
  const settingsIn = (project: Project): Project['channels'] =>
    Object.fromEntries(
      Object.keys({ ...before.channels, ...after.channels }).map((id) => [id, project.channels[id] ?? {}]),
    );
  const widgetSubject = (_id: string, widget: Widget): string =>
    `${WIDGET_KINDS[widget.kind].label} of ${channelsOf(widget).map(nameOf).join(', ')}`;

  const lines = [
    ...compare({ project: { name: before.name } }, { project: { name: after.name } }, () => 'Project', [], nameOf),
    ...compare(before.sources, after.sources, (_id, { name }) => `Source ${name}`, ['name', 'instance'], nameOf),
    ...compare(variablesIn(before), variablesIn(after), (name) => `Variable ${name}`, [], nameOf),
    ...compare(before.computed, after.computed, computedSubject, ['kind', 'input'], nameOf),
    ...compare(settingsIn(before), settingsIn(after), (id) => `Channel ${nameOf(id)}`, [], nameOf),
    ...(isAutomatic
      ? []
      : compare(shown, after.widgets, widgetSubject, ['kind', 'channel', 'channels', 'box', 'workspace'], nameOf)),
  ];
  if (wasAutomatic !== isAutomatic) {
    const details = [
      isAutomatic
        ? 'your widgets are removed, and it is automatic again'
        : 'it becomes yours, and stops rearranging itself',
    ];
    lines.push({ kind: 'change', subject: 'Dashboard', details });
  }
  return lines;
}

/** `inSubject` are the fields that need no second mention when an entry is new. */
function compare<Entry extends object>(
  before: Record<string, Entry>,
  after: Record<string, Entry>,
  subjectOf: (id: string, entry: Entry) => string,
  inSubject: string[],
  nameOf: NameOf,
): DiffLine[] {
  return Object.keys({ ...before, ...after }).flatMap((id): DiffLine[] => {
    const [old, next] = [before[id], after[id]];
    const subject = subjectOf(id, (old ?? next)!);
    if (!next) return [{ kind: 'remove', subject, details: [] }];
    if (!old)
      return [
        {
          kind: 'add',
          subject,
          details: differences(
            {},
            Object.fromEntries(Object.entries(next).filter(([key]) => !inSubject.includes(key))),
            nameOf,
          ),
        },
      ];
    const details = differences(old, next, nameOf);
    return details.length > 0 ? [{ kind: 'change', subject, details }] : [];
  });
}

function differences(before: object, after: object, nameOf: NameOf, prefix = ''): string[] {
  return Object.keys({ ...before, ...after }).flatMap((key) => {
    const [from, to] = [before, after].map((fields) => (fields as Record<string, unknown>)[key]);
    if (isSame(from, to)) return [];
    if (key === 'box') return 'moved or resized';
    if (key === 'period') return `applies from ${PERIOD_STARTS[(to as SourceConfig['period'])?.from ?? 'start']}`;
    if (key === 'instance') return 'replaced, and starts with no data';
    if (key === 'channel' || key === 'channels') {
      const [old = [], next = []] = [from, to].map((value) => [value ?? []].flat() as string[]);
      const absentFrom = (list: string[], other: string[], verb: string): string[] =>
        list.filter((id) => !other.includes(id)).map((id) => `${verb} ${nameOf(id)}`);
      const changed = [...absentFrom(next, old, 'shows'), ...absentFrom(old, next, 'no longer shows')];
      return changed.length > 0 ? changed : 'traces reordered';
    }
    if (key === 'fields') return fieldDifferences((from ?? []) as object[], (to ?? []) as object[], nameOf, prefix);
    if (key === 'messages' && Array.isArray(to)) {
      const old = (from ?? []) as object[];
      return Array.from({ length: Math.max(old.length, to.length) }).flatMap((_, i) =>
        differences(old[i] ?? {}, (to[i] ?? {}) as object, nameOf, to.length > 1 ? `message ${i + 1} ` : ''),
      );
    }
    if (typeof to === 'object' && to !== null && key !== 'points')
      return differences(from ?? {}, to, nameOf, `${key} `);
    return `${prefix}${key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}: ${from === undefined ? '' : `${spell(from)} → `}${spell(to)}`;
  });
}

/** One line for each field of a binary layout that differs. */
function fieldDifferences(
  before: { name?: string }[],
  after: { name?: string }[],
  nameOf: NameOf,
  prefix: string,
): string[] {
  return Array.from({ length: Math.max(before.length, after.length) }).flatMap((_, i) => {
    const [old, next] = [before[i], after[i]];
    const name = (old ?? next)!.name;
    const changes = next ? differences(old ?? { name }, next, nameOf) : ['removed'];
    return changes.length > 0 ? `${prefix}field ${name ?? i + 1} (${changes.join(', ')})` : [];
  });
}

const spell = (value: unknown): string =>
  value === undefined ? 'default' : typeof value === 'string' && /^\w/.test(value) ? value : JSON.stringify(value);
