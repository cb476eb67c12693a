import * as z from 'zod';
import { viewOf } from '../core/bytes';
import { isFromGateway, NO_REPLY } from '../core/modbus/faults';
import type { Span } from '../core/modbus/frames';
import { LAST_UNIT, readFrame, referenceOf, spellSpan, TABLES } from '../core/modbus/frames';
import { LONGEST_READ } from '../core/modbus/plan';
import type { Bus } from '../core/modbus/registers';
import { busOf, mapOf, pointNamed } from '../core/modbus/registers';
import { writeOf } from '../core/modbus/writes';
import { entityId } from '../core/project/ids';
import type { ModbusConfig } from '../core/project/modbus';
import { modbusDecoder, modbusRegister } from '../core/project/modbus';
import { controlValue } from '../core/project/widgets/controls';
import { hexOf } from '../core/text';
import type { ActionSummary, Context } from './command';
import { defineCommand } from './command';
import { entryOf } from './editing';
import { byId } from './inputs';
import { modbusMapCommands } from './modbusMap';

const SCAN_TIMEOUT_MS = 150;
const UNSURE =
  'One copy of the request came back, which is the reply unless the adapter echoes. Read the register to be sure.';

const { framing, timeoutMs } = modbusDecoder.shape;
const { name: registerName, table, address, unitId } = modbusRegister.shape;
const scannedUnit = z.int().min(1).max(255);
const writing = z.strictObject({ id: entityId, register: registerName, value: z.union([controlValue, z.boolean()]) });
const reading = z.strictObject({
  id: entityId,
  table,
  address,
  count: z.int().min(1).max(LONGEST_READ).default(1),
  unitId,
  framing,
});
const scanning = z
  .strictObject({ id: entityId, from: scannedUnit.default(1), to: scannedUnit.default(LAST_UNIT), framing, timeoutMs })
  .refine(({ from, to }) => from <= to, 'from must not be above to.');

const decoderOf = (id: string, { project }: Context): Parameters<typeof mapOf>[0] =>
  entryOf(project.history.project.sources, 'source', id).decoder;

/** Reading and scanning need no map, since they are how one is found. */
function settingsOf(input: Pick<ModbusConfig, 'framing'> & { id: string }, context: Context): ModbusConfig {
  const decoder = decoderOf(input.id, context);
  return {
    ...(decoder?.kind === 'modbus' && decoder),
    kind: 'modbus',
    ...(input.framing && { framing: input.framing }),
  };
}

type Planned = Required<Pick<ActionSummary, 'title' | 'source' | 'bytes'>> & { bus: Bus };

function plannedWrite({ id, register, value }: z.output<typeof writing>, context: Context): Planned {
  const map = mapOf(decoderOf(id, context));
  const point = pointNamed(map, register);
  const given = typeof value === 'boolean' ? Number(value) : value;
  const { frame, code, stored } = writeOf(map, point, given);
  const layout = TABLES[point.table].isBits ? '' : ` as ${point.type}${point.count > 1 ? ` ${point.order}` : ''}`;
  const title = `Set ${register} of ${id} to ${`${given} ${point.unit ?? ''}`.trim()}. Function ${code} writes ${stored}${layout} to ${spellSpan(point)} (${referenceOf(point)}).`;
  return { title, source: id, bytes: frame, bus: busOf(map) };
}

function plannedRead(input: z.output<typeof reading>, context: Context): Planned {
  const settings = settingsOf(input, context);
  const span: Span = { ...input, unitId: input.unitId ?? settings.unitId ?? 1 };
  const bus = busOf(settings);
  return {
    title: `Read ${spellSpan(span)} on ${input.id}.`,
    source: input.id,
    bytes: readFrame(bus.framing, span),
    bus,
  };
}

const cardOf = ({ bus: _bus, ...card }: Planned): ActionSummary => card;

export const modbusCommands = [
  ...modbusMapCommands,
  defineCommand({
    name: 'modbus.values',
    summary: "Each Modbus register's latest value and quality, with the reason for a timeout, CRC error or exception.",
    input: byId,
    effects: ['data'],
    run({ id }, context) {
      mapOf(decoderOf(id, context));
      return context.senders.desk.modbusReadings(id);
    },
  }),
  defineCommand({
    name: 'modbus.write',
    summary:
      "Write one value, in its own unit, to a holding register or coil of the Modbus map, and check the device's reply.",
    input: writing,
    effects: ['device'],
    role: 'user',
    describe: (input, context) => cardOf(plannedWrite(input, context)),
    async run(input, context, sender) {
      const { bus, bytes } = plannedWrite(input, context);
      const { fault, isUnsure } = await context.senders.desk.askModbus(input.id, bus, bytes, sender);
      if (fault) throw new Error(`The write to ${input.register} was sent, but not confirmed. ${fault.reason}`);
      return { hex: hexOf(bytes), isConfirmed: !isUnsure, ...(isUnsure && { note: UNSURE }) };
    },
  }),
  defineCommand({
    name: 'modbus.previewWrite',
    summary: 'The bytes that modbus.write would send, and what they mean. It sends nothing.',
    input: writing,
    effects: ['read'],
    run(input, context) {
      const { title, bytes } = plannedWrite(input, context);
      return { meaning: title, hex: hexOf(bytes) };
    },
  }),
  defineCommand({
    name: 'modbus.read',
    summary: 'Read Modbus registers or coils once, as raw 16-bit words or bits. It needs no map.',
    input: reading,
    effects: ['device', 'data'],
    role: 'user',
    describe: (input, context) => cardOf(plannedRead(input, context)),
    async run(input, context, sender) {
      const { bus, bytes } = plannedRead(input, context);
      const { data, fault } = await context.senders.desk.askModbus(input.id, bus, bytes, sender);
      if (fault) throw new Error(fault.reason);
      const valueAt = (i: number): number =>
        TABLES[input.table].isBits ? (data[i >> 3]! >> (i % 8)) & 1 : viewOf(data).getUint16(2 * i);
      return { values: Array.from({ length: input.count }, (_, i) => valueAt(i)) };
    },
  }),
  defineCommand({
    name: 'modbus.scan',
    summary: 'Find which unit IDs (slave addresses) answer on a Modbus bus. It only reads, and needs no map.',
    input: scanning,
    effects: ['device', 'data'],
    role: 'user',
    describe: ({ id, from, to }) => ({
      title: `Scan ${id} for Modbus units ${from} to ${to}. Each is asked once for holding register 0.`,
      source: id,
    }),
    run(input, context, sender) {
      const { id, from, to } = input;
      const bus = { ...busOf(settingsOf(input, context)), timeoutMs: input.timeoutMs ?? SCAN_TIMEOUT_MS };
      return context.tasks.run('Scanning for Modbus units', async (report, signal) => {
        const found = { units: [] as number[], garbled: [] as number[] };
        for (let unit = from; unit <= to && !signal.aborted; unit++) {
          const frame = readFrame(bus.framing, { unitId: unit, table: 'holding', address: 0, count: 1 });
          const { fault } = await context.senders.desk.askModbus(id, bus, frame, sender);
          // A unit that refuses the read is there all the same.
          if (!fault || (fault.exception !== undefined && !isFromGateway(fault))) found.units.push(unit);
          else if (fault.exception === undefined && fault.label !== NO_REPLY) found.garbled.push(unit);
          report((unit - from + 1) / (to - from + 1));
        }
        return found;
      });
    },
  }),
] as const;
