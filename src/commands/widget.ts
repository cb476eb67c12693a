import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { suggestWidgets, widgetsOf } from '../core/project/autoDashboard';
import { entityId } from '../core/project/ids';
import { makeWayFor } from '../core/project/placement';
import type { Project } from '../core/project/project';
import { MAIN_WORKSPACE } from '../core/project/project';
import type { WidgetSpec } from '../core/project/widget';
import { channelsOf } from '../core/project/references';
import { box, WIDGET_KINDS, widgetSchemaWith } from '../core/project/widget';
import type { Facts } from './command';
import { defineCommand, defineEdit } from './command';
import { addWidget, applyPatch, channelsIn, checkChannel, entryOf, patchOf, takeOverDashboard } from './editing';

const anyOption: z.ZodRawShape = Object.assign({}, ...Object.values(WIDGET_KINDS).map(({ options }) => options.shape));

/** `kept` were there before, and need not be live now. */
function checkChannels(draft: Project, facts: Facts, spec: WidgetSpec, kept: string[] = []): void {
  if (spec.kind === 'plot' && new Set(spec.channels).size < spec.channels.length)
    spec.channels = [...new Set(spec.channels)];
  for (const channel of channelsOf(spec)) if (!kept.includes(channel)) checkChannel(draft, facts, channel);
}

function clearTheWay(draft: Project, id: string): void {
  const others = Object.entries(draft.widgets).filter(([other]) => other !== id);
  makeWayFor(
    draft.widgets[id]!.box,
    others.map(([, widget]) => widget.box),
  );
}

export const widgetCommands = [
  defineCommand({
    name: 'widget.list',
    summary: 'The widgets on the dashboard by id, automatic ones included.',
    input: z.strictObject({}),
    effects: ['read'],
    async run(_input, { project, engine }) {
      const { channels } = await engine.snapshot();
      return widgetsOf(project.history.project, channels);
    },
  }),
  defineEdit({
    name: 'widget.add',
    label: 'Add widget',
    summary:
      'Add a widget. Without min and max its range follows the data. Without a box a plot may shrink to make room, or the dashboard scrolls to it. The screen is 12 by 12.',
    input: widgetSchemaWith({ id: entityId.optional(), box: box.optional() }),
    effects: ['edit'],
    apply(draft, { id: wanted, box: place, ...spec }, facts) {
      takeOverDashboard(draft, facts);
      if (wanted && wanted in draft.widgets)
        throw new Error(`id: there is already a widget "${wanted}". Use widget.update, or another id.`);
      checkChannels(draft, facts, spec);
      const id = addWidget(draft, spec, wanted, place);
      clearTheWay(draft, id);
      return { id, box: { ...draft.widgets[id]!.box } };
    },
  }),
  defineEdit({
    name: 'widget.update',
    label: 'Change widget',
    summary: 'Change some options of a widget. null resets one. channels replaces the whole list.',
    input: z.strictObject({ id: entityId, ...patchOf(anyOption), box: box.optional() }) as z.ZodType<
      { id: string },
      { id: string } & Record<string, unknown>
    >,
    effects: ['edit'],
    apply(draft, { id, ...patch }, facts) {
      takeOverDashboard(draft, facts);
      const widget = entryOf(draft.widgets, 'widget', id);
      const options = Object.keys(WIDGET_KINDS[widget.kind].options.shape);
      for (const [key, value] of Object.entries(patch)) {
        if (key !== 'box' && !options.includes(key))
          throw new Error(`${key}: a ${widget.kind} has only ${options.join(', ')}.`);
        if (value === null && key.startsWith('channel'))
          throw new Error(`${key}: a widget needs a channel. Use widget.remove to remove it.`);
      }
      const kept = [...channelsOf(widget)];
      applyPatch(widget, patch);
      checkChannels(draft, facts, widget, kept);
      clearTheWay(draft, id);
    },
  }),
  defineEdit({
    name: 'widget.remove',
    label: 'Remove widget',
    summary: 'Remove a widget.',
    input: z.strictObject({ id: entityId }),
    effects: ['edit'],
    apply(draft, { id }, facts) {
      takeOverDashboard(draft, facts);
      entryOf(draft.widgets, 'widget', id);
      delete draft.widgets[id];
    },
  }),
  defineEdit({
    name: 'dashboard.arrange',
    label: 'Arrange widgets',
    summary: 'Move and resize widgets: a box for each widget id.',
    input: z.strictObject({ boxes: z.record(entityId, box) }),
    effects: ['edit'],
    apply(draft, { boxes }, facts) {
      takeOverDashboard(draft, facts);
      for (const [id, place] of Object.entries(boxes)) applyPatch(entryOf(draft.widgets, 'widget', id).box, place);
      for (const id of Object.keys(boxes)) clearTheWay(draft, id);
    },
  }),
  defineEdit({
    name: 'dashboard.fill',
    label: 'Show new channels',
    summary: 'Add widgets for the channels that the dashboard does not show: those of one source, or of all.',
    input: z.strictObject({ source: entityId.optional() }),
    effects: ['edit'],
    apply(draft, { source }, facts) {
      takeOverDashboard(draft, facts);
      const shown = new Set(Object.values(draft.widgets).flatMap(channelsOf));
      const plots = Object.values(draft.widgets).filter((widget) => widget.kind === 'plot');
      const missing = channelsIn(draft, facts).filter(
        (info) => !shown.has(info.id) && (source ?? info.source) === info.source,
      );
      const homeless = [];
      for (const info of missing) {
        const homes = plots.filter(
          ({ channels }) => channels.includes(info.over ?? '') && channels.length < LIMITS.channelsPerPlot,
        );
        for (const plot of homes) plot.channels.push(info.id);
        if (homes.length === 0) homeless.push(info);
      }
      for (const spec of suggestWidgets(homeless)) addWidget(draft, spec);
    },
  }),
  defineEdit({
    name: 'dashboard.reset',
    label: 'Reset dashboard',
    summary: 'Remove all widgets and go back to the automatic dashboard.',
    input: z.strictObject({}),
    effects: ['edit', 'delete'],
    apply(draft) {
      for (const id of Object.keys(draft.widgets)) delete draft.widgets[id];
      draft.workspaces[MAIN_WORKSPACE]!.automatic = true;
    },
  }),
] as const;
