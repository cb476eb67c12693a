// How a list counts its addresses. Being off by one gives wrong values that look right, so nothing is guessed.
import { narrowed } from '../../decode/table/cellValues';
import type { Table } from '../frames';
import { TABLES } from '../frames';
import { plain } from './words';

export const NUMBERINGS = {
  zero: 'From 0, as they are sent',
  one: 'From 1',
  reference: 'As 40001 and 30001',
  hex: 'In hex, from 0',
};
export type Numbering = keyof typeof NUMBERINGS;

export interface Address {
  text: string;
  number: number;
  isHex: boolean;
  /** If it can be read as 40001 or 4x0001 is. */
  reference: { table: Table; address: number } | undefined;
  /** It has the table's digit apart, so it can be read no other way. */
  isMarked: boolean;
  /** Of a range such as 40001-40002. */
  words: number | undefined;
  bit: number | undefined;
}

/** An address with what the rest of its row says. */
export interface Placed extends Address {
  place: string;
  table: Table | undefined;
  isWritable: boolean;
}

const tableOfDigit = (digit: string): Table | undefined =>
  (Object.keys(TABLES) as Table[]).find((table) => String(TABLES[table].digit) === digit);

/** Unless its column `hasBits`, 40001.0 is a spreadsheet's way to write 40001. */
export function readAddress(cell: string, isAllHex = false, hasBits = false): Address | undefined {
  const text = narrowed(cell)
    .replace(/\s*\(.*\)$/, '')
    .replace(/^(\d{1,3})[,.'’ ](\d{3})$/, '$1$2')
    .replace(hasBits ? /(?<=^\d+)(?:,0+|\.000+)$/ : /(?<=^\d+)[.,]0+$/, '');
  const [, first = '', last, bit] =
    /^([134]:\d{4,5}|[\w$#]+)(?: ?(?:[-–~/,+&]|\.\.+|to) ?(\w+)|[.:](\d\d?))?$/.exec(text) ?? [];
  const [, digit, rest] = /^([134])[x:](\d+)$/i.exec(first) ?? /^([0134])(\d{4,5})$/.exec(first) ?? [];
  const isMarked = /^[134][x:]/i.test(first);
  const numberOf = (word: string): { number: number; isHex: boolean } => {
    const [, marked, suffixed] = /^(?:(?:0x|[$#h])([\da-f]+)|([\da-f]+)h)$/i.exec(word) ?? [];
    const hex = marked ?? suffixed ?? (isAllHex && /^[\da-f]+$/i.test(word) ? word : undefined);
    return { number: hex ? parseInt(hex, 16) : /^\d+$/.test(word) ? Number(word) : NaN, isHex: hex !== undefined };
  };
  const { number, isHex } = numberOf(isMarked ? (rest ?? '') : first);
  // 4x0010 is decimal by custom, so in a hex column it could be either.
  if (Number.isNaN(number) || (isMarked && isHex)) return undefined;
  const words = last ? numberOf(last.replace(/^[134]x/i, '')).number - number + 1 : NaN;
  return {
    text: cell,
    number,
    isHex,
    reference: digit && !isHex ? { table: tableOfDigit(digit)!, address: Number(rest) - 1 } : undefined,
    isMarked,
    words: words > 0 ? words : undefined,
    bit: bit === undefined ? undefined : Number(bit),
  };
}

/** A column is hex if it says so, or if some of its bare numbers have letters. */
export const isHexColumn = (heading: string, cells: string[]): boolean =>
  (/\bhex|\bh$/.test(plain(heading)) && !/\bdec/.test(plain(heading))) ||
  cells.some((cell) => /^(?=.*\d)(?=.*[a-f])[\da-f]{2,4}$/i.test(cell));

/** How the column counts, or else why that cannot be told. */
export function numberingOf(heading: string, all: Placed[]): { numbering: Numbering } | { doubt: string } {
  const words = plain(heading);
  const quoted = ({ place, text }: Placed): string => `${place} has the address ${text}`;
  const decimal = all.filter(({ isHex }) => !isHex);
  const stated = /\b(?:0|zero) ?based|base ?0|\bpdu\b|protocol|offset/.test(words)
    ? 'zero'
    : /\b(?:1|one) ?based|base ?1/.test(words)
      ? 'one'
      : undefined;
  // A spreadsheet strips the zeros from a coil's 00001.
  const isCoil = ({ number, table }: Placed): boolean => number > 0 && number < 10_000 && (table ?? 'coil') === 'coil';
  const references = decimal.filter(({ reference }) => reference);
  if (stated !== 'zero' && references.length > 0 && decimal.every((each) => each.reference ?? isCoil(each))) {
    const odd = references.find(
      ({ reference, table, isWritable }) =>
        reference!.address < 0 ||
        (table ?? reference!.table) !== reference!.table ||
        (isWritable && (reference!.table === 'input' || reference!.table === 'discrete')),
    );
    const stray = decimal.find(({ reference, table }) => !reference && !table);
    if (odd?.number === 0) return { numbering: 'zero' };
    if (odd)
      return {
        doubt: `${quoted(odd)}, which looks like the 40001 style but ${odd.reference!.address < 0 ? 'ends in 0, where that style begins at 1' : 'does not go with the table or access of its row'}. It may be a plain address.`,
      };
    if (stray)
      return { doubt: `${quoted(stray)} among others in the 40001 style. It may be a coil, or a plain address.` };
    // Zeros in front may only be padding.
    if (references.some(({ reference, table }) => (reference!.table === 'coil' ? table : true)))
      return { numbering: 'reference' };
  }
  const padded = decimal.find(({ text }) => /^0(?!00)\d{3}$/.test(text));
  if (padded && !/\bdec/.test(words))
    return { doubt: `${quoted(padded)}, whose zeros in front suggest hex, but nothing says so.` };
  if (stated) return { numbering: stated };
  if (decimal.length === 0 || all.some(({ number }) => number === 0)) return { numbering: 'zero' };
  return {
    doubt: `${quoted(decimal[0]!)}, and nothing says whether the list counts from 0 or from 1. The manual's example of a request shows which.`,
  };
}

/** The table that the address itself names, if any, and the address as it is sent. */
export function resolved(given: Address, numbering: Numbering): { table?: Table; address: number } {
  const { number, reference, isHex, isMarked } = given;
  if (isMarked) return { table: reference!.table, address: numbering === 'zero' ? number : number - 1 };
  if (numbering !== 'reference' || isHex) return { address: numbering === 'one' ? number - 1 : number };
  return reference ?? (number < 10_000 ? { table: 'coil', address: number - 1 } : { address: NaN });
}
