// A Modbus device's register map, which is its decoder. Its poll and its controls refer to the map by name.
import * as z from 'zod';
import { LIMITS } from '../limits';
import { displayName, entityId } from './ids';
import { bitRange, everyMs, nonZeroScale } from './settings';

const registerName = z.string().trim().min(1).max(LIMITS.labelLength);
const unitId = z.int().min(0).max(255);
const order = z.enum(['ABCD', 'CDAB', 'BADC', 'DCBA']);

export const modbusRegister = z.strictObject({
  name: registerName,
  table: z.enum(['holding', 'input', 'coil', 'discrete']),
  address: z.int().min(0).max(0xff_ff).meta({ description: 'From 0, as sent: 40001 is holding 0, 30011 is input 10.' }),
  /** u16 unless set. Coils and discrete inputs have none. */
  type: z.enum(['u16', 'i16', 'u32', 'i32', 'f32', 'u64', 'i64', 'f64']).optional(),
  order: order.optional(),
  bits: bitRange.optional(),
  scale: nonZeroScale.optional().meta({ description: 'value = stored × scale + add' }),
  add: z.number().optional(),
  unit: z.string().max(24).optional(),
  unitId: unitId.optional(),
  access: z.enum(['r', 'rw', 'w']).optional(),
  /** What may be written, after scaling. */
  min: z.number().optional(),
  max: z.number().optional(),
});
export type ModbusRegister = z.infer<typeof modbusRegister>;

export const modbusDecoder = z.strictObject({
  kind: z.literal('modbus'),
  framing: z.enum(['rtu', 'tcp']).optional().meta({ title: 'Framing' }),
  unitId: unitId.optional().meta({ title: 'Unit ID', description: 'Also called slave address. 1 unless set.' }),
  order: order.optional().meta({ title: 'Word order', description: 'ABCD is high word first, CDAB low word first.' }),
  timeoutMs: z.int().min(10).max(60_000).optional().meta({ title: 'Timeout (ms)' }),
  pauseMs: z.int().min(0).max(10_000).optional().meta({ title: 'Pause between requests (ms)' }),
  writesMultiple: z.boolean().optional().meta({ title: 'Write only with functions 15 and 16' }),
  registers: z.array(modbusRegister).max(LIMITS.channelsPerSource).optional(),
});
export type ModbusConfig = z.infer<typeof modbusDecoder>;

export const modbusPoll = z.strictObject({
  kind: z.literal('modbus'),
  name: displayName,
  source: entityId,
  everyMs,
  only: z.array(registerName).min(1).max(LIMITS.channelsPerSource).optional().meta({ description: 'Register names.' }),
  longestRead: z.int().min(1).max(125).optional().meta({ title: 'Longest read (registers)' }),
  longestHole: z.int().min(0).max(123).optional().meta({
    title: 'Longest hole (registers)',
    description: 'Unlisted registers that one read may span.',
  }),
});
export type ModbusPoll = z.infer<typeof modbusPoll>;

export const modbusPayload = z.strictObject({
  kind: z.literal('modbus'),
  register: registerName.meta({ description: "Its name in the device's Modbus map." }),
  value: z.number().optional().meta({ description: "In place of the control's." }),
});
export type ModbusPayload = z.infer<typeof modbusPayload>;
