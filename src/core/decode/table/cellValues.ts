import type { DecimalMark } from '../text/syntax/line';
import { skip } from '../text/syntax/line';
import { MISSING, readBoolean, readKnownUnit, readValue } from '../text/syntax/values';

export interface Quantity {
  value: number;
  unit: string;
}

const grouping = (separators: string): RegExp =>
  new RegExp(`^[-+−]?[1-9]\\d{0,2}(?:[${separators}]\\d\\d)*(?:[${separators}'’\\s]\\d{3})+(?!\\d)`);
const GROUPED = { '.': grouping(','), ',': grouping('.') };
/** What spreadsheets and instruments write for no value, beyond what a device prints. */
const NO_VALUE = /^(?:#(?:N\/?[AVD]|[A-Z/0]+[!?])|##+|[-+]?(?:∞|1\.#\w+)|<NA>|NaT|n\.a\.|[–—]|)$/i;
const PLAIN = /^-?\d{1,20}(?:[.,]\d+)?$/;
const PLAIN_THOUSANDS = /^-?[1-9]\d{0,2}[.,]\d{3}$/;
const CURRENCY = /\s?([$€£¥])\s?/;

/** East Asian keyboards type digits and brackets at full width. */
export const narrowed = (text: string): string => text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));

export const otherMark = (mark: DecimalMark): DecimalMark => (mark === '.' ? ',' : '.');

export const isGap = (text: string): boolean =>
  NO_VALUE.test(text.trim()) || skip(MISSING, text, 0) === text.length || Number.isNaN(readQuantity(text, '.')?.value);

/** Reads a whole cell as a number, however a spreadsheet has dressed it. */
export function readQuantity(cell: string, mark: DecimalMark): Quantity | undefined {
  // Finding a layout reads tens of thousands of cells both ways, and nearly all are plain.
  if (PLAIN.test(cell)) {
    if (!cell.includes(otherMark(mark)))
      return { value: Number(mark === ',' ? cell.replace(',', '.') : cell), unit: '' };
    return PLAIN_THOUSANDS.test(cell) ? { value: Number(cell.replace(otherMark(mark), '')), unit: '' } : undefined;
  }
  const text = narrowed(cell)
    .trim()
    .replace(/^="(.*)"$|^'(.*?)'?$/, '$1$2')
    .replace(CURRENCY, '')
    .replace(/^\((\d.*|[.,].*)\)$|^((?:[\d.,].*)?\d)\s?-$/, '-$1$2')
    .replace(GROUPED[mark], (digits) => digits.replace(/[^-+−\d]/g, ''))
    .replace(/(?<=\d)[dD](?=[-+]\d)/, 'e')
    .replace(/\s/g, ' ');
  const value = readValue(text, 0, mark) ?? readBoolean(text, 0);
  if (!value || readKnownUnit(text, value) !== text.length) return undefined;
  return { value: value.value, unit: value.unit || (CURRENCY.exec(cell)?.[1] ?? '') };
}

/** A number that only the other mark can make sense of is no less clear for that. */
export const readEitherWay = (cell: string, mark: DecimalMark): Quantity | undefined =>
  readQuantity(cell, mark) ?? readQuantity(cell, otherMark(mark));
