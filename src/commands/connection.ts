import * as z from 'zod';
import { DEMO_NAMES } from '../core/devices/demos';
import { makerOf } from '../core/hardware/makers';
import { isHardwareLink } from '../core/hardware/offer';
import { LIMITS } from '../core/limits';
import { isNetworkLink, targetOf, topicFor } from '../core/network/address';
import { deviceKey } from '../core/project/keys';
import { topic } from '../core/project/payload';
import { lineEnding } from '../core/project/settings';
import type { PickedPort } from '../core/project/source';
import { LINE_ENDINGS, usualEnding } from '../core/send/template';
import { bytesOf, uniqueName } from '../core/text';
import { operatorIf } from './admin/roles';
import type { ActionSummary, Context } from './command';
import { defineCommand } from './command';
import { entryOf } from './editing';
import { addDevice, pickHardware } from './hardware';
import { byId, range } from './inputs';
import { addressOf, connectSource } from './linkAccess';

const payload = byId
  .extend({
    text: z.string().max(LIMITS.sendBytes).optional(),
    hex: z
      .string()
      .max(3 * LIMITS.sendBytes)
      .regex(/^ *(?:[\da-fA-F]{2} *)+$/, 'Use pairs of hex digits, such as "a5 01".')
      .optional(),
    topic,
    ending: lineEnding.optional().meta({ description: 'lf after text and none after hex, unless set.' }),
  })
  .refine(({ text, hex }) => (text === undefined) !== (hex === undefined), 'Give either text or hex.');

function bytesToSend({ text, hex, ending, topic: named }: z.output<typeof payload>): Uint8Array {
  const body = hex === undefined ? bytesOf(text!) : hex.match(/\S\S/g)!.map((pair) => parseInt(pair, 16));
  if (body.length > LIMITS.sendBytes) throw new Error(`One send can be at most ${LIMITS.sendBytes / 1024} KiB.`);
  return Uint8Array.from([
    ...body,
    ...bytesOf(LINE_ENDINGS[ending ?? (hex === undefined ? usualEnding(named) : 'none')]),
  ]);
}

export function sendSummary(
  input: { id: string; topic?: string | undefined },
  bytes: Uint8Array,
  { project }: Context,
): ActionSummary {
  const to = topicFor(project.history.project.sources[input.id]?.link, input.topic);
  return {
    title: `Send to ${targetOf(input.id, to)}`,
    source: input.id,
    bytes,
    ...(to !== undefined && { topic: to }),
  };
}

/** A device that is picked again gets its old source, and with it its dashboard. A twin never does. */
async function sourceForPicked({ ids, hasTwin }: PickedPort, context: Context): Promise<string> {
  const alike = Object.entries(context.project.history.project.sources).filter(
    ([, { link }]) => link.kind === 'serial' && deviceKey(link) === deviceKey(ids),
  );
  return alike.length === 1 && !hasTwin ? alike[0]![0] : addDevice(makerOf(ids), { kind: 'serial', ...ids }, context);
}

