import * as z from 'zod';
import { entityId } from '../core/project/ids';
import { isControl } from '../core/project/widgets/controls';
import { controlFingerprint } from '../core/send/fingerprint';
import { defineCommand } from './command';
import { entryOf } from './editing';
import { nothing } from './inputs';
import { MODES } from './policy';

export const LEAST_PASSPHRASE_LENGTH = 10;

const passphrase = z.string().min(1, 'Enter the passphrase.').max(1000);
const newPassphrase = z
  .string()
  .min(LEAST_PASSPHRASE_LENGTH, `Use at least ${LEAST_PASSPHRASE_LENGTH} characters. A few unrelated words do well.`)
  .max(1000);
const isAllowed = z.boolean().optional();

export const adminCommands = [
  defineCommand({
    name: 'admin.status',
    summary: "Whether an admin passphrase locks this tab, the assistant's ceiling, and how keys are kept.",
    input: nothing,
    effects: ['private', 'read'],
    role: 'operator',
    async run(_input, { admin }) {
      await admin.refresh();
      const { record, isUnlocked } = admin.store.getState();
      const { lock, keys = 'browser' } = record;
      const state = !lock ? 'open' : lock.isOperating ? 'operator' : isUnlocked ? 'unlocked' : 'locked';
      return { state, keys, idleMinutes: lock?.idleMinutes, ceiling: lock && { ...lock.ceiling } };
    },
  }),
  defineCommand({
    name: 'admin.setPassphrase',
    summary: 'Set the admin passphrase that locks a shared computer. To change it, give the present one too.',
    input: z.strictObject({ passphrase: passphrase.optional(), newPassphrase }),
    effects: ['private'],
    run: async (input, { admin }) => (await admin.desk()).changePassphrase(input.passphrase, input.newPassphrase),
  }),
  defineCommand({
    name: 'admin.removePassphrase',
    summary: "Remove the admin passphrase, and with it the lock and the assistant's ceiling. Keys are kept.",
    input: z.strictObject({ passphrase }),
    effects: ['private'],
    run: async (input, { admin }) => (await admin.desk()).changePassphrase(input.passphrase, undefined),
  }),
  defineCommand({
    name: 'admin.unlock',
    summary: 'Unlock this tab with the admin passphrase, until it is reloaded, locked or left idle.',
    input: z.strictObject({ passphrase }),
    effects: ['private'],
    role: 'user',
    run: async (input, { admin }) => (await admin.desk()).unlock(input.passphrase),
  }),
  defineCommand({
    name: 'admin.lock',
    summary: 'Lock every tab now.',
    input: nothing,
    effects: ['private'],
    role: 'operator',
    run: async (_input, { admin }) => (await admin.desk()).lock(),
  }),
  defineCommand({
    name: 'admin.settings',
    summary: 'Set the idle time before locking, and the most that the assistant and outside agents may do.',
    input: z.strictObject({
      idleMinutes: z.int().min(1).max(480).optional(),
      assistant: isAllowed,
      mode: z.enum(MODES).optional(),
      deviceControl: isAllowed,
      macros: isAllowed,
      network: isAllowed,
    }),
    effects: ['private'],
    run: async ({ idleMinutes, ...ceiling }, { admin }) =>
      (await admin.desk()).configure((settings) => {
        settings.idleMinutes = idleMinutes ?? settings.idleMinutes;
        Object.assign(
          settings.ceiling,
          Object.fromEntries(Object.entries(ceiling).filter(([, value]) => value !== undefined)),
        );
      }),
  }),
  defineCommand({
    name: 'admin.protectKeys',
    summary: 'Keep API keys, passwords and tokens in the browser, wrapped by the passphrase, or until the tab closes.',
    input: z.strictObject({ by: z.enum(['browser', 'passphrase', 'tab']) }),
    effects: ['private'],
    run: async ({ by }, { admin }) => (await admin.desk()).protectKeys(by),
  }),
  defineCommand({
    name: 'operator.enter',
    summary:
      'Start operator mode (a kiosk) in every tab: only these workspaces of this project, by default all, and these controls.',
    input: z.strictObject({ workspaces: z.array(entityId).min(1).optional(), controls: z.array(entityId).default([]) }),
    effects: ['private'],
    async run(input, { admin, project: session, senders, view }) {
      const { project } = session.history;
      if (Object.keys(project.sources).length === 0)
        throw new Error('This project has no source, so an operator would see nothing. Add one first.');
      const workspaces = input.workspaces ?? Object.keys(project.workspaces);
      for (const id of workspaces) entryOf(project.workspaces, 'workspace', id);
      const controls: Record<string, string> = {};
      for (const id of input.controls) {
        const widget = entryOf(project.widgets, 'widget', id);
        if (!isControl(widget)) throw new Error(`${id} is a ${widget.kind}, not a control.`);
        if (!workspaces.includes(widget.workspace)) throw new Error(`${id} is in a workspace that is not permitted.`);
        controls[id] = controlFingerprint(project, widget);
      }
      const desk = await admin.desk();
      await desk.configure((settings) => {
        settings.isOperating = true;
        settings.permitted = { project: session.id, workspaces, controls };
      });
      desk.lock();
      // An operator cannot confirm a control's first use, so permitting it does.
      for (const id of input.controls) await senders.trust(project, id);
      view.setState({ page: 'dashboard' });
    },
  }),
  defineCommand({
    name: 'operator.leave',
    summary: 'End operator mode in every tab, and unlock this one.',
    input: z.strictObject({ passphrase }),
    effects: ['private'],
    role: 'operator',
    async run(input, { admin }) {
      const desk = await admin.desk();
      await desk.unlock(input.passphrase);
      await desk.configure((settings) => (settings.isOperating = false));
    },
  }),
] as const;
