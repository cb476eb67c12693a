import * as z from 'zod';
import { LIVE_AXIS } from '../core/engine/api';
import { LIMITS } from '../core/limits';
import { widgetsOf } from '../core/project/autoDashboard';
import { channelId, entityId } from '../core/project/ids';
import { channelsOf } from '../core/project/references';
import type { Widget, WidgetKind } from '../core/project/widget';
import type { TimeRange } from '../core/series/trace';
import { unknownName } from '../core/text';
import type { Context } from './command';
import { defineCommand } from './command';
import { entryOf } from './editing';
import type { ViewState } from './viewState';
import {
  LONGEST_RANGE,
  LONGEST_WINDOW_S,
  PAGES,
  rangesNow,
  SETTINGS_SECTIONS,
  SHORTEST_WINDOW_S,
  traceKey,
} from './viewState';

const REPLAY_WINDOW = { share: 0.2, longestS: 10 };

/** Without a range, an axis follows the newest data or shows all of its recording. A replay goes on from a new one. */
function setRange({ view }: Context, axis: string, range: TimeRange | undefined, more?: Partial<ViewState>): void {
  const state = view.getState();
  const { [axis]: _replaced, ...others } = rangesNow(state);
  const isEnded = state.replay?.axis === axis && !range;
  const replay = state.replay && !isEnded ? { ...state.replay, sinceMs: performance.now() } : undefined;
  view.setState({ axis, ranges: range ? { ...others, [axis]: range } : others, replay, ...more });
}

function axisIn({ view, project }: Context, axis = view.getState().axis): string {
  const { sources } = project.history.project;
  if (axis !== LIVE_AXIS && !Object.hasOwn(sources, axis)) throw unknownName('axis', axis, Object.keys(sources));
  const link = sources[axis]?.link;
  return link?.kind === 'capture' && link.over !== undefined && link.over in sources ? link.over : axis;
}

async function widgetOfKind<Kind extends WidgetKind>(
  { project, engine }: Context,
  id: string,
  kind: Kind,
): Promise<Extract<Widget, { kind: Kind }>> {
  const widget = entryOf(widgetsOf(project.history.project, (await engine.snapshot()).channels), 'widget', id);
  if (widget.kind !== kind) throw new Error(`widget: ${id} is a ${widget.kind}. This is for a ${kind}.`);
  return widget as Extract<Widget, { kind: Kind }>;
}

const onAxis = z.strictObject({
  axis: z
    .string()
    .optional()
    .meta({ description: 'The id of a file or recording, or "" for live sources. By default, the one in use.' }),
});

