import { COMPUTED_KINDS } from '../computed/kinds';
import type { ChannelInfo } from '../engine/api';
import { isSame } from '../isSame';
import { widgetsBesideMain } from './autoDashboard';
import type { NameOf } from './differences';
import { channelDifferences, differences } from './differences';
import type { Change } from './history';
import type { Project } from './project';
import { collectionsOf, MAIN_WORKSPACE, workspaceOrder } from './project';
import { ownChannelsOf } from './references';
import type { Widget } from './widget';
import { optionsOf, WIDGET_KINDS } from './widget';

export interface DiffLine {
  kind: 'add' | 'remove' | 'change';
  subject: string;
  /** One entry for each setting that differs. */
  details: string[];
}

const PERIOD_STARTS = { start: 'the start of the capture', connection: 'the start of this connection', now: 'now on' };
const CHANNELS_IN_SUBJECT = 4;
/** Every other collection has entries with a name, and is described field by field. */
const TOLD_APART = new Set(['sources', 'variables', 'computed', 'channels', 'workspaces', 'widgets']);

interface Telling<Entry> {
  subject: (entry: Entry, id: string) => string;
  /** The fields that need no second mention when an entry is new. */
  inSubject?: (entry: Entry) => string[];
  /** For fields whose values would mean nothing to a person. */
  own?: Record<string, (next: Entry, old: Entry | undefined) => string | string[]>;
}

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
  const told = <Entry extends object>(
    entriesIn: (project: Project) => Record<string, Entry>,
    telling: Telling<Entry>,
  ): DiffLine[] => compare(entriesIn(before), entriesIn(after), telling, nameOf);
  const settled = Object.keys({ ...before.channels, ...after.channels });
  const isAutomatic = after.workspaces[MAIN_WORKSPACE]!.automatic;
  const [oldWidgets, newWidgets] = [shown, after.widgets].map((all) => (isAutomatic ? widgetsBesideMain(all) : all));

  return [
    ...told(({ name }) => ({ project: { name } }), { subject: () => 'Project' }),
    ...told(({ sources }) => sources, {
      subject: ({ name }) => `Source ${name}`,
      inSubject: () => ['name', 'instance'],
      own: {
        period: ({ period }) => `applies from ${PERIOD_STARTS[period?.from ?? 'start']}`,
        instance: () => 'replaced, and starts with no data',
      },
    }),
    ...told(
      ({ variables }) => Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, { value }])),
      {
        subject: (_, name) => `Variable ${name}`,
      },
    ),
    ...told(({ snippets }) => snippets, { subject: (_, id) => `Snippet ${id}` }),
    ...told(({ computed }) => computed, {
      subject: (definition, id) =>
        `${COMPUTED_KINDS[definition.kind].label} ${'input' in definition ? `of ${nameOf(definition.input)}` : nameOf(id)}`,
      inSubject: () => ['kind', 'input'],
    }),
    ...told((project) => Object.fromEntries(settled.map((id) => [id, project.channels[id] ?? {}])), {
      subject: (_, id) => `Channel ${nameOf(id)}`,
    }),
    ...told(({ workspaces }) => workspaces, {
      subject: ({ name }) => `Workspace ${name}`,
      inSubject: () => ['name'],
      own: { automatic: () => [], position: () => [] },
    }),
    ...tabOrder(before, after),
    ...compare(oldWidgets!, newWidgets!, widgetTelling(after, nameOf), nameOf),
    ...Object.keys(collectionsOf(after))
      .filter((collection) => !TOLD_APART.has(collection))
      .flatMap((collection) =>
        told((project) => collectionsOf(project)[collection] as Record<string, { name: string }>, {
          subject: ({ name }) => `${collection[0]!.toUpperCase()}${collection.slice(1, -1)} ${name}`,
          inSubject: () => ['name'],
        }),
      ),
    ...takeOver(before, isAutomatic),
  ];
}

function widgetTelling({ workspaces }: Project, nameOf: NameOf): Telling<Widget> {
  const shows = (key: string) => (next: Widget, old: Widget | undefined) =>
    channelDifferences(old && optionsOf(old)[key], optionsOf(next)[key], nameOf, '');
  return {
    subject(widget) {
      const names = ownChannelsOf(widget).map(nameOf);
      const rest = names.splice(CHANNELS_IN_SUBJECT).length;
      const title = 'title' in widget && widget.title ? ` "${widget.title}"` : '';
      return `${WIDGET_KINDS[widget.kind].label}${title}${names.length > 0 ? ` of ${names.join(', ')}` : ''}${rest > 0 ? ` and ${rest} more` : ''}`;
    },
    inSubject: (widget) => [
      'kind',
      'title',
      'box',
      ...(ownChannelsOf(widget).length > CHANNELS_IN_SUBJECT ? [] : ['channel', 'channels']),
    ],
    own: {
      box: () => 'moved or resized',
      channel: shows('channel'),
      channels: shows('channels'),
      workspace: ({ workspace }, old) =>
        old || workspace !== MAIN_WORKSPACE ? `${old ? 'moved to' : 'in'} ${workspaces[workspace]!.name}` : [],
    },
  };
}

/** Nothing, if the tabs only gained some at the end or lost some. */
function tabOrder(before: Project, after: Project): DiffLine[] {
  const [old, next] = [workspaceOrder(before.workspaces), workspaceOrder(after.workspaces)];
  if (old.filter((id) => next.includes(id)).every((id, i) => id === next[i])) return [];
  const names = next.map((id) => after.workspaces[id]!.name);
  return [{ kind: 'change', subject: 'Workspaces', details: [`in the order ${names.join(', ')}`] }];
}

function takeOver(before: Project, isAutomatic: boolean): DiffLine[] {
  if (before.workspaces[MAIN_WORKSPACE]!.automatic === isAutomatic) return [];
  const detail = isAutomatic
    ? 'your widgets are removed, and it is automatic again'
    : 'it becomes yours, and stops rearranging itself';
  const isAlone = Object.keys(before.workspaces).length === 1;
  const subject = isAlone ? 'Dashboard' : `Workspace ${before.workspaces[MAIN_WORKSPACE]!.name}`;
  return [{ kind: 'change', subject, details: [detail] }];
}

function compare<Entry extends object>(
  before: Record<string, Entry>,
  after: Record<string, Entry>,
  { subject: subjectOf, inSubject, own = {} }: Telling<Entry>,
  nameOf: NameOf,
): DiffLine[] {
  return Object.keys({ ...before, ...after }).flatMap((id): DiffLine[] => {
    const [old, next] = [before[id], after[id]];
    if (old === next) return [];
    const subject = subjectOf((old ?? next)!, id);
    if (!next) return [{ kind: 'remove', subject, details: [] }];
    const known = old ? [] : (inSubject?.(next) ?? []);
    const details = Object.keys({ ...old, ...next }).flatMap((key) => {
      const [from, to] = [old, next].map((entry) => ({ [key]: entry?.[key as keyof Entry] }));
      if (known.includes(key) || isSame(from, to)) return [];
      return own[key]?.(next, old) ?? differences(from!, to!, nameOf);
    });
    return old && details.length === 0 ? [] : [{ kind: old ? 'change' : 'add', subject, details }];
  });
}
