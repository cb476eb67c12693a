import * as z from 'zod';
import { widgetsOf } from '../core/project/autoDashboard';
import { channelId, entityId } from '../core/project/ids';
import { channelsOf } from '../core/project/widget';
import { defineCommand } from './command';

export const SHORTEST_WINDOW_S = 1e-6;
export const LONGEST_WINDOW_S = 366 * 86_400;

export const traceKey = (widget: string, channel: string): string => `${widget} ${channel}`;

export const viewCommands = [
  defineCommand({
    name: 'view.live',
    summary: 'Make the plots follow the newest data, with a window of this many seconds.',
    input: z.strictObject({
      windowS: z.union([z.number().min(SHORTEST_WINDOW_S).max(LONGEST_WINDOW_S), z.literal('auto')]).optional(),
    }),
    effects: ['view'],
    run: ({ windowS }, { view }) => view.setState({ range: undefined, windowS: windowS ?? view.getState().windowS }),
  }),
  defineCommand({
    name: 'view.pause',
    summary: 'Hold the plots where they are. Data keeps arriving.',
    input: z.strictObject({}),
    effects: ['view'],
    async run(_input, { view, engine, project }) {
      const { windowS, range } = view.getState();
      if (range) return { from: range.fromS, to: range.toS };
      const { channels } = await engine.snapshot();
      const readings = Object.values(widgetsOf(project.history.project, channels)).flatMap(channelsOf);
      const frame = (await engine.view({ span: { windowS }, cursorS: undefined, traces: [], readings }))!;
      view.setState({ range: frame.range });
      return { from: frame.range.fromS, to: frame.range.toS };
    },
  }),
  defineCommand({
    name: 'view.range',
    summary: 'Pause the plots on a range of time, in seconds.',
    input: z
      .strictObject({ from: z.number(), to: z.number() })
      .refine(
        ({ from, to }) => to - from >= SHORTEST_WINDOW_S / 2 && to - from <= 2 * LONGEST_WINDOW_S,
        'to must come after from, by a microsecond to a year.',
      ),
    effects: ['view'],
    run: ({ from, to }, { view }) => view.setState({ range: { fromS: from, toS: to } }),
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
] as const;
