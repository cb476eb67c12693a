import * as z from 'zod';
import { DEMOS } from '../core/devices/demos';
import { isHardwareLink, withSettingsOf } from '../core/hardware/offer';
import { isSame } from '../core/isSame';
import { hasSerialLine } from '../core/lineSpeed';
import { isNetworkLink } from '../core/network/address';
import { clockConfig, decoderConfig } from '../core/project/decoding';
import { edited } from '../core/project/drafting';
import { displayName, entityId } from '../core/project/ids';
import { sourceOf } from '../core/project/keys';
import { DEFAULT_SERIAL_SETTINGS, serialSettings } from '../core/project/serialSettings';
import type { LinkConfig, LiveSchema } from '../core/project/source';
import { captureLink, LIVE_SCHEMAS, portIds, serialLink, shiftS } from '../core/project/source';
import { unknownName } from '../core/text';
import { operatorIf } from './admin/roles';
import type { Facts } from './command';
import { defineCommand, defineEdit } from './command';
import { applyPatch, entryOf, forgetChannels } from './editing';
import { byId } from './inputs';
import { addressOf } from './linkAccess';
import { decoderFor, linkFor } from './linkFit';

const liveLink = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('serial'), ...portIds.shape, ...serialSettings.partial().shape }),
  ...LIVE_SCHEMAS.filter((schema): schema is Exclude<LiveSchema, typeof serialLink> => schema !== serialLink),
]);
const anyLink = z.discriminatedUnion('kind', [...liveLink.options, captureLink]);

/** A port's missing settings are those that its device had last. */
function completed(link: z.output<typeof anyLink>, facts: Facts): LinkConfig {
  if (link.kind !== 'serial') return link;
  const full = { kind: link.kind, ...(facts.recallDevice(link) ?? DEFAULT_SERIAL_SETTINGS) };
  applyPatch(full, link);
  return full;
}

/** Choosing a device again notes which it is, and keeps every setting. */
function isChosenAgain(given: z.output<typeof liveLink>, earlier: LinkConfig | undefined): boolean {
  if (given.kind === 'serial' || !isHardwareLink(given) || given.kind !== earlier?.kind) return false;
  return isSame(withSettingsOf({ label: '', link: given }, earlier), given);
}

