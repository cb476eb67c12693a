// The words that manuals use for a register's table, type, access and order.
import type { ModbusRegister } from '../../project/modbus';
import type { Table } from '../frames';
import { TABLE_OF_CODE } from '../frames';

/** Lower case, with one space between words: `dataType` and `DATA_TYPE` are `data type`. */
export const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/(?<=[a-z]{2})(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

const squeezed = (text: string): string => plain(text).replaceAll(' ', '');
const firstOf = <Meaning>(spellings: [RegExp, Meaning][], text: string): Meaning | undefined =>
  spellings.find(([spelling]) => spelling.test(text))?.[1];

const TABLE_NAMES: [RegExp, Table][] = [
  [/holding|^(?:hr|hreg|hold|h|4xx*|4x?0000|ao|analogoutputs?)$/, 'holding'],
  [/coil|discreteoutput|^(?:co?|0xx*|do|digitaloutputs?)$/, 'coil'],
  [/discrete|inputstatus|^(?:di|1xx*|digitalinputs?|inputbits?)$/, 'discrete'],
  [/inputreg|^(?:inputs?|ir|ireg|i|3xx*|ai|analoginputs?)$/, 'input'],
];

export const tableNamed = (text: string): Table | undefined => firstOf(TABLE_NAMES, squeezed(text));

/** From a list such as `03/06/16`, `FC4` or `0x03, 0x10`. */
export function readCodes(text: string): { table: Table; access: 'r' | 'rw' | 'w' } | undefined {
  const codes = (text.match(/0x[\da-f]+|\d[\da-f]?h|0f|\d+/gi) ?? []).map((code) =>
    parseInt(code, /[xhf]|^10$/i.test(code) ? 16 : 10),
  );
  const known = codes.filter((code) => code in TABLE_OF_CODE);
  const [reads, writes] = [known.filter((code) => code <= 4), known.filter((code) => code > 4)];
  const table = TABLE_OF_CODE[writes[0] ?? reads[0]!];
  return table && { table, access: writes.length === 0 ? 'r' : reads.length === 0 ? 'w' : 'rw' };
}

const ACCESS_NAMES: [RegExp, NonNullable<ModbusRegister['access']>][] = [
  [/^(?:rw|wr|r(?:ead)?(?:and|or)?write|writeread|readablewrit\w+|writ(?:e)?able|ls|lesenschreiben)/, 'rw'],
  [/^(?:r|ro|rd|read|readonly|readable|lesen)$/, 'r'],
  [/^(?:w|wo|write|writeonly|schreiben)$/, 'w'],
];

export const accessNamed = (text: string): ModbusRegister['access'] => firstOf(ACCESS_NAMES, squeezed(text));
export const isYes = (text: string): boolean => /^(?:y|yes|true|x|1|ja|r|w|rw|[✓✔√●•])$/i.test(text.trim());

const ORDER_NAMES: [RegExp, NonNullable<ModbusRegister['order']>][] = [
  [/badc|2143|(?:big|be).*byteswap|midbig|^(?:byteswap|swapbyte|bytes?$)/, 'BADC'],
  [/cdab|ghef|3412|(?:little|le).*byteswap|midlittle|wordswap|swapword|^(?:swap(?:ped)?|word|sw|lh)$/, 'CDAB'],
  [/^(?:lsw|lsr|low(?:word)?(?:first|high)|lohi)/, 'CDAB'],
  [/dcba|4321|^(?:little(?:endian)?|le|wordbyte|ba)$/, 'DCBA'],
  [
    /abcd|1234|^(?:big(?:endian)?|be|ab|hl|no|false|0|none|normal)$|^(?:msw|msr|msb|high(?:word)?(?:first|low)|hilo)/,
    'ABCD',
  ],
];

export const orderNamed = (text: string): ModbusRegister['order'] => firstOf(ORDER_NAMES, squeezed(text));

/** Without `bits`, the name leaves the width to the size column. `usual` is the width if there is none. */
export interface TypeName {
  kind: 'u' | 'i' | 'f' | 'bit';
  bits: number | undefined;
  usual: number;
  order: ModbusRegister['order'];
}

const KINDS: [RegExp, TypeName['kind']][] = [
  [/^(?:bool(?:ean)?|bit|binary|digital|flag|coil|onoff)$/, 'bit'],
  [/float|real|double(?!word|int)|single|ieee|^(?:f|fp|flt)\d/, 'f'],
  [
    /unsigned|int\d+u$|^u(?:\d|[dls]?int|long|short|word)|^[dlq]?word|doubleword|^bit(?:map|field|mask|s|\d)|enum|hex|^acc\d/,
    'u',
  ],
  [/signed|int|long|short|^[is]\d|^sword|sunssf/, 'i'],
];
const NOT_NUMBERS = /str|ascii|char|text|utf|bcd|date|time|mod10|ipaddr|\[/i;
const ORDER_IN_TYPE =
  /abcd|cdab|badc|dcba|(?:mid)?(?:little|big)endian.*|(?:[lm]s[wr]|(?:low|high)word).*|(?<=\d|float|real)(?:le|be|sw)$/;

/** From a type such as `Float (swapped)`, `uint32le` or `INT32, low word first`. */
function orderInType(name: string): ModbusRegister['order'] {
  const stated = ORDER_IN_TYPE.exec(name)?.[0];
  if (/byteswap|swapbyte/.test(name)) return /^l(?:e|ittle)/.test(stated ?? '') ? 'CDAB' : 'BADC';
  return /swap|inverse|reverse/.test(name) && !/byte/.test(name) ? 'CDAB' : orderNamed(stated ?? '');
}

export function typeNamed(text: string): TypeName | undefined {
  const name = squeezed(text).replace('754', '');
  const kind = NOT_NUMBERS.test(text) ? undefined : firstOf(KINDS, name);
  if (!kind) return undefined;
  const stated = /\d+/.exec(name)?.[0];
  const isWide = /double(?!word|int)|lreal|lint|[lq]word|longlong/.test(name);
  const usual = isWide ? 64 : kind === 'f' || /dint|dword|long|double/.test(name) ? 32 : 16;
  return { kind, bits: stated ? Number(stated) : undefined, usual, order: orderInType(name) };
}
