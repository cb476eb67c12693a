import * as z from 'zod';
import { redo, undo, undoTurn } from '../core/project/history';
import { displayName } from '../core/project/ids';
import type { Context } from './command';
import { defineCommand, defineEdit } from './command';
import { batchInput } from './registry';

const nothing = z.strictObject({});
const stored = z.strictObject({ id: z.string() });

/** A waiting card and a paused view belong to the project being left. */
async function leave({ assistant, view }: Context): Promise<void> {
  await assistant.stop();
  view.setState({ range: undefined, hidden: [] });
}

export const projectCommands = [
  defineCommand({
    name: 'project.get',
    summary: 'The project document: sources, channel settings, computed channels and widgets.',
    input: nothing,
    effects: ['read'],
    run: (_input, { project }) => structuredClone(project.history.project),
  }),
  defineEdit({
    name: 'project.rename',
    label: 'Rename project',
    summary: 'Rename the project.',
    input: z.strictObject({ name: displayName }),
    effects: ['edit'],
    apply: (draft, { name }) => void (draft.name = name),
  }),
  defineCommand({
    name: 'project.change',
    summary: 'Apply several edits as one: all or none, with one undo.',
    input: batchInput,
    effects: ['private'],
    run: (batch, { change }) => change(batch),
  }),
  defineCommand({
    name: 'project.undo',
    summary: "Undo the last edit, or all the edits of one of the assistant's turns. Returns the document.",
    input: z.strictObject({ turn: z.string().optional() }),
    effects: ['private'],
    async run({ turn }, { project }) {
      await project.advance(turn === undefined ? undo(project.history) : undoTurn(project.history, turn));
      return structuredClone(project.history.project);
    },
  }),
  defineCommand({
    name: 'project.redo',
    summary: 'Redo the last edit that was undone. Returns the document.',
    input: nothing,
    effects: ['private'],
    async run(_input, { project }) {
      await project.advance(redo(project.history));
      return structuredClone(project.history.project);
    },
  }),
  defineCommand({
    name: 'project.list',
    summary: 'The projects saved in this browser.',
    input: nothing,
    effects: ['private'],
    run: (_input, { project }) => project.list(),
  }),
  defineCommand({
    name: 'project.new',
    summary: 'Disconnect all sources and start an empty project. The current one stays saved.',
    input: nothing,
    effects: ['private'],
    run: (_input, context) => leave(context).then(() => context.project.create()),
  }),
  defineCommand({
    name: 'project.open',
    summary: 'Disconnect all sources and open a saved project.',
    input: stored,
    effects: ['private'],
    run: ({ id }, context) => leave(context).then(() => context.project.open(id)),
  }),
  defineCommand({
    name: 'project.delete',
    summary: 'Delete a saved project that is not open.',
    input: stored,
    effects: ['private'],
    run: ({ id }, { project }) => project.remove(id),
  }),
] as const;
