import { LIMITS } from '../../limits';
import type { Finding } from '../decoder';
import type { TableBody } from './tableBody';

const LONGEST_FINDING = 160;

/** What was made of a table, for the user to check. */
export function findingsOf({ layout, plan, times, rowOrder }: TableBody, hasOpenEnd: boolean): Finding[] {
  const { separator, header, subheaders, columns, preamble, isSparse } = layout;
  const marks = new Set(
    columns.flatMap(({ kind, mark }) => (kind === 'number' ? (mark === '.' ? 'point' : 'comma') : [])),
  );
  const otherDates = columns.filter(({ kind }, i) => kind === 'date' && !plan.taken.includes(i));
  const found = {
    Separator: separator ?? 'none',
    'Decimal mark': [...marks].join(' and '),
    'Header line': String(header?.line ?? 'none'),
    'Unit line': String(subheaders[0]?.line ?? ''),
    Time: times.description,
    'Row order': rowOrder === 'as written' ? '' : rowOrder,
    'Empty cells': isSparse ? 'no sample' : '',
    'Dates left out': otherDates.map(({ name }) => name).join(', '),
    'Last line': hasOpenEnd ? 'has no line end, so its last value could be cut short' : '',
  };
  const entries = preamble.slice(0, LIMITS.preambleEntries).map((cells) => {
    const [first = '', ...rest] = cells.filter(Boolean);
    const text = first.slice(0, LIMITS.labelLength + LONGEST_FINDING).replace(/^[#%/ ]+|[\s:=]+$/g, '');
    const [, key, value] =
      rest.length > 0 ? ['', text, rest.join(', ')] : (/^(.+?)\s*(?:: |=)\s*(.+)$/.exec(text) ?? []);
    return [key || 'Note', value ?? text] as const;
  });
  return [...Object.entries(found), ...entries]
    .filter(([label, value]) => value && label !== 'sep')
    .map(([label, value]) => ({ label: label.slice(0, LIMITS.labelLength), value: value.slice(0, LONGEST_FINDING) }));
}
