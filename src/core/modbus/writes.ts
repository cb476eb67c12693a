import type { ModbusConfig, ModbusPayload, ModbusRegister } from '../project/modbus';
import type { ControlValue } from '../send/api';
import { numberOf, packed } from '../send/fields';
import { framed, TABLES, wordBytes } from './frames';
import type { Point } from './registers';
import { busOf, pointNamed, reordered, SCALED_DIGITS } from './registers';

const COIL_ON = 0xff_00;
/** Of one step, which leaves room for the rounding of doubles and none for a value that the register cannot hold. */
const WHOLE_TOLERANCE = 1e-6;

/** Why a register cannot be written, if it cannot. */
export function whyReadOnly({ table, access, bits }: ModbusRegister): string | undefined {
  if (table === 'input' || table === 'discrete') return `no ${TABLES[table].noun} can be written`;
  if (access === 'r') return 'the map marks it as read-only';
  return bits && 'it is part of a register, and the other bits would be overwritten. Write the whole register';
}

/** The number that the registers are to hold. Unscaled digits stay text, because a double would round 64 bits. */
function storedFor(point: Point, given: ControlValue): ControlValue {
  const { name, table, type, scale = 1, add = 0, min = -Infinity, max = Infinity } = point;
  const value = numberOf(given);
  if (value < min) throw new Error(`${value} is below the minimum of ${name}, ${min}.`);
  if (value > max) throw new Error(`${value} is above the maximum of ${name}, ${max}.`);
  const stored = (value - add) / scale;
  if (type.startsWith('f')) return stored;
  const width = TABLES[table].isBits ? 1 : Number(type.slice(1));
  const least = type.startsWith('i') ? -(2 ** (width - 1)) : 0;
  const most = least === 0 ? 2 ** width - 1 : -least - 1;
  const scaled = (whole: number): number => Number((whole * scale + add).toPrecision(SCALED_DIGITS));
  const whole = Math.round(stored);
  if (whole < least || whole > most) {
    const [low, high] = [scaled(least), scaled(most)].toSorted((a, b) => a - b);
    throw new Error(`${value} does not fit ${name}, which holds ${low} to ${high}.`);
  }
  const isPlain = scale === 1 && add === 0;
  // A scaled register takes the nearest step, as a dial would. A plain one may be a mode, where 1.5 is a mistake.
  if (isPlain && Math.abs(stored - whole) > WHOLE_TOLERANCE)
    throw new Error(`${value} does not fit ${name}, which holds whole numbers.`);
  if (isPlain && typeof given === 'string' && /^-?\d+$/.test(given)) return given;
  if (!Number.isSafeInteger(whole))
    throw new Error(`${value} is too large to be written exactly. Give its digits as text, to an unscaled register.`);
  return whole;
}

/** The request that writes a value, and what it stores. */
export function writeOf(
  config: ModbusConfig,
  point: Point,
  value: ControlValue,
): { frame: Uint8Array; code: number; stored: ControlValue } {
  const { name, table, address, count, type, order, unitId } = point;
  const obstacle = whyReadOnly(point);
  if (obstacle) throw new Error(`${name} cannot be written: ${obstacle}.`);
  const stored = storedFor(point, value);
  const isSingle = count === 1 && !config.writesMultiple;
  const isOn = Number(stored) === 1;
  const data = table === 'coil' ? [Number(isOn)] : [...reordered(packed(stored, type, false), order)];
  const code = table === 'coil' ? (isSingle ? 5 : 15) : isSingle ? 6 : 16;
  const rest = code === 5 ? wordBytes(isOn ? COIL_ON : 0) : code === 6 ? data : [0, count, data.length, ...data];
  return { frame: framed(busOf(config).framing, unitId, [code, ...wordBytes(address), ...rest]), code, stored };
}

export function payloadFrame(
  config: ModbusConfig,
  payload: ModbusPayload,
  given: ControlValue | undefined,
): Uint8Array {
  const value = payload.value ?? given;
  if (value === undefined) throw new Error('Buttons and senders have no value of their own. Give the value to write.');
  return writeOf(config, pointNamed(config, payload.register), value).frame;
}
