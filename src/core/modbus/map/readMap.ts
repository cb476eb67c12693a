// A vendor's register list, as a map.
import * as z from 'zod';
import { LIMITS } from '../../limits';
import type { ModbusRegister } from '../../project/modbus';
import { modbusRegister } from '../../project/modbus';
import { messageOf, sizeOf } from '../../text';
import { parseOrExplain } from '../../validation';
import type { Table } from '../frames';
import { referenceOf, TABLES } from '../frames';
import { channelSlug, flawOf } from '../registers';
import type { Numbering, Placed } from './addresses';
import { isHexColumn, numberingOf, readAddress, resolved } from './addresses';
import type { Cells, Conventions } from './row';
import { accessOf, detailsOf, isBlank } from './row';
import type { Sheet, SheetRow } from './sheet';
import { sheetsOf, tooMany } from './sheet';
import { readCodes, tableNamed, typeNamed } from './words';

/** What a list may leave open. */
export const mapChoices = z.strictObject({
  numbering: z
    .enum(['zero', 'one', 'reference', 'hex'])
    .optional()
    .meta({ description: 'From 0, from 1, as 40001, or bare hex.' }),
  table: modbusRegister.shape.table.optional().meta({ description: 'For rows that name none.' }),
  scaling: z.enum(['multiply', 'divide']).optional().meta({ description: 'What the scale column does.' }),
});
export type MapChoices = z.infer<typeof mapChoices>;

export interface ReadMap {
  /** None, while there is a question. */
  registers: ModbusRegister[];
  /** Each row that was left out, with its reason. */
  skipped: string[];
  /** How the list was understood. */
  notes: string[];
  questions: { choice: keyof MapChoices; why: string }[];
}

const NOTES = {
  scale: 'A scale such as 10 was taken to multiply. If the manual means tenths, choose to divide.',
  range: 'The ranges of scaled registers were not taken, since they may be in counts or in units.',
  little: 'Little-endian was taken as DCBA. Some makers mean CDAB by it.',
};

const RESERVED =
  /^\W*(?:reserved?|reserviert|spare|unused|not (?:used|in use|implemented)|n\/a|res\.|rsvd|rfu)[\W\d_]*(?:for .*)?$/i;

/** A spreadsheet's last row. A register may have the same name, but its address is not the sum of the others. */
const TOTAL = /^(?:total|sum)/i;
const sumOf = (cells: string[]): number => cells.reduce((sum, cell) => sum + (readAddress(cell)?.number ?? 0), 0);

const cellsOf =
  ({ columns }: Sheet, { cells }: SheetRow): Cells =>
  (role) =>
    cells.find((cell, i) => columns[i]?.role === role && !isBlank(cell)) ?? '';

/** Of several address columns, one whose numbering is certain is taken, and best one that names the table too. */
function addressesOf(
  sheet: Sheet,
  { numbering }: MapChoices,
): { heading: string; placed: (Placed | undefined)[] } & ReturnType<typeof numberingOf> {
  const readings = sheet.columns.flatMap(({ heading, role }, i) => {
    if (role !== 'address') return [];
    const cells = sheet.rows.map((row) => row.cells[i] ?? '');
    const isHex = numbering === 'hex' || isHexColumn(heading, cells);
    const hasBits = cells.some((cell) => /\.(?:0?[1-9]|1\d)$/.test(cell));
    const placed = sheet.rows.map((row, at): Placed | undefined => {
      const cell = cellsOf(sheet, row);
      const address = readAddress(cells[at]!, isHex, hasBits || typeNamed(cell('type'))?.kind === 'bit');
      if (at === cells.length - 1 && TOTAL.test(row.cells[0]!) && address?.number === sumOf(cells.slice(0, -1)))
        return undefined;
      const named = tableNamed(cell('table')) ?? readCodes(cell('codes') || cell('table'))?.table;
      const table = named ?? row.table ?? (address?.reference ? undefined : tableNamed(heading));
      return address && { ...address, place: row.place, table, isWritable: accessOf(cell)?.includes('w') ?? false };
    });
    const found = placed.filter((each) => each !== undefined);
    const verdict = numberingOf(heading, found);
    const certainty = 'doubt' in verdict ? 1 : verdict.numbering === 'reference' ? 3 : 2;
    return { heading, placed, ...verdict, rank: found.length * (1 + certainty / 4) };
  });
  return readings.toSorted((a, b) => b.rank - a.rank)[0] ?? { heading: '', placed: [], numbering: 'zero' };
}