export const sourceCommands = [
  defineEdit({
    name: 'source.add',
    label: 'Add source',
    summary:
      'Add a source: a serial port, USB, Bluetooth or HID device (gamepad) that is already granted, the microphone, a WebSocket (also TCP or Telnet through websockify), an MQTT broker, HTTP polling, server-sent events, a demo device or a capture. It does not connect.',
    input: z.strictObject({
      id: entityId,
      name: displayName.optional(),
      link: anyLink,
      decoder: decoderConfig.default({ kind: 'auto' }),
      clock: clockConfig.default({ kind: 'auto' }),
    }),
    effects: ['edit'],
    role: 'user',
    typedAddress: ({ link }) => addressOf(link),
    apply(draft, { id, name, link, decoder, clock }, facts) {
      if (id in draft.sources) throw new Error(`id: there is already a source "${id}".`);
      const full = completed(link, facts);
      draft.sources[id] = {
        name: name ?? (link.kind === 'demo' ? DEMOS[link.device].title : id),
        instance: facts.newId(),
        link: full,
        decoder: decoder.kind === 'auto' ? decoderFor(full, decoder) : decoder,
        clock,
      };
      return { id };
    },
  }),
  defineEdit({
    name: 'source.update',
    label: 'Change source',
    summary:
      "Change a source's name, decoder or clock. Its capture is decoded again; after a reflash, from limits that. A script defines parse(line) or parseBytes(bytes), and returns {'name (unit)': value}. shiftS moves a recording in time.",
    input: byId.extend({
      name: displayName.optional(),
      decoder: decoderConfig.optional(),
      clock: clockConfig.optional(),
      from: z.enum(['start', 'connection', 'now']).optional(),
      shiftS: shiftS.optional(),
    }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id, from, shiftS: shift, ...patch }, facts) {
      const source = entryOf(draft.sources, 'source', id);
      if (shift !== undefined && source.link.kind !== 'capture')
        throw new Error(`shiftS: "${id}" is not a recording, so it cannot be moved in time.`);
      if (from && from !== 'start' && source.link.kind === 'capture')
        throw new Error(`from: "${id}" is a recording, so a change applies from its start.`);
      applyPatch(source, { ...patch, period: from && { id: facts.newId(), from } });
      applyPatch(source.link, { shiftS: shift === 0 ? null : shift });
    },
  }),
  defineEdit({
    name: 'source.setPort',
    label: 'Change port settings',
    summary: 'Change the baud rate, framing, flow control, DTR or RTS. An open port follows at once.',
    input: byId.extend(serialSettings.partial().shape).extend({ usb: portIds.optional() }),
    effects: ['edit', 'device'],
    // Choosing the port again only notes which it is.
    roleFor: ({ id: _id, usb: _usb, ...settings }, services) =>
      operatorIf(Object.keys(settings).length === 0, services),
    apply(draft, { id, usb, ...patch }) {
      const { link } = entryOf(draft.sources, 'source', id);
      if (!hasSerialLine(link)) throw new Error(`"${id}" is not a serial port, so it has no port settings.`);
      applyPatch(link, {
        ...patch,
        ...(usb && { usbVendorId: usb.usbVendorId ?? null, usbProductId: usb.usbProductId ?? null }),
      });
    },
  }),
  defineEdit({
    name: 'source.setLink',
    label: 'Change link',
    summary:
      "Replace a source's whole link, of any kind, such as its address or MQTT topics. Its decoder, channels and widgets stay. Another kind or address disconnects it.",
    input: byId.extend({ link: liveLink }),
    effects: ['edit', 'device'],
    roleFor: ({ id, link }, services) =>
      operatorIf(isChosenAgain(link, services.project.history.project.sources[id]?.link), services),
    typedAddress: ({ link }) => addressOf(link),
    apply(draft, { id, link }, facts) {
      const source = entryOf(draft.sources, 'source', id);
      if (source.link.kind === 'capture') throw new Error(`"${id}" is a recording. Add another source instead.`);
      const given = completed(link, facts);
      const full = link.kind === source.link.kind ? given : linkFor(given, source.decoder);
      const decoder = isSame(full, source.link) ? source.decoder : decoderFor(full, source.decoder);
      const period = decoder === source.decoder ? undefined : { id: facts.newId(), from: 'now' };
      applyPatch(source, { link: full, decoder, period });
    },
  }),
  defineEdit({
    name: 'source.remove',
    label: 'Remove source',
    summary: 'Disconnect a source and remove it, with its channels and their widgets. Its captures stay stored.',
    input: byId,
    effects: ['edit', 'delete', 'device'],
    role: 'user',
    apply(draft, { id }) {
      entryOf(draft.sources, 'source', id);
      delete draft.sources[id];
      forgetChannels(draft, (channel) => sourceOf(channel) === id);
    },
  }),
  defineCommand({
    name: 'source.status',
    summary:
      "A source's state, recognised format, counts of bytes, of lines plotted (frames) and of lines not plotted (rejected), and notices that say what is wrong.",
    input: byId,
    effects: ['read'],
    async run({ id }, { engine, project }) {
      const { sources } = await engine.snapshot();
      const status = sources.find((source) => source.id === id);
      if (!status)
        throw unknownName(
          'source',
          id,
          sources.map((source) => source.id),
        );
      const { state, format, bytes, frames, rejected, dropped, framesPerS, notices, capture, decoding } = status;
      const link = project.history.project.sources[id]?.link;
      return {
        state: state === 'unplugged' && link && isNetworkLink(link) ? 'reconnecting' : state,
        format,
        bytes,
        frames,
        rejected,
        dropped,
        framesPerS: Number(framesPerS.toPrecision(3)),
        notices,
        capture: capture?.id,
        decodingDone: decoding?.done,
      };
    },
  }),
  defineCommand({
    name: 'source.events',
    summary:
      "When a source connected, had gaps, met line errors, rebooted or was given a marker, in seconds on the channels' axis.",
    input: byId,
    effects: ['read'],
    run: ({ id }, { engine }) => engine.events(id),
  }),
  defineCommand({
    name: 'source.frames',
    summary: 'The newest lines that a source received, each with its fate and the reason.',
    input: byId.extend({
      limit: z.int().min(1).max(1000).default(20),
      which: z.enum(['all', 'unplotted']).default('all'),
    }),
    effects: ['data'],
    run: ({ id, limit, which }, { engine }) => engine.frames(id, limit, which),
  }),
  defineCommand({
    name: 'source.understood',
    summary:
      "What was made of a source: its clock, a table's separator, header line and preamble, or the ids seen on a CAN bus.",
    input: byId,
    effects: ['data'],
    run: ({ id }, { engine }) => engine.understood(id),
  }),
  defineCommand({
    name: 'source.cancel',
    summary: 'Stop decoding in the background. Changed settings go back, and what was being opened is closed.',
    input: byId,
    effects: ['private'],
    role: 'user',
    async run({ id }, { engine, project, run }) {
      const { link } = entryOf(project.history.project.sources, 'source', id);
      const { decoding } = (await engine.snapshot()).sources.find((source) => source.id === id)!;
      if (!decoding) return;
      if (!decoding.before)
        return void (await (link.kind === 'capture' ? run('source.remove', { id }) : engine.clear(id)));
      const { period = null, ...settings } = decoding.before;
      await project.advance(
        edited(project.history, 'Cancel decoding', (draft) => applyPatch(draft.sources[id]!, { ...settings, period })),
      );
    },
  }),
  defineCommand({
    name: 'source.clear',
    summary: "Empty a source's plots and start a new capture. The old one stays stored, unless it is a demo's.",
    input: byId,
    effects: ['delete'],
    role: 'user',
    describe: ({ id }) => ({ title: `Empty the plots of ${id} and start a new capture.`, source: id }),
    run: ({ id }, { engine }) => engine.clear(id),
  }),
] as const;
