// Reads the values of a message's channels from a frame.
import { halfFloat } from '../../bytes';
import { textOf } from '../../text';
import { finiteOrGap } from '../frames/scalars';
import type { PlacedField } from './placement';
import { fieldBytes, isShown, itemBytes } from './placement';

const CODES = {
  u8: 0,
  i8: 1,
  u16: 2,
  i16: 3,
  u32: 4,
  i32: 5,
  f32: 6,
  u24: 7,
  i24: 8,
  u64: 9,
  i64: 10,
  f16: 11,
  f64: 12,
};
const BIT_FIELD = 13;

/** A field, or one item of an array. */
export interface Column {
  name: string;
  unit: string | undefined;
  offset: number;
  size: number;
  isLittle: boolean;
  /** How to read it. A number, because a switch on one is a jump. */
  code: number;
  isSigned: boolean;
  firstBit: number;
  bitCount: number;
  isScaled: boolean;
  /** A scale of 0.1 is applied as a division by 10, so that 3 gives 0.3 exactly. */
  factor: number;
  divisor: number;
  add: number;
  isString: boolean;
  isText: boolean;
  names: Record<string, string> | undefined;
}

export function columnsOf(fields: PlacedField[]): Column[] {
  return fields.flatMap(({ field, offset, isLittle }) => {
    if (!isShown(field)) return [];
    const { name, type, unit, bits, scale = 1, add = 0 } = field;
    const isString = type === 'string';
    const size = isString ? fieldBytes(field) : itemBytes(field);
    const count = isString ? 1 : (field.count ?? 1);
    const code = CODES[type as keyof typeof CODES] ?? CODES.u8;
    const isDivision = Number.isInteger(1 / scale);
    const isText = isString || field.enum !== undefined;
    return Array.from({ length: count }, (_, i) => ({
      name: count > 1 ? `${name}[${i}]` : name,
      unit: isText ? undefined : unit,
      offset: offset + i * size,
      size,
      isLittle,
      code: bits ? BIT_FIELD : code,
      isSigned: type.startsWith('i'),
      firstBit: bits?.start ?? 0,
      bitCount: bits?.count ?? 0,
      isScaled: !isText && (scale !== 1 || add !== 0),
      factor: isDivision ? 1 : scale,
      divisor: isDivision ? 1 / scale : 1,
      add,
      isString,
      isText,
      names: field.enum,
    }));
  });
}

const unsigned24 = (view: DataView, at: number, isLittle: boolean): number =>
  isLittle
    ? view.getUint16(at, true) | (view.getUint8(at + 2) << 16)
    : (view.getUint16(at) << 8) | view.getUint8(at + 2);

function wideAt(view: DataView, at: number, isLittle: boolean, isSigned: boolean): number {
  const highAt = isLittle ? at + 4 : at;
  const high = isSigned ? view.getInt32(highAt, isLittle) : view.getUint32(highAt, isLittle);
  return high * 2 ** 32 + view.getUint32(isLittle ? at : at + 4, isLittle);
}

function rareAt(view: DataView, at: number, { code, size, isLittle, isSigned, firstBit, bitCount }: Column): number {
  if (code === CODES.u24) return unsigned24(view, at, isLittle);
  if (code === CODES.i24) return (unsigned24(view, at, isLittle) << 8) >> 8;
  if (code === CODES.u64 || code === CODES.i64) return wideAt(view, at, isLittle, isSigned);
  if (code === CODES.f16) return halfFloat(view.getUint16(at, isLittle));
  if (code === CODES.f64) return finiteOrGap(view.getFloat64(at, isLittle));
  if (size > 4) {
    const lowered = view.getBigUint64(at, isLittle) >> BigInt(firstBit);
    return Number(isSigned ? BigInt.asIntN(bitCount, lowered) : BigInt.asUintN(bitCount, lowered));
  }
  let word = 0;
  for (let i = 0; i < size; i++) word = (word << 8) | view.getUint8(isLittle ? at + size - 1 - i : at + i);
  word <<= 32 - firstBit - bitCount;
  return isSigned ? word >> (32 - bitCount) : word >>> (32 - bitCount);
}

/**
 * Puts the columns' numbers in `values` from `first` on. `base` is where the frame, or the sample of a batch, begins.
 * The usual types are read in the loop itself, because a call that is not inlined allocates the number that it returns.
 */
export function readNumbers(
  view: DataView,
  base: number,
  columns: Column[],
  values: Float64Array,
  first: number,
): void {
  for (let i = 0; i < columns.length; i++) {
    const column = columns[i]!;
    const at = base + column.offset;
    let stored: number;
    // Only literal cases make a jump table. They are `CODES`.
    switch (column.code) {
      case 0:
        stored = view.getUint8(at);
        break;
      case 1:
        stored = view.getInt8(at);
        break;
      case 2:
        stored = view.getUint16(at, column.isLittle);
        break;
      case 3:
        stored = view.getInt16(at, column.isLittle);
        break;
      case 4:
        stored = view.getUint32(at, column.isLittle);
        break;
      case 5:
        stored = view.getInt32(at, column.isLittle);
        break;
      case 6:
        stored = view.getFloat32(at, column.isLittle);
        if (!Number.isFinite(stored)) stored = NaN;
        break;
      default:
        // oxlint-disable-next-line typescript/no-unnecessary-type-conversion -- it tells the compiler that this is a number too
        stored = +rareAt(view, at, column);
    }
    values[first + i] = column.isScaled ? (stored * column.factor) / column.divisor + column.add : stored;
  }
}

/** A string ends at its first NUL. A number that an enum does not name is shown as it is. */
export function textAt(view: DataView, base: number, column: Column, number: number): string {
  if (!column.isString) return column.names![number] ?? String(number);
  const bytes = new Uint8Array(view.buffer, view.byteOffset + base + column.offset, column.size);
  const end = bytes.indexOf(0);
  return textOf(end < 0 ? bytes : bytes.subarray(0, end));
}