function conventionsOf(sheet: Sheet, placed: (Placed | undefined)[], { scaling }: MapChoices): Conventions {
  const rows = sheet.rows.map((row) => cellsOf(sheet, row));
  const numbers = rows.flatMap((cell) => [cell('scale'), cell('gain'), cell('add'), cell('offset')]);
  const shows = (mark: string): boolean =>
    numbers.some((text) => new RegExp(String.raw`(?:^|\D)0[${mark}]\d|\d[${mark}](?:\d\d?|\d{4,})(?!\d)`).test(text));
  const sizeHeading = sheet.columns.find(({ role }) => role === 'size')?.heading ?? '';
  const ratios = rows.flatMap((cell) => {
    const type = typeNamed(cell('type'));
    return (type && (type.bits ?? type.usual > 16) && (type.bits ?? type.usual) / Number(cell('size'))) || [];
  });
  const fits = (bits: number): boolean =>
    !/word|reg/i.test(sizeHeading) && ratios.filter((ratio) => ratio === bits).length > ratios.length / 2;
  const shifts = rows.flatMap((cell, i) =>
    placed[i] && cell('offset') ? (placed[i].number - Number(cell('offset'))) % 10_000 : [],
  );
  const repeatsAddress = shifts.every((shift) => shift === shifts[0]) && (shifts[0] === 0 || shifts[0] === 1);
  return {
    sizeBits: /byte/i.test(sizeHeading) || fits(8) ? 8 : /bit/i.test(sizeHeading) || fits(1) ? 1 : 16,
    decimalMark: shows('.') ? '.' : shows(',') ? ',' : undefined,
    divides: scaling === 'divide',
    addsOffset: !repeatsAddress && !rows.some((cell) => /^0x/i.test(cell('offset'))),
  };
}

