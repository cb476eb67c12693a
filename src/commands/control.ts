import * as z from 'zod';
import { bytesOfHex } from '../core/decode/binary/bytes';
import { LIMITS } from '../core/limits';
import { targetOf } from '../core/network/address';
import { channelId, entityId } from '../core/project/ids';
import { payload } from '../core/project/payload';
import type { Project } from '../core/project/project';
import type { Control } from '../core/project/widgets/controls';
import { controlValue, isControl } from '../core/project/widgets/controls';
import type { ControlSend } from '../core/send/api';
import { valueFor } from '../core/send/controlValue';
import { controlFingerprint, namesIn } from '../core/send/fingerprint';
import { spellBytes } from '../core/send/spell';
import { hexOf } from '../core/text';
import { isPermittedControl, operatorIf, permittedIn } from './admin/roles';
import type { Context } from './command';
import { defineCommand } from './command';
import { sendSummary } from './connection';
import { entryOf } from './editing';
import type { Described } from './services/senderService';
import { hashOf } from './services/senderService';

const setting = z.strictObject({ id: entityId, value: z.union([...controlValue.options, z.boolean()]).optional() });

export const NOT_CONFIRMED =
  'You did not write this control as it is now. Confirm its bytes on its tile, or with control.preview and control.confirm.';

/** `text` is hex too, unless the bytes are text. */
export const shownBytes = (bytes: Uint8Array): { text: string; hex: string } => ({
  text: spellBytes(bytes),
  hex: hexOf(bytes),
});

function controlOf({ widgets }: Project, id: string): Control {
  const widget = entryOf(widgets, 'widget', id);
  if (!isControl(widget)) throw new Error(`${id} is a ${widget.kind}, not a control.`);
  return widget;
}

function sendOf(
  project: Project,
  { id, value }: z.output<typeof setting>,
): ControlSend & { content: Exclude<ControlSend['content'], Uint8Array> } {
  const control = controlOf(project, id);
  const { source, kind } = control;
  return {
    control: id,
    source,
    instance: entryOf(project.sources, 'source', source).instance,
    content: { payload: control.payload, value: valueFor(control, value) },
    topic: control.payload.topic,
    isReplaceable: kind === 'slider' || kind === 'knob',
  };
}

/** A call's bytes are made once, unless the control changes, because a channel in them moves while the card waits. */
async function described(
  input: z.output<typeof setting>,
  { project: { history }, senders }: Context,
): Promise<Described> {
  const { project } = history;
  const control = controlOf(project, input.id);
  const fingerprint = controlFingerprint(project, control);
  const known = senders.described.get(input);
  if (known?.fingerprint === fingerprint) return known;
  const send = sendOf(project, input);
  const content = await senders.desk
    .encode(control.payload, send.content.value, control.source)
    .catch((cause: unknown) => {
      // The reason may quote a channel, which takes consent.
      if (namesIn(control.payload, project).channels.length === 0) throw cause;
      throw new Error('Its bytes cannot be made. control.preview says why.', { cause });
    });
  const made = { ...send, content, fingerprint, isReplaceable: false };
  senders.described.set(input, made);
  return made;
}

export const controlCommands = [
  defineCommand({
    name: 'control.set',
    summary:
      'Operate a control widget, which sends its payload. The value is a number, true or false for a toggle, a string for text, a choice for select, and none for a button.',
    input: setting,
    effects: ['device'],
    isLoggedByWriteGate: true,
    roleFor: ({ id }, services) =>
      operatorIf(isPermittedControl(permittedIn(services), services.project.history.project, id), services),
    async describe(input, context) {
      const { title = input.id } = controlOf(context.project.history.project, input.id);
      const { source, topic, content } = await described(input, context);
      const action = input.value === undefined ? `Press ${title}` : `Set ${title} to ${JSON.stringify(input.value)}`;
      const summary = sendSummary({ id: source, topic }, content, context);
      return { ...summary, title: `${action}, which sends to ${targetOf(source, summary.topic)}` };
    },
    async run(input, { project: { history }, senders }, sender) {
      const isUser = sender.kind === 'user';
      const send = isUser ? sendOf(history.project, input) : senders.described.get(input);
      if (!send) throw new Error('Its bytes were not approved, so nothing was sent.');
      if (isUser && !(await senders.isTrusted(history.project, input.id))) throw new Error(NOT_CONFIRMED);
      return (await senders.sendControl(input.value, send, { ...sender, control: input.id })) ?? { sent: 0 };
    },
  }),
  defineCommand({
    name: 'control.preview',
    summary: 'The bytes that control.set would send. It sends nothing.',
    input: setting,
    effects: ['data'],
    async run(input, { project: { history }, senders }) {
      const { project } = history;
      const control = controlOf(project, input.id);
      return {
        ...shownBytes(await senders.desk.encode(control.payload, valueFor(control, input.value), control.source)),
        isConfirmed: await senders.isTrusted(project, input.id),
        hash: await hashOf(controlFingerprint(project, control)),
      };
    },
  }),
  defineCommand({
    name: 'control.confirm',
    summary: "Accept a control that someone else wrote, given control.preview's hash, and send the hex that it showed.",
    input: setting.extend({
      hash: z.string(),
      hex: z
        .string()
        .max(3 * LIMITS.sendBytes)
        .regex(/^[\da-f ]+$/),
    }),
    effects: ['private', 'device'],
    role: 'user',
    async run({ hash, hex, ...input }, { project: { history }, senders }, sender) {
      const { project } = history;
      const send = sendOf(project, input);
      if (hash !== (await hashOf(controlFingerprint(project, controlOf(project, input.id)))))
        throw new Error('The control has changed since its bytes were shown, so nothing was sent. Use it again.');
      await senders.trust(project, input.id);
      return senders.sendControl(input.value, { ...send, content: bytesOfHex(hex), isReplaceable: false }, sender);
    },
  }),
  defineCommand({
    name: 'channel.live',
    summary: "A channel's value as a payload or a control would read it now: null, unless it is arriving.",
    input: z.strictObject({ id: channelId }),
    effects: ['data'],
    run: async ({ id }, { senders }) => ({ value: (await senders.desk.liveValue(id)) ?? null }),
  }),
  defineCommand({
    name: 'payload.try',
    summary: 'The bytes that a payload gives for a value. It sends nothing.',
    input: z.strictObject({ payload, value: controlValue.optional(), source: entityId.optional() }),
    effects: ['data'],
    run: async (input, { senders }) => shownBytes(await senders.desk.encode(input.payload, input.value, input.source)),
  }),
] as const;
