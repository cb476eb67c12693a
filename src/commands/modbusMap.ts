import * as z from 'zod';
import { decodeFile } from '../core/attachments/textFile';
import { refuseForeignFormat } from '../core/files/foreignFormats';
import { checkMapSize, mapChoices, readMap } from '../core/modbus/map/readMap';
import { channelSlug, checkMap, DEFAULT_EVERY_MS, mapOf, pointNamed, whyUnfit } from '../core/modbus/registers';
import { entityId } from '../core/project/ids';
import type { ModbusConfig } from '../core/project/modbus';
import { modbusDecoder, modbusPoll, modbusRegister } from '../core/project/modbus';
import type { Project } from '../core/project/project';
import { parseOrExplain } from '../core/validation';
import { defineCommand, defineEdit } from './command';
import { applyPatch, entryOf, newIdIn, patchOf } from './editing';
import { blobOf } from './inputs';

const LISTED = 40;
const { kind: _kind, ...settings } = modbusDecoder.shape;
const { name: registerName, ...registerDetails } = modbusRegister.shape;

/** Makes a source a Modbus one with these settings, and gives it a poll if it has something to read and none. */
function applyMap(
  draft: Project,
  id: string,
  patch: object,
  pace: object = {},
): { channels: string[]; poll: string | undefined; note: string | undefined } {
  const source = entryOf(draft.sources, 'source', id);
  const obstacle = whyUnfit(source.link);
  if (obstacle) throw new Error(obstacle);
  const map: ModbusConfig = source.decoder.kind === 'modbus' ? { ...source.decoder } : { kind: 'modbus' };
  applyPatch(map, patch);
  checkMap(map);
  applyPatch(source, { decoder: map });
  const read = (map.registers ?? []).filter(({ access }) => access !== 'w');
  let poll = Object.entries(draft.senders).find(([, each]) => each.kind === 'modbus' && each.source === id)?.[0];
  if (!poll && read.length > 0 && source.link.kind !== 'capture') {
    poll = newIdIn(draft.senders, 'sender', `${id} poll`);
    draft.senders[poll] = { kind: 'modbus', name: 'Modbus poll', source: id, everyMs: DEFAULT_EVERY_MS };
  }
  if (poll) applyPatch(draft.senders[poll]!, pace);
  return {
    channels: read.slice(0, LISTED).map((register) => `${id}.${channelSlug(register)}`),
    poll,
    note: poll && 'Nothing is read until the user arms the poll, in the Registers tab. Tell them so.',
  };
}

export const modbusMapCommands = [
  defineEdit({
    name: 'modbus.set',
    label: 'Set up Modbus',
    summary:
      "Make a source a Modbus master (RTU on RS-485, or TCP through a WebSocket) for a PLC, meter or drive: its register map and a poll. registers replaces the list; what is left out stays. The capture is decoded again, so a corrected word order fixes the past. A control writes with the payload {kind: 'modbus', register}.",
    input: z.strictObject({
      id: entityId,
      ...patchOf(settings),
      everyMs: modbusPoll.shape.everyMs.optional(),
      ...patchOf(modbusPoll.pick({ longestRead: true, longestHole: true }).shape),
    }),
    effects: ['edit'],
    role: 'user',
    apply: (draft, { id, everyMs, longestRead, longestHole, ...patch }) =>
      applyMap(draft, id, patch, { everyMs, longestRead, longestHole }),
  }),
  defineEdit({
    name: 'modbus.setRegister',
    label: 'Set Modbus register',
    summary: 'Add one register or coil to a Modbus map, change the one of this name, or remove it.',
    input: z.strictObject({
      id: entityId,
      name: registerName,
      ...patchOf(registerDetails),
      remove: z.boolean().optional(),
    }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id, remove, ...patch }) {
      const map = mapOf(entryOf(draft.sources, 'source', id).decoder);
      const { registers = [] } = map;
      if (remove) pointNamed(map, patch.name);
      const found = registers.findIndex(({ name }) => name === patch.name);
      const register = { ...registers[found] };
      applyPatch(register, patch);
      const kept = remove ? [] : [parseOrExplain(modbusRegister, register)];
      const { poll, note } = applyMap(draft, id, {
        registers: registers.toSpliced(found < 0 ? Infinity : found, 1, ...kept),
      });
      return { channel: `${id}.${channelSlug(patch)}`, poll, note };
    },
  }),
  defineCommand({
    name: 'modbus.readMap',
    summary:
      "Try a vendor's Modbus register list (CSV or JSON): its registers, skipped rows and open questions. It changes nothing.",
    input: mapChoices.extend({
      text: z.string().optional(),
      base64: z.string().optional(),
      file: z.instanceof(Blob).optional(),
    }),
    effects: ['read'],
    async run({ text, base64, file, ...choices }) {
      if (text !== undefined) return readMap(text, choices);
      if (!file && base64 === undefined) throw new Error('Give the list as text, base64 or file.');
      const blob = blobOf({ file, base64 });
      checkMapSize(blob.size);
      const bytes = await blob.bytes();
      refuseForeignFormat(bytes);
      const decoded = decodeFile(bytes);
      if (!decoded) throw new Error('This is not text. Save the register list as CSV or JSON.');
      return readMap(decoded.text, choices);
    },
  }),
  defineEdit({
    name: 'modbus.importMap',
    label: 'Import Modbus map',
    summary: "Replace a source's Modbus registers with those of a vendor's list, given as CSV or JSON text.",
    input: mapChoices.extend({ id: entityId, text: z.string() }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id, text, ...choices }) {
      const { registers, questions, skipped, notes } = readMap(text, choices);
      if (questions.length > 0)
        throw new Error(questions.map(({ choice, why }) => `${choice}: ${why} Set ${choice}.`).join(' '));
      return {
        ...applyMap(draft, id, { registers }),
        count: registers.length,
        skipped: skipped.slice(0, LISTED),
        notes,
      };
    },
  }),
] as const;
