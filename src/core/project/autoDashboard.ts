import type { ChannelInfo } from '../engine/api';
import { memoized } from '../memoized';
import { uniqueName } from '../text';
import { entityIdFrom } from './keys';
import type { Project } from './project';
import { MAIN_WORKSPACE } from './project';
import { channelsOf } from './references';
import type { Widget, WidgetSpec } from './widget';
import { GRID_COLUMNS, GRID_ROWS } from './grid';

const TRACES_PER_PLOT = 8;
const MOST_PLOTS = 12;
const MOST_COUNTERS = 4;
const COUNTER_ROWS = 2;
const LEAST_ROWS_IN_GRID = 5;
/** How many times larger than the smallest a signal may be before it flattens it. A shared unit is a reason to tolerate more. */
const SCALE_RATIO = { unitless: 6, sameUnit: 200 };

const COUNTER_NAME =
  /^(?:n|i|t|ts|ms|us|idx|index|seq|cnt|count|counter|frame|sample|ticks?|millis|micros|(?:up)?time(?:stamp)?|t_[mun]?s|time_[mun]?s|Column 1)$/i;
const AXIS = /^(?:roll|pitch|yaw)$|(?<=^|[^a-z]|^[agm]|acc|accel|gyro?|mag)[xyz]$|(?<=[a-z])[XYZ]$/;

export const widgetsIn = (widgets: Record<string, Widget>, workspace: string): Record<string, Widget> =>
  Object.fromEntries(Object.entries(widgets).filter(([, widget]) => widget.workspace === workspace));

export const widgetsBesideMain = (widgets: Record<string, Widget>): Record<string, Widget> =>
  Object.fromEntries(Object.entries(widgets).filter(([, widget]) => widget.workspace !== MAIN_WORKSPACE));

/** Each step of a change asks again, with the same channels. */
const suggested = memoized(suggestWidgets);

/** The widgets of every workspace. Those of the main one are made from the channels until its first edit. */
export function widgetsOf(project: Project, channels: ChannelInfo[]): Record<string, Widget> {
  if (!project.workspaces[MAIN_WORKSPACE]!.automatic) return project.widgets;
  const specs = suggested(channels);
  const plots = specs.filter((spec) => spec.kind === 'plot');
  const counters = specs.filter(({ kind }) => kind !== 'plot');
  const columns = plots.length > 3 ? 2 : 1;
  const rows = Math.ceil(plots.length / columns);
  const height = GRID_ROWS - (counters.length > 0 ? COUNTER_ROWS : 0);
  const topOf = (row: number): number =>
    Math.round(row * Math.max(height / rows, columns === 1 ? 0 : LEAST_ROWS_IN_GRID));

  const widgets = widgetsBesideMain(project.widgets);
  const add = (spec: WidgetSpec, box: Widget['box']): void => {
    widgets[widgetIdFor(spec, widgets)] = { ...spec, workspace: MAIN_WORKSPACE, box };
  };
  for (const [i, plot] of plots.entries()) {
    const row = Math.floor(i / columns);
    const x = (i % columns) * (GRID_COLUMNS / columns);
    // Its own list, since an edit may take the plot over and add to it.
    add(
      { ...plot, channels: [...plot.channels] },
      {
        x,
        y: topOf(row),
        w: i === plots.length - 1 ? GRID_COLUMNS - x : GRID_COLUMNS / columns,
        h: topOf(row + 1) - topOf(row),
      },
    );
  }
  const w = GRID_COLUMNS / counters.length;
  for (const [i, counter] of counters.entries()) add(counter, { x: i * w, y: topOf(rows), w, h: COUNTER_ROWS });
  return widgets;
}

export function widgetIdFor(spec: WidgetSpec, taken: Record<string, unknown>): string {
  const channel = channelsOf(spec)[0] ?? '';
  return uniqueName(
    entityIdFrom(`${spec.kind} ${channel.slice(channel.indexOf('.'))}`, spec.kind),
    (id) => id in taken,
  );
}