export const viewCommands = [
  defineCommand({
    name: 'view.live',
    summary: 'Make the plots follow the newest data, with a window of this many seconds. A recording is shown whole.',
    input: onAxis.extend({
      windowS: z.union([z.number().min(SHORTEST_WINDOW_S).max(LONGEST_WINDOW_S), z.literal('auto')]).optional(),
    }),
    effects: ['view'],
    run: ({ axis, windowS }, context) =>
      setRange(context, axisIn(context, axis), undefined, windowS ? { windowS } : {}),
  }),
  defineCommand({
    name: 'view.pause',
    summary: 'Hold the plots, or a replay, where they are. Data keeps arriving.',
    input: onAxis,
    effects: ['view'],
    async run(input, context) {
      const { view, engine, project } = context;
      const axis = axisIn(context, input.axis);
      let range = rangesNow(view.getState())[axis];
      if (!range) {
        const { channels } = await engine.snapshot();
        const readings = Object.values(widgetsOf(project.history.project, channels)).flatMap(channelsOf);
        const frame = await engine.view({ windowS: view.getState().windowS, ranges: {}, traces: [], readings });
        range = frame!.ranges[axis] ?? frame!.ranges[LIVE_AXIS]!;
        // With only a log or a camera on show, no samples say where the live range ends.
        if (axis === LIVE_AXIS && readings.length === 0) {
          const { toS } = (await engine.overview(axis, undefined, 0)).range;
          range = { fromS: toS - (range.toS - range.fromS), toS };
        }
      }
      setRange(context, axis, range, { replay: undefined });
      return { from: range.fromS, to: range.toS };
    },
  }),
  defineCommand({
    name: 'view.range',
    summary: 'Pause the plots on a range of time, in seconds. Gauges and values show its end.',
    input: onAxis
      .extend({ from: z.number(), to: z.number() })
      .refine(
        ({ from, to }) => to - from >= LIMITS.shortestRangeS / 2 && to - from <= 2 * LONGEST_RANGE,
        'to must come after from, by at least a tenth of a nanosecond.',
      ),
    effects: ['view'],
    run: ({ axis, from, to }, context) => setRange(context, axisIn(context, axis), { fromS: from, toS: to }),
  }),
  defineCommand({
    name: 'view.replay',
    summary:
      'Play a recording through the dashboard at any speed: from a time, from where it is paused, or from its start.',
    input: onAxis.extend({ speed: z.number().min(1e-9).max(1e9).optional(), from: z.number().optional() }),
    effects: ['view'],
    async run({ speed: chosenSpeed, from, ...input }, context) {
      const axis = axisIn(context, input.axis);
      await context.engine.settled(axis);
      const { range: whole } = await context.engine.overview(axis, undefined, 0);
      const shown = rangesNow(context.view.getState())[axis];
      const lengthS = whole.toS - whole.fromS;
      const isCounted = (await context.engine.snapshot()).axes[axis]?.kind === 'samples';
      // Real time, unless that would be over before it could be seen, or the axis has no time.
      const speed = chosenSpeed ?? (lengthS >= 2 && !isCounted ? 1 : 10 ** Math.floor(Math.log10(lengthS / 3)));
      const usualS = Math.min(lengthS * REPLAY_WINDOW.share, REPLAY_WINDOW.longestS * Math.max(1, speed));
      const isPart = shown && shown.toS - shown.fromS < lengthS;
      const widthS = isPart ? shown.toS - shown.fromS : usualS;
      const toS = from ?? (isPart && shown.toS < whole.toS ? shown.toS : whole.fromS);
      const replay = { axis, speed, sinceMs: performance.now(), untilS: whole.toS };
      setRange(context, axis, { fromS: toS - widthS, toS }, { replay, page: 'dashboard' });
    },
  }),
  defineCommand({
    name: 'view.show',
    summary: 'Turn to a page or a workspace, or give the toolbar and the timeline to another axis.',
    input: onAxis.extend({
      page: z.enum([...PAGES, 'settings']).default('dashboard'),
      workspace: entityId.optional(),
      section: z.enum(SETTINGS_SECTIONS).optional().meta({ description: 'Of the settings.' }),
    }),
    effects: ['view'],
    run({ page, axis, workspace, section }, context) {
      if (page === 'settings' && context.caller) throw new Error('Only the user opens Settings. Say where to look.');
      if (workspace) entryOf(context.project.history.project.workspaces, 'workspace', workspace);
      context.view.setState({
        page,
        axis: axisIn(context, axis),
        ...(workspace && { workspace }),
        ...(section && { section }),
      });
    },
  }),
  defineCommand({
    name: 'view.trace',
    summary: "Show or hide one trace of a plot, as a click on the plot's legend does.",
    input: z.strictObject({ widget: entityId, channel: channelId, visible: z.boolean() }),
    effects: ['view'],
    run({ widget, channel, visible }, { view }) {
      const others = view.getState().hidden.filter((key) => key !== traceKey(widget, channel));
      view.setState({ hidden: visible ? others : [...others, traceKey(widget, channel)] });
    },
  }),
  defineCommand({
    name: 'view.cursors',
    summary: "Put a plot's measuring cursors a and b at times in seconds. With neither, remove them.",
    input: z.strictObject({ widget: entityId, a: z.number().optional(), b: z.number().optional() }),
    effects: ['view'],
    async run({ widget, a, b }, context) {
      if (!context.view.getState().cursors[widget]) await widgetOfKind(context, widget, 'plot');
      const { [widget]: before, ...others } = context.view.getState().cursors;
      const either = a ?? b;
      if (either === undefined) return context.view.setState({ cursors: others });
      context.view.setState({
        cursors: { ...others, [widget]: [a ?? before?.[0] ?? either, b ?? before?.[1] ?? either] },
      });
    },
  }),
  defineCommand({
    name: 'view.rearm',
    summary:
      'Make a scope in single mode catch the first trigger after a time: by default now, or the start of a paused range or recording.',
    input: z.strictObject({ widget: entityId, after: z.number().optional() }),
    effects: ['view'],
    async run({ widget, after }, context) {
      const { engine, view } = context;
      const { channels, triggerChannel: id = channels[0]! } = await widgetOfKind(context, widget, 'scope');
      const { axis } = (await engine.snapshot()).channels.find((channel) => channel.id === id) ?? {};
      const range = axis === undefined ? undefined : rangesNow(view.getState())[axis];
      const newestS = axis === LIVE_AXIS ? (await engine.read({ id, last: 1 })).times[0] : undefined;
      const afterS = after ?? range?.fromS ?? newestS ?? -Number.MAX_VALUE;
      view.setState(({ armedS }) => ({ armedS: { ...armedS, [widget]: afterS } }));
    },
  }),
] as const;
