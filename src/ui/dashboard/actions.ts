// What the editor's buttons, keys and drops do: a command, then the focus and an announcement.
import type { Fix } from '../../commands/dashboard/layoutProblem';
import { widgetsIn } from '../../core/project/autoDashboard';
import type { Box, Widget, WidgetSpec } from '../../core/project/widget';
import { countOf } from '../../core/text';
import type { App } from '../app';
import { attempt } from '../shell/attempt';
import { inReadingOrder, reordered } from './layout';
import { tileName } from './tileName';
import { shownWorkspace } from './useEditor';
import { revealSoon } from './useRevealing';

function nameOf({ status }: App, id: string): string {
  const { widgets, labels } = status.getState();
  return tileName(widgets[id]!, labels);
}

const tilesOf = (app: App): Record<string, Widget> => widgetsIn(app.status.getState().widgets, shownWorkspace(app));

/** The ids of the workspace on show, in reading order. */
export const tileOrder = (app: App): string[] => inReadingOrder(tilesOf(app)).map(([id]) => id);

/** Opens the inspector. What was typed for another widget is saved first, and keeps it open if that fails. */
export const inspect = (app: App, id: string): void =>
  attempt(app, async () => {
    const open = app.editor.getState().inspected;
    if (open?.id === id) return;
    if (open && Object.keys(open.patch).length > 0) await app.run('widget.update', { id: open.id, ...open.patch });
    app.editor.setState({ inspected: { id, patch: {}, previewed: {} } });
  });

/** Adds to the workspace on show, as one step of history. The box is for the first. */
export const addTiles = (app: App, specs: WidgetSpec[], then: 'inspect' | 'focus', box?: Box): void =>
  attempt(app, async () => {
    const workspace = shownWorkspace(app);
    const all = specs.map((spec, i) => ({ ...spec, workspace, box: i === 0 ? box : undefined }));
    const steps = all.map((args) => ({ command: 'widget.add', args }));
    const [{ id }] = (await app.run('project.change', { steps })) as [{ id: string }];
    const isInspected = then === 'inspect' && specs.length === 1;
    const announcement = `Added ${specs.length === 1 ? nameOf(app, id) : countOf(specs.length, 'tile')}.`;
    app.editor.setState({ announcement, focused: isInspected ? undefined : id });
    if (isInspected) inspect(app, id);
  });

export const duplicateTile = (app: App, id: string): void =>
  attempt(app, async () => {
    const { id: copy } = await app.run('widget.duplicate', { id });
    app.editor.setState({ focused: copy, announcement: `Duplicated ${nameOf(app, copy)}.` });
  });

/** For a tile that leaves the workspace. The focus goes to the next, or the one before, or the button that adds one. */
function takeAway(app: App, id: string, command: () => Promise<unknown>, outcome: string): void {
  const order = tileOrder(app);
  const heir = order[order.indexOf(id) + 1] ?? order[order.indexOf(id) - 1];
  const announcement = `${nameOf(app, id)} ${outcome}.`;
  attempt(app, async () => {
    await command();
    app.editor.setState({ focused: heir, announcement });
    if (!heir) document.querySelector<HTMLElement>('.toolbar [aria-label="Add widget"]')?.focus();
  });
}

export const removeTile = (app: App, id: string): void =>
  takeAway(app, id, () => app.run('widget.remove', { id }), 'removed');

export function moveTile(app: App, id: string, workspace: string): void {
  const { name } = app.project.getState().project.workspaces[workspace]!;
  takeAway(app, id, () => app.run('widget.update', { id, workspace }), `moved to ${name}`);
}

/** One place up or down a phone's stack. */
export const shiftTile = (app: App, id: string, by: 1 | -1): void =>
  attempt(app, async () => {
    await app.run('dashboard.arrange', { boxes: reordered(tilesOf(app), id, by) });
    app.editor.setState({ focused: id, announcement: `${nameOf(app, id)} moved ${by < 0 ? 'up' : 'down'}.` });
    revealSoon(id);
  });

export const changeTile = (app: App, id: string, patch: object): void =>
  attempt(app, async () => {
    await app.run('widget.update', { id, ...patch });
    app.editor.setState({ focused: id, announcement: `It is now ${nameOf(app, id)}.` });
  });

export const applyFix = (app: App, { label, steps }: Fix): void =>
  attempt(app, async () => {
    await app.run('project.change', { steps });
    app.editor.setState({ announcement: `Done: ${label}.` });
  });

export const duplicateWorkspace = (app: App, id: string): void =>
  attempt(app, async () => {
    const { id: workspace } = await app.run('workspace.duplicate', { id });
    await app.run('view.show', { workspace });
  });