export const connectionCommands = [
  defineCommand({
    name: 'source.pick',
    summary:
      "Show the browser's port chooser and connect the port, as a new source or as the one named. It needs a click.",
    input: byId.partial(),
    effects: ['private'],
    roleFor({ id = '' }, services) {
      const link = services.project.history.project.sources[id]?.link;
      return operatorIf(link !== undefined && !isNetworkLink(link), services);
    },
    async run(input, context) {
      const { engine, project, devices, run } = context;
      const link = input.id ? entryOf(project.history.project.sources, 'source', input.id).link : undefined;
      if (link && isHardwareLink(link)) return pickHardware(link.kind, input.id, context);
      if (context.hardware.hasOnlyUsb) return pickHardware('usbSerial', input.id, context);
      const picked = await devices.pickPort();
      const id = input.id ?? (await sourceForPicked(picked, context));
      const { sources } = await engine.snapshot();
      // Reopening would reset many boards for nothing.
      if (!input.id && sources.some((source) => source.id === id && source.state === 'connected')) return { id };
      await picked.assignTo(id);
      await run('source.setPort', { id, usb: picked.ids });
      await engine.connect(id);
      await run('view.show', {});
      return { id };
    },
  }),
  defineCommand({
    name: 'source.demo',
    summary: 'Add a simulated device, unless the project has it, and start it.',
    input: z.strictObject({ device: z.enum(DEMO_NAMES) }),
    effects: ['private'],
    role: 'user',
    async run({ device }, { engine, project, run }) {
      const { sources } = project.history.project;
      let id = Object.entries(sources).find(([, { link }]) => link.kind === 'demo' && link.device === device)?.[0];
      if (!id)
        await run('source.add', {
          id: (id = uniqueName(device, (taken) => taken in sources)),
          link: { kind: 'demo', device },
        });
      await engine.connect(id);
      await run('view.show', {});
      return { id };
    },
  }),
  defineCommand({
    name: 'source.connect',
    summary: 'Open a source, or resume it after a release. Opening resets many boards.',
    input: byId,
    effects: ['device'],
    contacts: ({ id }, { project }) => addressOf(project.history.project.sources[id]?.link),
    roleFor: (_input, services) => operatorIf(true, services),
    async describe({ id }, { project, linkAccess }) {
      const { link } = entryOf(project.history.project.sources, 'source', id);
      if (link.kind === 'microphone') return { title: `Connect ${id}, which listens to the microphone.`, source: id };
      if (!isNetworkLink(link)) return { title: `Connect ${id}. Opening a port resets many boards.`, source: id };
      const title = `Connect ${id} to ${link.url}`;
      // A deed that names no source always asks, so no rule covers an address that nobody has allowed.
      return (await (await linkAccess()).isAllowed(link.url))
        ? { title, source: id }
        : { title: `${title} for the first time` };
    },
    run: ({ id }, context, sender) => connectSource(id, context, sender.kind === 'assistant'),
  }),
  defineCommand({
    name: 'source.disconnect',
    summary: 'Close a source. Its data stays.',
    input: byId,
    effects: ['device'],
    role: 'user',
    describe: ({ id }) => ({ title: `Disconnect ${id}.`, source: id }),
    run: ({ id }, { engine }) => engine.disconnect(id, 'disconnected'),
  }),
  defineCommand({
    name: 'source.release',
    summary: 'Free the port for flashing. It stays closed until source.connect.',
    input: byId,
    effects: ['device'],
    role: 'user',
    describe: ({ id }) => ({ title: `Release the port of ${id}.`, source: id }),
    run: ({ id }, { engine }) => engine.disconnect(id, 'released'),
  }),
  defineCommand({
    name: 'source.send',
    summary:
      'Write text, which ends in lf unless set, or hex bytes; with a topic, publish to MQTT. A reply is among the source.frames after the timeS returned.',
    input: payload,
    effects: ['device'],
    role: 'user',
    isLoggedByWriteGate: true,
    describe: (input, context) => sendSummary(input, bytesToSend(input), context),
    async run(input, { engine }, sender) {
      const bytes = bytesToSend(input);
      return { sent: bytes.length, ...(await engine.write(input.id, bytes, sender, input.topic)) };
    },
  }),
  defineCommand({
    name: 'source.sends',
    summary: "What was sent to a source and when, the newest last. A poll's queries are left out.",
    input: byId.extend({ ...range, last: z.int().min(1).max(1000).default(20) }),
    effects: ['data'],
    run: ({ id, ...query }, { senders }) => senders.desk.sends(id, query),
  }),
  defineCommand({
    name: 'source.break',
    summary: 'Hold the line in break.',
    input: byId.extend({ durationMs: z.int().min(1).max(10_000).default(250) }),
    effects: ['device'],
    role: 'user',
    describe: ({ id, durationMs }) => ({ title: `Send a break of ${durationMs} ms to ${id}.`, source: id }),
    run: ({ id, durationMs }, { engine }, sender) => engine.sendBreak(id, durationMs, sender),
  }),
  defineCommand({
    name: 'source.signals',
    summary: 'Read the CTS, DSR, DCD and RI lines of a connected port.',
    input: byId,
    effects: ['read'],
    run: ({ id }, { engine }) => engine.signals(id),
  }),
] as const;
