// What each column of a register list holds.
import { accessNamed, plain, tableNamed, typeNamed } from './words';

const HEADINGS = [
  [
    'unitId',
    /^(?:modbus )?(?:(?:unit|slave|device|server|station|node) (?:id|addr\w*|no|number)|slave|station|unitid)$/,
  ],
  ['ignored', /default|factory|example|initial|^end |^(?:no|nr|index|item no|id)$/],
  ['wordOrder', /^word ?(?:order|swap)$|^swap words?$/],
  ['order', /(?:byte|word) ?order|endian|^(?:order|swap)$/],
  [
    'size',
    /^(?:(?:data|register|reg|word|byte) )?(?:size|length|len|count|quantity|qty|länge)\b|^(?:no|number|num|nb) (?:of )?(?:reg|word|byte)|^(?:words|bytes|regs)$/,
  ],
  ['codes', /^(?:(?:modbus|read|supported) )?(?:function codes?|func(?: code)?|fc|funktionscode)\b/],
  ['access', /\baccess\b|^(?:r w|rw|read write|read or write|permissions?|attribute|zugriff)\b/],
  ['writable', /^(?:write|writ(?:e)?able|w)$/],
  ['readable', /^(?:read|readable|r)$/],
  ['readOnly', /^read ?only$/],
  ['table', /^(?:modbus )?(?:(?:register|reg|object|input|memory) ?(?:type|kind|area|table|space)|table|area|bank)$/],
  ['type', /\b(?:type|format|datatype|typ|datentyp|encoding)\b/],
  ['name', /\b(?:name|label|tag|bezeichnung)\b|^(?:parameter|signal|variable|point|data point|measurement|item|key)$/],
  ['description', /descri|beschreibung|meaning|^(?:desc|content|definition|designation|title|text)$/],
  ['decimals', /^(?:decimals?|decimal (?:places|points?)|dp)$/],
  ['divisor', /^(?:divisor|divider|divide by|teiler)\b/],
  ['gain', /^(?:gain|weight)\b/],
  ['scale', /^(?:scal(?:e|ing)|multipl\w+|mult|factor|faktor|resolution|auflösung|skalierung|coefficient|lsb)\b/],
  ['add', /^(?:add|bias|value offset|intercept)$/],
  ['bit', /^bits?(?: (?:no|number|index|position|offset))?$/],
  ['min', /^min(?:imum)?(?: value)?$/],
  ['max', /^max(?:imum)?(?: value)?$/],
  ['unit', /^(?:(?:eng|engineering|physical|data) )?(?:units?|uom|einheit|unit of measure\w*)$/],
  ['offset', /^offset$/],
  ['address', /\b(?:addr\w*|adr\w*|reg|regs|registers?|ref|reference|offset|modicon)\b|^(?:hex|dec|start|coil)$/],
  ['vague', /^(?:function|mode|kind|value)$/],
] as const;

export type Role = (typeof HEADINGS)[number][0];
export interface Column {
  heading: string;
  role: Role | undefined;
}

export const roleOf = (heading: string): Role | undefined =>
  HEADINGS.find(([, spelling]) => heading.length < 80 && spelling.test(plain(heading)))?.[0];

/** How much a row looks like the header: 0, unless it has an address and something else. */
export function headerScore(cells: string[]): number {
  if (cells.some((cell) => /^\d{3,}$|^0x/i.test(cell))) return 0;
  const roles = new Set(cells.map(roleOf).filter((role) => role && role !== 'ignored'));
  return (roles.has('address') || roles.has('offset')) && roles.size > 1 ? roles.size : 0;
}

/** Headings such as Type, Mode and Offset mean different things in different manuals, so their cells decide. */
export function columnsOf(headings: string[], rows: string[][]): Column[] {
  const roles = headings.map(roleOf);
  return headings.map((heading, i) => {
    const cells = rows.map((row) => row[i] ?? '').filter(Boolean);
    const mostly = (test: (cell: string) => unknown): boolean => cells.filter(test).length > cells.length / 2;
    const role = roles[i];
    if (role === 'offset') return { heading, role: roles.includes('address') ? role : 'address' };
    if (role === 'unit' && cells.length > 0 && cells.every((cell) => /^\d+$/.test(cell)) && !roles.includes('unitId'))
      return { heading, role: 'unitId' };
    if (role === 'decimals' && mostly((cell) => Number(cell) > 9)) return { heading, role: 'address' };
    if (role === 'address' && mostly((cell) => !/\d/.test(cell)))
      return { heading, role: mostly(tableNamed) ? 'table' : 'description' };
    if (role !== 'type' && role !== 'table' && role !== 'vague' && role !== 'codes') return { heading, role };
    if (mostly(tableNamed)) return { heading, role: 'table' };
    if (mostly(accessNamed)) return { heading, role: 'access' };
    if (role !== 'codes' && mostly(typeNamed)) return { heading, role: 'type' };
    if (plain(heading) !== 'function') return { heading, role };
    return { heading, role: mostly((cell) => /^(?:fc ?)?\d/i.test(cell)) ? 'codes' : 'description' };
  });
}