/** Plots of channels that read well together, and a value for each text and each counter, which would plot as a dull ramp. */
export function suggestWidgets(all: ChannelInfo[]): WidgetSpec[] {
  const ids = new Set(all.map(({ id }) => id));
  const leaderOf = ({ input, over, isApart }: ChannelInfo): string => over ?? (isApart ? '' : (input ?? ''));
  const leaders = all.filter((channel) => !ids.has(leaderOf(channel)) && !channel.isApart);
  // A protocol can have hundreds of channels, and knows which few to show.
  const featured = leaders.filter((channel) => channel.featured);
  const featuring = new Set(featured.map(({ source }) => source));
  const others = leaders.filter(({ source }) => !featuring.has(source));
  const channels = others.filter(({ isText }) => !isText);
  const isAlone = ({ featured: place }: ChannelInfo): boolean => place === 'value';
  const titled = groupBy(
    featured.filter((channel) => !isAlone(channel)),
    ({ source, featured: title }) => `${source} ${title}`,
  );
  const candidates = channels
    .filter(({ id, rises, name }) => rises && COUNTER_NAME.test(name) && !all.some(({ input }) => input === id))
    .slice(0, MOST_COUNTERS);
  const counters = candidates.length < channels.length ? candidates : [];
  const signals = channels.filter((channel) => !counters.includes(channel));
  const groups = [...groupBy(signals, ({ source, unit }) => `${source} ${unit}`)].flatMap(splitByScale);
  const plots = groups
    .toSorted((a, b) => signals.indexOf(a[0]!) - signals.indexOf(b[0]!))
    .flatMap(splitEvenly)
    .slice(0, MOST_PLOTS);
  const followers = all.filter((channel) => ids.has(leaderOf(channel)));
  const withFollowers = ({ id }: ChannelInfo): string[] => [
    id,
    ...followers.filter((channel) => leaderOf(channel) === id).flatMap(withFollowers),
  ];
  return [
    ...titled.map((group): WidgetSpec => ({
      kind: 'plot',
      title: group[0]!.featured,
      channels: group.flatMap(withFollowers).slice(0, 2 * TRACES_PER_PLOT),
    })),
    ...plots.map((group): WidgetSpec => ({
      kind: 'plot',
      channels: group.flatMap(withFollowers).slice(0, 2 * TRACES_PER_PLOT),
    })),
    ...all
      .filter(({ isApart, over }) => isApart && !over)
      .map((own): WidgetSpec => ({ kind: 'plot', channels: withFollowers(own).slice(0, 2 * TRACES_PER_PLOT) })),
    ...[...featured.filter(isAlone), ...counters, ...others.filter(({ isText }) => isText)]
      .slice(0, MOST_COUNTERS)
      .map(({ id }): WidgetSpec => ({ kind: 'value', channel: id })),
  ];
}

/** Map.groupBy, which Node 20 lacks. */
function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return [...groups.values()];
}

function splitByScale(channels: ChannelInfo[]): ChannelInfo[][] {
  const ratio = channels[0]!.unit ? SCALE_RATIO.sameUnit : SCALE_RATIO.unitless;
  // The axes of one sensor stay together, although gravity dwarfs two of them.
  const families = groupBy(channels, ({ name, id }) => (AXIS.test(name) ? name.replace(AXIS, '') : id))
    .map((members) => ({ members, size: Math.max(...members.map(({ magnitude }) => magnitude)) }))
    .toSorted((a, b) => b.size - a.size);
  const groups: { members: ChannelInfo[]; size: number }[] = [];
  for (const { members, size } of families) {
    const group = groups.at(-1);
    if (group && (size === 0 || group.size <= size * ratio)) group.members.push(...members);
    else groups.push({ members: [...members], size });
  }
  const places = new Map(channels.map((channel, i) => [channel, i]));
  return groups.map(({ members }) => members.toSorted((a, b) => places.get(a)! - places.get(b)!));
}

function splitEvenly(channels: ChannelInfo[]): ChannelInfo[][] {
  const parts = Math.ceil(channels.length / TRACES_PER_PLOT);
  const size = Math.ceil(channels.length / parts);
  return Array.from({ length: parts }, (_, i) => channels.slice(i * size, (i + 1) * size));
}
