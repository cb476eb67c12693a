// One value as bytes. Whatever does not fit is refused: a wrapped 256 would reach the device as 0.
import { halfFloat, viewOf } from '../bytes';
import { itemBytes } from '../decode/binary/placement';
import type { LayoutField } from '../project/binaryLayout';
import { partitionPoint } from '../search';
import type { ControlValue } from './api';
import { TEXT_FORMAT } from './template';

const NUMBER = /^(?:[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|0x[\da-f]+)$/i;
const RADIXES: Record<string, number> = { d: 10, x: 16, X: 16, b: 2 };
const LARGEST_HALF = 0x7b_ff;
/** From here on `toFixed` writes an exponent. */
const LARGEST_FIXED = 1e21;

export function numberOf(value: ControlValue): number {
  if (typeof value === 'string' && !NUMBER.test(value.trim()))
    throw new Error(`"${value.slice(0, 40)}" is not a number.`);
  if (!Number.isFinite(Number(value))) throw new Error(`${value} is too large.`);
  return Number(value);
}

/** Digits are read as they stand, because a double would round a 64-bit number. */
function wholeOf(value: ControlValue, field: string): bigint {
  if (typeof value === 'string' && /^(?:-?\d+|0x[\da-f]+)$/i.test(value)) return BigInt(value);
  const number = numberOf(value);
  if (!Number.isInteger(number)) throw new Error(`${value} does not fit ${field}, which holds whole numbers.`);
  return BigInt(number);
}

export function formatted(value: ControlValue, format: string | undefined): string {
  if (format === 'json') return JSON.stringify(value);
  if (format === undefined) return String(value);
  const { sign, zero, width, digits = '6', real, whole } = TEXT_FORMAT.exec(format)!.groups!;
  const number = numberOf(value);
  const unfit = new Error(`${value} does not fit the format ${format}.`);
  if ((whole && whole !== 'd' && number < 0) || (real === 'f' && Math.abs(number) >= LARGEST_FIXED)) throw unfit;
  const size = Math.abs(number);
  const body = whole
    ? wholeOf(value, `the format ${format}`).toString(RADIXES[whole]).replace('-', '')
    : real === 'f'
      ? size.toFixed(Number(digits))
      : size.toExponential(Number(digits)).replace(/(?<=e[+-])\d$/, '0$&');
  const lead = number < 0 && /^[\d.]*[1-9]/.test(body) ? '-' : sign!;
  const text = zero ? lead + body.padStart(Number(width) - lead.length, '0') : (lead + body).padStart(Number(width));
  if (width && text.length > Number(width)) throw unfit;
  return /[XE]/.test(format) ? text.toUpperCase() : text;
}

export function packed(value: ControlValue, type: LayoutField['type'], isLittle: boolean): Uint8Array {
  const size = itemBytes({ type });
  const bytes = type.startsWith('f')
    ? floatBytes(numberOf(value), size)
    : integerBytes(wholeOf(value, type), type, size);
  return isLittle ? bytes.toReversed() : bytes;
}

/** The highest byte comes first. */
function integerBytes(whole: bigint, type: string, size: number): Uint8Array {
  const range = 1n << BigInt(8 * size);
  const least = type.startsWith('i') ? -range / 2n : 0n;
  if (whole < least || whole >= least + range)
    throw new Error(`${whole} does not fit ${type}, which holds ${least} to ${least + range - 1n}.`);
  return Uint8Array.from({ length: size }, (_, i) => Number((whole >> BigInt(8 * (size - 1 - i))) & 0xffn));
}

function floatBytes(number: number, size: number): Uint8Array {
  if (size === 2 ? Math.abs(number) > halfFloat(LARGEST_HALF) : size === 4 && !Number.isFinite(Math.fround(number)))
    throw new Error(`${number} is too large for f${8 * size}.`);
  const bytes = new Uint8Array(size);
  if (size === 2) viewOf(bytes).setUint16(0, nearestHalf(Math.abs(number)) | (number < 0 ? 0x80_00 : 0));
  else viewOf(bytes)[size === 4 ? 'setFloat32' : 'setFloat64'](0, number);
  return bytes;
}

/** A tie goes to the even one, as in IEEE 754. */
function nearestHalf(size: number): number {
  return partitionPoint(LARGEST_HALF, (bits) => {
    const middle = (halfFloat(bits) + halfFloat(bits + 1)) / 2;
    return size > middle || (size === middle && bits % 2 === 1);
  });
}
