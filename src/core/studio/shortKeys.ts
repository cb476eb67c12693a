// The first versions of Serial Studio wrote their keys as one or two letters.
import { isObject } from './fields';

type Entries = Record<string, unknown>;

const ROOT = { t: 'title', g: 'groups', s: 'separator', fs: 'frameStart', fe: 'frameEnd' };
const GROUP = { t: 'title', w: 'widget', d: 'datasets' };
const DATASET = { t: 'title', v: 'value', u: 'units', g: 'graph', w: 'widget' };

const objectsIn = (list: unknown): Entries[] => (Array.isArray(list) ? list.filter(isObject) : []);

function rename(entries: Entries, names: Record<string, string>): void {
  for (const [short, long] of Object.entries(names)) {
    if (!Object.hasOwn(entries, short) || Object.hasOwn(entries, long)) continue;
    entries[long] = entries[short];
    delete entries[short];
  }
}

/** Any JSON may have such letters for keys, so only a place in the frame, as in `"v": "%1"`, tells. */
export const hasShortKeys = ({ g }: Entries): boolean =>
  objectsIn(g).some(({ d }) => objectsIn(d).some(({ v }) => typeof v === 'string' && /%\d/.test(v)));

/** Changes the document in place. */
export function spellOutKeys(document: Entries): void {
  rename(document, ROOT);
  for (const group of objectsIn(document.groups)) {
    rename(group, GROUP);
    for (const dataset of objectsIn(group.datasets)) rename(dataset, DATASET);
  }
}
