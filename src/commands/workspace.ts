import * as z from 'zod';
import { widgetIdFor, widgetsIn } from '../core/project/autoDashboard';
import { displayName, entityId } from '../core/project/ids';
import type { Project } from '../core/project/project';
import { MAIN_WORKSPACE, workspaceOrder } from '../core/project/project';
import { defineEdit } from './command';
import { entryOf, newIdIn, shownIn } from './editing';

const existing = entityId.meta({ input: 'workspace' });

function addWorkspace({ workspaces }: Project, name: string, wantedId?: string): string {
  const id = newIdIn(workspaces, 'workspace', name, wantedId);
  const position = 1 + Math.max(...Object.values(workspaces).map((workspace) => workspace.position ?? 0));
  workspaces[id] = { name, automatic: false, position };
  return id;
}

export const workspaceCommands = [
  defineEdit({
    name: 'workspace.add',
    label: 'Add workspace',
    summary: 'Add an empty workspace: a tab of widgets. Give it an id to add widgets to it in the same change.',
    input: z.strictObject({ name: displayName, id: entityId.optional() }),
    effects: ['edit'],
    role: 'user',
    apply: (draft, { name, id }) => ({ id: addWorkspace(draft, name, id) }),
  }),
  defineEdit({
    name: 'workspace.update',
    label: 'Change workspace',
    summary: 'Rename a workspace, or move its tab to a position, counted from 0.',
    input: z.strictObject({ id: existing, name: displayName.optional(), position: z.int().min(0).optional() }),
    effects: ['edit'],
    role: 'user',
    apply({ workspaces }, { id, name, position }) {
      const workspace = entryOf(workspaces, 'workspace', id);
      if (name) workspace.name = name;
      const order = workspaceOrder(workspaces);
      if (position === undefined || position === order.indexOf(id)) return;
      const moved = order.filter((other) => other !== id).toSpliced(position, 0, id);
      for (const [i, each] of moved.entries()) workspaces[each]!.position = i;
    },
  }),
  defineEdit({
    name: 'workspace.duplicate',
    label: 'Duplicate workspace',
    summary: 'Add a copy of a workspace, with its widgets.',
    input: z.strictObject({ id: existing, name: displayName.optional() }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id, name }, facts) {
      const original = entryOf(draft.workspaces, 'workspace', id);
      const copy = addWorkspace(draft, name ?? `${original.name.slice(0, 73)} (copy)`);
      const taken = { ...shownIn(draft, facts) };
      for (const widget of Object.values(widgetsIn(taken, id))) {
        const widgetId = widgetIdFor(widget, taken);
        // A deep copy, or a later step of this change would edit both.
        taken[widgetId] = draft.widgets[widgetId] = { ...JSON.parse(JSON.stringify(widget)), workspace: copy };
      }
      return { id: copy };
    },
  }),
  defineEdit({
    name: 'workspace.remove',
    label: 'Remove workspace',
    summary: 'Remove a workspace and its widgets.',
    input: z.strictObject({ id: existing }),
    effects: ['edit', 'delete'],
    role: 'user',
    apply(draft, { id }) {
      const { name } = entryOf(draft.workspaces, 'workspace', id);
      if (id === MAIN_WORKSPACE) throw new Error(`${name} is always there. dashboard.reset makes it automatic again.`);
      for (const widget of Object.keys(widgetsIn(draft.widgets, id))) delete draft.widgets[widget];
      delete draft.workspaces[id];
    },
  }),
] as const;
