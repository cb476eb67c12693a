// One row's cells as a register. Whatever cannot be read for sure throws, and the row is then listed as left out.
import { isGap, readQuantity } from '../../decode/table/cellValues';
import type { ModbusRegister } from '../../project/modbus';
import type { Table } from '../frames';
import { TABLES } from '../frames';
import type { Address } from './addresses';
import type { Role } from './columns';
import { accessNamed, isYes, orderNamed, readCodes, typeNamed } from './words';

/** The row's text for a role, or '' if it has none. */
export type Cells = (role: Role) => string;

export interface Conventions {
  /** What the size column counts, in bits. */
  sizeBits: number;
  decimalMark: '.' | ',' | undefined;
  divides: boolean;
  /** The Offset column is added to the value, and is not another way to write the address. */
  addsOffset: boolean;
}

export const isBlank = (cell: string): boolean => /^(?:[-–—/]*|n\/?a|none|null)$/i.test(cell);

export function numberIn(cell: string, what: string, mark: Conventions['decimalMark']): number {
  if (/^0x[\da-f]+$/i.test(cell)) return Number(cell);
  const [point, comma] = (['.', ','] as const).map((each) =>
    isGap(cell) ? undefined : readQuantity(cell, each)?.value,
  );
  if (point !== undefined && comma !== undefined && point !== comma && !mark)
    throw new Error(`Its ${what} ${cell} could be ${point} or ${comma}. Write it without a thousands mark.`);
  const value = mark === ',' ? (comma ?? point) : (point ?? comma);
  if (value === undefined) throw new Error(`Its ${what} "${cell}" is not a number.`);
  return value;
}

/** `0.1`, `x0.1`, `/10`, `1/10` or `10^-1`. */
function factorIn(cell: string, { decimalMark }: Conventions): number {
  const read = (text: string): number => numberIn(text.trim(), 'scale', decimalMark);
  const [, power] = /^[x×*]? ?10 ?\^ ?\(?([-+]?\d+)\)?$/i.exec(cell) ?? [];
  const [, top, bottom] = /^([\d.,]*) ?[/÷:] ?([\d.,]+)$/.exec(cell) ?? [];
  if (power) return Number(`1e${power}`);
  return bottom ? read(top || '1') / read(bottom) : read(cell.replace(/^[x×*]|(?<=\d) ?[x×]$/i, ''));
}

function scaleOf(cell: Cells, conventions: Conventions): Pick<ModbusRegister, 'scale' | 'unit'> {
  // A unit such as 0.1 V carries the scale.
  const [, step, bare] = /^[x×]?(0[.,]0*[1-9]\d*|10+) ?([^\d/.,].*)$/.exec(cell('unit')) ?? [];
  const stated = cell('scale') || cell('gain');
  const isSpelledOut = /^[x×*]|[/÷^]/i.test(stated);
  const factor = stated ? factorIn(stated, conventions) : 1;
  const scales = [
    conventions.divides && !isSpelledOut ? 1 / factor : factor,
    cell('divisor') ? 1 / factorIn(cell('divisor'), conventions) : 1,
    cell('decimals') ? Number(`1e${-numberIn(cell('decimals'), 'decimals', '.')}`) : 1,
    step ? Number(step.replace(',', '.')) : 1,
  ].filter((each) => each !== 1);
  if (scales.some((each) => each !== scales[0]))
    throw new Error(`It has two scales, ${scales.join(' and ')}. Keep only one.`);
  if (scales[0] === 0 || !Number.isFinite(scales[0] ?? 1)) throw new Error('Its scale is 0, or divides by 0.');
  const unit = bare ?? (cell('unit') || /^[\d.,]+ ?([^\d\s.,/^ex×*].*)$/i.exec(stated)?.[1]);
  return { scale: scales[0], unit: unit?.replace(/^\[(.*)\]$/, '$1').slice(0, 24) };
}

export function accessOf(cell: Cells): ModbusRegister['access'] {
  if (cell('access')) return accessNamed(cell('access')) ?? 'r';
  if (isYes(cell('writable'))) return cell('readable') && !isYes(cell('readable')) ? 'w' : 'rw';
  if (cell('readOnly')) return isYes(cell('readOnly')) ? 'r' : 'rw';
  if (cell('writable') || cell('readable')) return 'r';
  // A column that gives only the code for reading says nothing about writing.
  const access = readCodes(cell('codes'))?.access;
  return access === 'r' ? undefined : access;
}

