import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { suggestWidgets, widgetIdFor, widgetsIn, widgetsOf } from '../core/project/autoDashboard';
import { entityId } from '../core/project/ids';
import { overlaps } from '../core/project/placement';
import { MAIN_WORKSPACE } from '../core/project/project';
import { channelsOf } from '../core/project/references';
import { box } from '../core/project/widget';
import { defineCommand, defineEdit } from './command';
import { addWidget, channelsIn, entryOf, place, shownIn, takeOverDashboard, widgetToEdit } from './editing';

const workspace = entityId.optional().meta({ input: 'workspace' });

export const dashboardCommands = [
  defineEdit({
    name: 'dashboard.arrange',
    label: 'Arrange widgets',
    summary: 'Move and resize widgets: a box for each widget id.',
    input: z.strictObject({ boxes: z.record(entityId, box) }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { boxes }, facts) {
      for (const [id, at] of Object.entries(boxes)) Object.assign(widgetToEdit(draft, facts, id).box, at);
      // A drag sends every box, and those need no room made.
      const all = Object.entries(draft.widgets).map(([id, widget]) => ({
        id,
        home: widget.workspace,
        at: { ...widget.box },
      }));
      for (const { id, home, at } of all) {
        const isCovering =
          id in boxes && all.some((other) => other.id !== id && other.home === home && overlaps(at, other.at));
        if (isCovering) place(draft, id, home, { ...draft.widgets[id]!.box });
      }
    },
  }),
  defineEdit({
    name: 'dashboard.fill',
    label: 'Show new channels',
    summary: 'Add widgets for the channels that no workspace shows: those of one source, or of all.',
    input: z.strictObject({ source: entityId.optional(), workspace }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { source, workspace: home = MAIN_WORKSPACE }, facts) {
      takeOverDashboard(draft, facts, home);
      const shown = new Set(Object.values(shownIn(draft, facts)).flatMap(channelsOf));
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
      for (const spec of suggestWidgets(homeless))
        addWidget(draft, spec, { id: widgetIdFor(spec, shownIn(draft, facts)), workspace: home });
    },
  }),
  defineEdit({
    name: 'dashboard.reset',
    label: 'Reset dashboard',
    summary: `Remove the widgets of the workspace "${MAIN_WORKSPACE}", and make it automatic again.`,
    input: z.strictObject({}),
    effects: ['edit', 'delete'],
    role: 'user',
    apply(draft) {
      for (const id of Object.keys(widgetsIn(draft.widgets, MAIN_WORKSPACE))) delete draft.widgets[id];
      draft.workspaces[MAIN_WORKSPACE]!.automatic = true;
    },
  }),
  defineCommand({
    name: 'dashboard.check',
    summary:
      'Find tiles that overlap, are too small, lack a channel or data, or have a range that misses the data. Some come with a fix, as the steps of a change.',
    input: z.strictObject({ workspace }),
    effects: ['read'],
    async run({ workspace: home }, services) {
      if (home) entryOf(services.project.history.project.workspaces, 'workspace', home);
      const { checkLayout } = await import('./dashboard/layoutCheck');
      return checkLayout(services, (_id, widget) => (home ?? widget.workspace) === widget.workspace);
    },
  }),
  defineCommand({
    name: 'view.fullScreen',
    summary: 'Give the screen to the dashboard or to one widget, or take it back.',
    input: z.strictObject({ on: z.boolean().default(true), widget: entityId.optional() }),
    // It hides the assistant's cards, so it is not the assistant's to do.
    effects: ['private', 'view'],
    role: 'operator',
    async run({ on, widget }, { view, project, engine }) {
      if (!on) return view.setState({ fullScreen: undefined });
      const widgets = widgetsOf(project.history.project, (await engine.snapshot()).channels);
      const shown = widget ? entryOf(widgets, 'widget', widget).workspace : view.getState().workspace;
      view.setState({ page: 'dashboard', workspace: shown, fullScreen: { widget } });
    },
  }),
] as const;
