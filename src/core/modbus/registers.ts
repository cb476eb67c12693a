// Between a register's bytes and its value.
import { viewOf } from '../bytes';
import type { DecoderConfig } from '../project/decoding';
import type { ModbusConfig, ModbusRegister } from '../project/modbus';
import type { LinkConfig } from '../project/source';
import { slugOf, unknownName } from '../text';
import type { Framing, Span } from './frames';
import { TABLES } from './frames';

/** A register with all that it takes from its device. */
export type Point = ModbusRegister & Span & Required<Pick<ModbusRegister, 'type' | 'order'>>;

/** How to talk on a line. */
export interface Bus {
  framing: Framing;
  timeoutMs: number;
  pauseMs: number;
}

export const DEFAULT_EVERY_MS = 1000;
export const DEFAULT_TIMEOUT_MS = 1000;
/** Fewer than a double holds, so that 2301 × 0.1 is 230.1. */
export const SCALED_DIGITS = 15;

export const busOf = ({ framing = 'rtu', timeoutMs = DEFAULT_TIMEOUT_MS, pauseMs = 0 }: ModbusConfig): Bus => ({
  framing,
  timeoutMs,
  pauseMs,
});

export const wordsOf = (type: ModbusRegister['type'] = 'u16'): number => Number(type.slice(1)) / 16;
export const channelSlug = ({ name }: Pick<ModbusRegister, 'name'>): string => slugOf(name) || 'value';

export function mapOf(decoder: DecoderConfig | undefined): ModbusConfig {
  if (decoder?.kind !== 'modbus') throw new Error('The source has no Modbus map. Set Modbus up first (modbus.set).');
  return decoder;
}

/** Why Modbus cannot go over a link as it is set, if it cannot. */
export const whyUnfit = (link: LinkConfig): string | undefined =>
  link.kind === 'websocket' && link.mode !== 'binary'
    ? `Its WebSocket is in ${link.mode} mode, which would alter Modbus frames. Set Mode to binary in the source's settings first.`
    : undefined;

function pointOf(config: ModbusConfig, register: ModbusRegister): Point {
  const { type = 'u16', unitId = config.unitId ?? 1 } = register;
  const count = wordsOf(type);
  // A device's order is about values of several registers. Its single ones still have the high byte first.
  const order = register.order ?? (count > 1 ? config.order : undefined) ?? 'ABCD';
  return { ...register, type, unitId, count, order };
}

export const pointsOf = (config: ModbusConfig): Point[] =>
  (config.registers ?? []).map((register) => pointOf(config, register));

export function pointNamed(config: ModbusConfig, name: string): Point {
  const { registers = [] } = config;
  const register = registers.find((each) => each.name === name);
  const names = (): string[] => registers.map((each) => each.name);
  if (!register) throw new Error(`register: ${unknownName('register', name, names()).message}`);
  return pointOf(config, register);
}

/** Why a register cannot be as it is described, if it cannot. */
export function flawOf({ table, address, type, bits, access, min, max }: ModbusRegister): string | undefined {
  const { isBits, noun } = TABLES[table];
  if (isBits && (type || bits)) return `A ${noun} is one bit, so it has no type and no bits.`;
  if (address + wordsOf(type) > 0x1_00_00) return 'It runs past the last address, 65535.';
  if (bits && type?.startsWith('f')) return 'Bits can be taken only from an integer.';
  if (bits && bits.start + bits.count > 16 * wordsOf(type)) return `Its bits run from 0 to ${16 * wordsOf(type) - 1}.`;
  if (access?.includes('w') && (table === 'input' || table === 'discrete')) return `No ${noun} can be written.`;
  return min! > max! ? 'Its minimum is above its maximum.' : undefined;
}

export function checkMap(config: ModbusConfig): void {
  const names = new Map<string, string>();
  for (const register of config.registers ?? []) {
    const { name } = register;
    const twin = names.get(channelSlug(register));
    const isBroadcast = busOf(config).framing === 'rtu' && pointOf(config, register).unitId === 0;
    const flaw =
      flawOf(register) ??
      (twin && `It would share a channel with "${twin}". Give each its own name.`) ??
      (isBroadcast && 'Unit 0 is the broadcast address, which never answers. Units begin at 1.');
    if (flaw) throw new Error(`Register "${name}": ${flaw}`);
    names.set(channelSlug(register), name);
  }
}

/** From the wire's order to the highest byte first, and back. */
export function reordered(bytes: Uint8Array, order: Point['order']): Uint8Array {
  const isLowWordFirst = order === 'CDAB' || order === 'DCBA';
  const swap = Number(order === 'BADC' || order === 'DCBA');
  return bytes.map((_, i) => bytes[((isLowWordFirst ? bytes.length - 2 - (i & ~1) : i & ~1) + (i & 1)) ^ swap]!);
}

function storedIn({ type, bits }: Point, bytes: Uint8Array): number {
  if (type.startsWith('f')) return viewOf(bytes)[type === 'f32' ? 'getFloat32' : 'getFloat64'](0);
  const whole = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n) >> BigInt(bits?.start ?? 0);
  const width = bits?.count ?? 8 * bytes.length;
  return Number(type.startsWith('i') && width > 1 ? BigInt.asIntN(width, whole) : BigInt.asUintN(width, whole));
}

/** Where a point is in the data of a reply to a read that began at `first`. */
export function placeOf({ table, address, count }: Point, first: number): [start: number, end: number] {
  const start = TABLES[table].isBits ? (address - first) >> 3 : 2 * (address - first);
  return [start, start + (TABLES[table].isBits ? 1 : 2 * count)];
}

/** NaN, unless it is finite. */
export function valueOf(point: Point, data: Uint8Array, first: number): number {
  const { table, address, order, scale = 1, add = 0 } = point;
  const bytes = data.subarray(...placeOf(point, first));
  const stored = TABLES[table].isBits
    ? (bytes[0]! >> ((address - first) % 8)) & 1
    : storedIn(point, reordered(bytes, order));
  const value = scale === 1 && add === 0 ? stored : Number((stored * scale + add).toPrecision(SCALED_DIGITS));
  return Number.isFinite(value) ? value : NaN;
}

export const isWithin = (point: Point, { unitId, table, address, count }: Span): boolean =>
  point.unitId === unitId &&
  point.table === table &&
  point.address >= address &&
  point.address + point.count <= address + count;