/** `3`, `4-7`, `7:4`, or the `4+3` that `{ start, count }` has become. */
function bitsIn(text: string): ModbusRegister['bits'] {
  const [, first, sign, second = first] = /^(?:bit ?|b)?(\d+)(?: ?([-–:+]|\.\.) ?(\d+))?$/i.exec(text) ?? [];
  if (!first) throw new Error(`Its bit "${text}" is not a number or a range.`);
  const [a, b] = [Number(first), Number(second)];
  return sign === '+' ? { start: a, count: b } : { start: Math.min(a, b), count: Math.abs(a - b) + 1 };
}

/** Beside a word order, the byte order is that within each word. */
function orderOf(cell: Cells): ModbusRegister['order'] {
  const read = (text: string): ModbusRegister['order'] => {
    const order = isYes(text) ? 'CDAB' : orderNamed(text);
    if (text && !order) throw new Error(`Its order "${text}" is none of ABCD, CDAB, BADC and DCBA.`);
    return order;
  };
  const [ofBytes, ofWords] = [read(cell('order')), read(cell('wordOrder'))];
  if (!ofWords || /^[abcd]{4}$/i.test(cell('wordOrder'))) return ofWords ?? ofBytes;
  const swapsBytes = ofBytes === 'DCBA' || ofBytes === 'BADC';
  return ofWords === 'ABCD' ? (swapsBytes ? 'BADC' : 'ABCD') : swapsBytes ? 'DCBA' : 'CDAB';
}

function layoutOf(cell: Cells, address: Address, { sizeBits }: Conventions): Partial<ModbusRegister> {
  const named = cell('type') ? typeNamed(cell('type')) : undefined;
  if (cell('type') && !named) throw new Error(`Its type "${cell('type')}" is not a number that Sonde reads.`);
  const size = cell('size');
  const sizeUnit = /byte/i.test(size) ? 8 : /bit/i.test(size) ? 1 : /word|reg/i.test(size) ? 16 : sizeBits;
  const sized = address.words ? 16 * address.words : parseInt(size, 10) * sizeUnit || undefined;
  const bit = cell('bit') || (address.bit === undefined ? '' : String(address.bit));
  const width = named?.kind === 'bit' ? 16 : (named?.bits ?? sized ?? named?.usual ?? 16);
  const kind = named && named.kind !== 'bit' ? named.kind : 'u';
  // One byte has a register to itself, and is its low half.
  const isByte = width === 8 && kind !== 'f';
  if (!isByte && !(kind === 'f' ? [32, 64] : [16, 32, 64]).includes(width))
    throw new Error(`It has ${width} bits, and Sonde reads integers of 16, 32 or 64 and floats of 32 or 64.`);
  if (sized && sized > 16 && sized !== width && !bit)
    throw new Error(`Its type has ${width} bits but its size is ${sized}. List each value on a row of its own.`);
  const order = orderOf(cell) ?? named?.order;
  const type = `${kind}${isByte ? 16 : width}` as ModbusRegister['type'];
  return {
    type: type === 'u16' ? undefined : type,
    order: width > 16 || order === 'BADC' || order === 'DCBA' ? order : undefined,
    bits: bit ? bitsIn(bit) : isByte && kind === 'i' ? { start: 0, count: 8 } : undefined,
  };
}

/** All but its name and place. */
export function detailsOf(
  cell: Cells,
  table: Table,
  address: Address,
  conventions: Conventions,
): Partial<ModbusRegister> {
  const numberOf = (text: string, what: string): number | undefined =>
    text ? numberIn(text, what, conventions.decimalMark) : undefined;
  const access = accessOf(cell);
  const scaling = scaleOf(cell, conventions);
  const add = numberOf(cell('add') || (conventions.addsOffset ? cell('offset') : ''), 'offset') || undefined;
  // Manuals give the range of a scaled register now in its unit and now in counts, so only a plain one's is taken.
  const limitOf = (role: 'min' | 'max'): number | undefined =>
    access?.includes('w') && !scaling.scale && !add && /^[-+−]?\d/.test(cell(role))
      ? numberOf(cell(role), role)
      : undefined;
  return {
    ...(!TABLES[table].isBits && layoutOf(cell, address, conventions)),
    ...scaling,
    add,
    unitId: numberOf(cell('unitId'), 'unit ID'),
    access: access === 'r' && (table === 'input' || table === 'discrete') ? undefined : access,
    min: limitOf('min'),
    max: limitOf('max'),
  };
}
