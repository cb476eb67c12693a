// How two versions of some settings differ, in words. Nothing that differs is left out, apart from a picture's bytes.
import { diffArrays } from 'diff';
import { isSame } from '../isSame';
import { sizeOf } from '../text';
import { namesChannels } from './references';
import { wordsOf } from './words';

export type NameOf = (channel: string) => string;
type Fields = Record<string, unknown>;
/** Entries by id. */
type Table = Record<string, Fields>;

/** Looking for the shortest difference takes time with the square of this. Past it, all is shown as replaced. */
const MOST_EDITS = 500;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isListOfFields = (value: unknown): value is Fields[] => Array.isArray(value) && value.every(isFields);

const isTable = (value: unknown): boolean => isFields(value) && Object.values(value).every(isFields);

/** Text is quoted unless it is plain where it begins and ends, and cannot pass for a part of the diff. */
const spell = (value: unknown): string =>
  value === undefined
    ? 'default'
    : typeof value === 'string' && /^\w[^→·\n]*$/.test(value) && !/\s$/.test(value) && value !== 'default'
      ? value
      : JSON.stringify(value, (key, part: unknown) => (key === 'base64' ? '…' : part));

export function differences(before: object, after: object, nameOf: NameOf, prefix = ''): string[] {
  return Object.keys({ ...before, ...after }).flatMap((key) => {
    const [from, to] = [(before as Fields)[key], (after as Fields)[key]];
    if (from === to || isSame(from, to)) return [];
    const label = `${prefix}${wordsOf(key)}`;
    const whole = (old: unknown, next: unknown): string =>
      `${label}: ${old === undefined ? '' : `${spell(old)} → `}${spell(next)}`;
    if (key === 'base64')
      return `${from === undefined ? '' : 'replaced by '}${sizeOf(Math.floor(String(to).replace(/=+$/, '').length * 0.75))}`;
    if (namesChannels(key) && [from ?? [], to ?? []].flat().every((id) => typeof id === 'string'))
      return channelDifferences(from, to, nameOf, label);
    const [old, next] = [from ?? [], to ?? []];
    if (isListOfFields(old) && isListOfFields(next) && old.length + next.length > 0) {
      // Most binary layouts have one message, which then needs no mention.
      if (key === 'messages' && old.length <= 1 && next.length === 1)
        return differences(old[0] ?? {}, next[0]!, nameOf);
      return entryDifferences(old, next, nameOf, label.replace(/ies$/, 'y').replace(/s$/, ''));
    }
    if (key.endsWith('s') && isTable(from ?? {}) && isTable(to ?? {}) && Object.keys({ ...from!, ...to! }).length > 0)
      return tableDifferences((from ?? {}) as Table, (to ?? {}) as Table, nameOf, label.slice(0, -1));
    if (isFields(to) && (from === undefined || isFields(from))) {
      const inner = differences(from ?? {}, to, nameOf, `${label} `);
      return inner.length > 0 || from ? inner : `${label}: on`;
    }
    if (
      typeof to === 'string' &&
      (from === undefined || typeof from === 'string') &&
      [from, to].some((text) => text?.trim().includes('\n'))
    )
      return lineDifferences(from, to, label);
    return whole(from, to);
  });
}

/** Without a label, they are the channels that a widget shows. */
export function channelDifferences(from: unknown, to: unknown, nameOf: NameOf, label: string): string[] {
  const [old, next] = [from, to].map((value) => [value ?? []].flat()) as [string[], string[]];
  const lead = label ? `${label}: ` : '';
  if (label && ![from, to].some(Array.isArray))
    return [`${lead}${old[0] ? `${nameOf(old[0])} → ` : ''}${next[0] ? nameOf(next[0]) : 'none'}`];
  const [added, removed] = [next.filter((id) => !old.includes(id)), old.filter((id) => !next.includes(id))];
  const isReordered = !isSame([...old.filter((id) => !removed.includes(id)), ...added], next);
  return [
    ...added.map((id) => `${lead}${label ? 'adds' : 'shows'} ${nameOf(id)}`),
    ...removed.map((id) => `${lead}${label ? 'drops' : 'no longer shows'} ${nameOf(id)}`),
    ...(isReordered ? [`${lead}in the order ${next.map(nameOf).join(', ')}`] : []),
  ];
}

function tableDifferences(before: Table, after: Table, nameOf: NameOf, noun: string): string[] {
  return Object.keys({ ...before, ...after }).flatMap((id) => {
    const [old, next] = [before[id], after[id]];
    const changes = next ? [...(old ? [] : ['new']), ...differences(old ?? {}, next, nameOf)] : ['removed'];
    return changes.length > 0 ? `${noun} ${id} (${changes.join(', ')})` : [];
  });
}

interface Hunk {
  /** Where it starts in each list, from 0. */
  oldAt: number;
  newAt: number;
  removed: number;
  added: number;
}

function hunksOf(before: string[], after: string[]): Hunk[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ oldAt: 0, newAt: 0, removed: before.length, added: after.length }];
  const hunks: Hunk[] = [{ oldAt: 0, newAt: 0, removed: 0, added: 0 }];
  for (const { added, removed, count } of parts) {
    const last = hunks.at(-1)!;
    if (added) last.added += count;
    else if (removed) last.removed += count;
    else
      hunks.push({
        oldAt: last.oldAt + last.removed + count,
        newAt: last.newAt + last.added + count,
        removed: 0,
        added: 0,
      });
  }
  return hunks.filter(({ removed, added }) => removed + added > 0);
}

/** One detail of many lines: each that went or came, with its number. */
function lineDifferences(before: string | undefined, after: string, label: string): string {
  const [old, next] = [before?.split('\n') ?? [], after.split('\n')];
  const lines = hunksOf(old, next).flatMap(({ oldAt, newAt, removed, added }) => [
    ...old.slice(oldAt, oldAt + removed).map((line, i) => `- ${oldAt + i + 1} | ${line}`),
    ...next.slice(newAt, newAt + added).map((line, i) => `+ ${newAt + i + 1} | ${line}`),
  ]);
  return [`${label}:`, ...lines].join('\n');
}

/** One line for each entry that differs. Entries that only shifted are not mentioned. */
function entryDifferences(before: Fields[], after: Fields[], nameOf: NameOf, noun: string): string[] {
  const asTexts = (entries: Fields[]): string[] => entries.map((entry) => JSON.stringify(entry));
  return hunksOf(asTexts(before), asTexts(after)).flatMap(({ oldAt, newAt, removed, added }) =>
    Array.from({ length: Math.max(removed, added) }).flatMap((_, i) => {
      const [old, next] = [i < removed ? before[oldAt + i] : undefined, i < added ? after[newAt + i] : undefined];
      const entry = (old ?? next)!;
      const key = ['name', 'label', 'id'].find((each) => typeof entry[each] === 'string' && entry[each]);
      const name = key ? spell(entry[key]) : (old ? oldAt : newAt) + i + 1;
      if (!next) return `${noun} ${name} (removed)`;
      const changes = differences(old ?? (key ? { [key]: entry[key] } : {}), next, nameOf);
      if (!old && before.length > 0) changes.unshift(key ? `new, as number ${newAt + i + 1}` : 'new');
      if (changes.length > 0) return `${noun} ${name} (${changes.join(', ')})`;
      return old ? [] : `${noun} ${name}`;
    }),
  );
}