function readSheet(sheet: Sheet, choices: MapChoices, map: ReadMap): void {
  const ask = (choice: keyof MapChoices, why: string): void => {
    if (!map.questions.some((question) => question.choice === choice)) map.questions.push({ choice, why });
  };
  const { heading, placed, ...verdict } = addressesOf(sheet, choices);
  if ('doubt' in verdict && !choices.numbering) ask('numbering', verdict.doubt);
  const numbering: Numbering = choices.numbering ?? ('numbering' in verdict ? verdict.numbering : 'zero');
  const conventions = conventionsOf(sheet, placed, choices);
  // Only holding registers and coils can be written.
  const usualTable: Table | undefined =
    choices.table ?? (placed.some((each) => each?.isWritable) ? 'holding' : undefined);
  let hasExample = false;
  for (const [i, row] of sheet.rows.entries()) {
    const cell = cellsOf(sheet, row);
    const given = placed[i];
    const label = cell('name') || cell('description');
    try {
      if (RESERVED.test(label) || RESERVED.test(cell('type'))) throw new Error('It is reserved.');
      if (!given) throw new Error(cell('address') ? `"${cell('address')}" is not an address.` : 'It has no address.');
      if (!label && row.cells.filter((each) => !isBlank(each)).length === 1) throw new Error('It is only an address.');
      const { address, table: implied } = resolved(given, numbering);
      if (!(address >= 0 && address <= 0xff_ff)) throw new Error(`${given.text} is outside the addresses 0 to 65535.`);
      const isLoneBit = typeNamed(cell('type'))?.kind === 'bit' && !cell('bit') && given.bit === undefined;
      const table = given.table ?? implied ?? (isLoneBit ? choices.table : usualTable);
      if (!table) {
        ask(
          'table',
          `${row.place} does not say which table it is in: holding or input registers, coils or discrete inputs.`,
        );
        continue;
      }
      if (!choices.scaling && /^10+$/.test(cell('gain')))
        ask('scaling', `${row.place} has the gain ${cell('gain')}. Some makers multiply by that, and others divide.`);
      if (!choices.scaling && /^10+$/.test(cell('scale'))) map.notes.push(NOTES.scale);
      const name = (label || referenceOf({ table, address })).slice(0, LIMITS.labelLength - 12).trim();
      const details = Object.entries(detailsOf(cell, table, given, conventions)).filter(
        ([, value]) => value !== undefined,
      );
      const register = parseOrExplain(modbusRegister, { name, table, address, ...Object.fromEntries(details) });
      const flaw = flawOf(register);
      if (flaw) throw new Error(flaw);
      map.registers.push(register);
      if (register.access?.includes('w') && cell('max') && register.max === undefined) map.notes.push(NOTES.range);
      if (register.order === 'DCBA' && !/dcba/i.test(row.cells.join())) map.notes.push(NOTES.little);
      if (!hasExample)
        map.notes.push(`${heading} ${given.text} was read as ${TABLES[table].noun} ${address}, counting from 0.`);
      hasExample = true;
    } catch (error) {
      map.skipped.push(`${row.place}${label && ` (${label.slice(0, 40)})`}: ${messageOf(error)}`);
    }
  }
}

/** Registers of one name are told apart by their unit, or else by their address. */
function withOwnNames(registers: ModbusRegister[]): ModbusRegister[] {
  const taken = new Set<string>();
  const firstUnits = new Map<string, number | undefined>();
  return registers.map((register) => {
    const { unitId } = register;
    const slug = channelSlug(register);
    if (!firstUnits.has(slug)) firstUnits.set(slug, unitId);
    const suffix = firstUnits.get(slug) === unitId ? referenceOf(register) : `unit ${unitId}`;
    let { name } = register;
    for (let n = 1; taken.has(channelSlug({ name })); n++) name = `${register.name} ${suffix}${n > 1 ? ` ${n}` : ''}`;
    taken.add(channelSlug({ name }));
    return { ...register, name };
  });
}

/** A map as Sonde itself writes it needs no interpreting. */
function ownMap(text: string): ModbusRegister[] | undefined {
  const registers = z.array(modbusRegister).min(1);
  try {
    const own = z.union([registers, z.strictObject({ registers }).transform((map) => map.registers)]);
    const read = own.parse(JSON.parse(text));
    return read.some(({ address }) => address > 30_000 && address < 50_000) ? undefined : read;
  } catch {
    return undefined;
  }
}

export function checkMapSize(bytes: number): void {
  if (bytes > LIMITS.registerMapBytes)
    throw new Error(`A register map can be at most ${sizeOf(LIMITS.registerMapBytes)}.`);
}

export function readMap(given: string, choices: MapChoices): ReadMap {
  checkMapSize(given.length);
  const text = given.replace(/^\uFEFF/, '');
  const own = choices.numbering ? undefined : ownMap(text);
  const map: ReadMap = { registers: own ?? [], skipped: [], notes: [], questions: [] };
  for (const sheet of own ? [] : sheetsOf(text)) readSheet(sheet, choices, map);
  if (map.questions.length > 0) return { ...map, registers: [], notes: [] };
  if (map.registers.length === 0)
    throw new Error(
      `No row is a register. ${map.skipped.slice(0, 3).join(' ') || 'There is nothing under the header.'}`,
    );
  if (map.registers.length > LIMITS.channelsPerSource) throw tooMany(map.registers.length, 'register');
  return { ...map, registers: withOwnNames(map.registers), notes: [...new Set(map.notes)] };
}
