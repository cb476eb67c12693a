import * as z from 'zod';
import { DEMOS } from '../core/devices/demos';
import { STARTER_NAMES } from '../core/devices/starterNames';
import { Pacer } from '../core/pacer';
import { edited } from '../core/project/drafting';
import { redo, undo } from '../core/project/history';
import { displayName } from '../core/project/ids';
import { withoutImageBytes } from '../core/project/image';
import { withNewInstances } from '../core/project/project';
import { undoTurn } from '../core/project/undoTurn';
import { sweep } from './analysis/keeping';
import { withoutDbcBytes } from './can/withoutDbcBytes';
import type { Context } from './command';
import { defineCommand, defineEdit } from './command';
import { nothing } from './inputs';
import { batchInput } from './registry/invocation';
import { startView } from './viewState';

const stored = z.strictObject({ id: z.string() });

/** A waiting card and a paused view belong to the project being left. */
async function leave({ assistant, view }: Context): Promise<void> {
  await assistant.stopAll();
  view.setState({ ...startView(), windowS: view.getState().windowS });
}

export const projectCommands = [
  defineCommand({
    name: 'project.get',
    summary:
      'The project document: sources, channel settings, computed channels, variables and widgets. It has only what was set: channel.list has every channel, and widget.list the automatic widgets.',
    input: nothing,
    effects: ['read'],
    run: (_input, { project: { history }, caller }) =>
      // Results are device data, which analysis.inspect gives with consent.
      structuredClone(
        caller ? { ...withoutImageBytes(withoutDbcBytes(history.project)), results: {}, imports: {} } : history.project,
      ),
  }),
  defineEdit({
    name: 'project.rename',
    label: 'Rename project',
    summary: 'Rename the project.',
    input: z.strictObject({ name: displayName }),
    effects: ['edit'],
    role: 'user',
    apply: (draft, { name }) => void (draft.name = name),
  }),
  defineCommand({
    name: 'project.change',
    summary: 'Apply several edits as one: all or none, with one undo.',
    input: batchInput,
    effects: ['private'],
    role: 'user',
    run: (batch, { change }) => change(batch),
  }),
  defineCommand({
    name: 'project.undo',
    summary: "Undo the last edit, or all the edits of one of the assistant's turns. Returns the document.",
    input: z.strictObject({ turn: z.string().optional() }),
    effects: ['private'],
    role: 'user',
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
    role: 'user',
    async run(_input, { project }) {
      await project.advance(redo(project.history));
      return structuredClone(project.history.project);
    },
  }),
  defineCommand({
    name: 'project.list',
    summary: 'The projects saved in this browser.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'user',
    run: (_input, { project }) => project.list(),
  }),
  defineCommand({
    name: 'project.new',
    summary: 'Disconnect all sources and start an empty project. The current one stays saved.',
    input: nothing,
    effects: ['private'],
    role: 'user',
    run: (_input, context) => leave(context).then(() => context.project.create()),
  }),
  defineCommand({
    name: 'project.starter',
    summary: 'Disconnect all sources and start a ready-made project around a demo device. The current one stays saved.',
    input: z.strictObject({ name: z.enum(STARTER_NAMES) }),
    effects: ['private'],
    role: 'user',
    async run({ name: id }, { run, change }) {
      const { steps, arms = [], ...settings } = (await import('./starters')).STARTERS[id];
      await run('project.new', {});
      const all = [
        ['project.rename', { name: DEMOS[id].title }],
        ['source.add', { id, link: { kind: 'demo', device: id }, ...settings }],
        ...steps,
      ];
      await change({ steps: all.map(([command, args]) => ({ command, args })) });
      await run('source.connect', { id });
      for (const poll of arms) {
        const { hash } = (await run('sender.preview', { id: poll })) as { hash: string };
        await run('sender.arm', { id: poll, hash });
      }
    },
  }),
  defineCommand({
    name: 'project.open',
    summary: 'Disconnect all sources and open a saved project.',
    input: stored,
    effects: ['private'],
    role: 'user',
    run: ({ id }, context) => leave(context).then(() => context.project.open(id)),
  }),
  defineCommand({
    name: 'project.renameSaved',
    summary: 'Rename a saved project that is not open.',
    input: stored.extend({ name: displayName }),
    effects: ['private'],
    role: 'user',
    run: ({ id, name }, { project }) => project.renameSaved(id, name),
  }),
  defineCommand({
    name: 'project.duplicate',
    summary: 'Save a copy of a project, by default the open one.',
    input: stored.partial(),
    effects: ['private'],
    role: 'user',
    async run({ id }, { project }) {
      const copy = withNewInstances(await project.read(id), () => crypto.randomUUID());
      return { id: await project.add({ ...copy, name: `${copy.name.slice(0, 73)} (copy)` }) };
    },
  }),
  defineCommand({
    name: 'project.versions',
    summary: 'Earlier states of the open project, the newest first, each with what restoring it would change.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'user',
    async run(_input, { project, engine }) {
      const before = project.history.project;
      const { channels } = await engine.snapshot();
      const { describeChange } = await import('../core/project/describeChange');
      const pacer = new Pacer();
      const versions = [];
      for (const { savedMs, project: after } of await project.versions()) {
        if (pacer.isDue) await pacer.breathe();
        versions.push({ savedMs, changes: describeChange({ before, after, shown: before.widgets }, channels) });
      }
      return versions;
    },
  }),
  defineCommand({
    name: 'project.restore',
    summary: 'Go back to one of project.versions. The present state becomes a version, and undo takes it back.',
    input: z.strictObject({ savedMs: z.number() }),
    effects: ['private'],
    role: 'user',
    async run({ savedMs }, { project }) {
      const version = (await project.versions()).find((each) => each.savedMs === savedMs);
      if (!version) throw new Error('There is no version of that time. project.versions lists them.');
      await project.keepVersion();
      await project.advance(
        edited(project.history, 'Restore version', (draft) => Object.assign(draft, version.project)),
      );
    },
  }),
  defineCommand({
    name: 'project.delete',
    summary: 'Delete a saved project that is not open, with its versions. Its captures stay.',
    input: stored,
    effects: ['private'],
    role: 'user',
    run: ({ id }, context) => context.project.remove(id).then(() => sweep(context)),
  }),
] as const;
