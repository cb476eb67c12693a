import type * as z from 'zod';

export const namesChannels = (key: string): boolean => /^channels?$|Channels?$/.test(key);

export const namesImage = (key: string): boolean => /^image$|Image$/.test(key);

type Tree = Record<PropertyKey, unknown>;
type Path = PropertyKey[];

const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;

/** The texts under the keys that match, at any depth and in order. */
function namedIn(settings: object, matches: (key: string) => boolean): { id: string; path: Path }[] {
  const found: { id: string; path: Path }[] = [];
  const visit = (tree: Tree, path: Path, isList: boolean): void => {
    for (const key of Object.keys(tree)) {
      const value = tree[key];
      if (typeof value === 'string' && (isList || matches(key))) found.push({ id: value, path: [...path, key] });
      if (!isTree(value)) continue;
      visit(
        value,
        [...path, key],
        Array.isArray(value) && matches(key) && value.every((each) => typeof each === 'string'),
      );
    }
  };
  visit(settings as Tree, [], false);
  return found;
}

const namesSource = (key: string): boolean => key === 'source';

/** The channels that a widget, a group, an alarm or a sender names, at any depth and in order. */
export const channelsOf = (settings: object): string[] => [
  ...new Set(namedIn(settings, namesChannels).map(({ id }) => id)),
];

/** Those that a widget is about, as against those that its parts name. */
export const ownChannelsOf = (settings: object): string[] =>
  channelsOf(Object.fromEntries(Object.entries(settings).filter(([key]) => namesChannels(key))));

export const imagesOf = (settings: object): string[] => namedIn(settings, namesImage).map(({ id }) => id);

export const sourcesOf = (settings: object): string[] => namedIn(settings, namesSource).map(({ id }) => id);

/** Removes what is at the path, or else the nearest thing around it. False, if that is the whole. */
function removeAt(root: Tree, path: Path): boolean {
  const key = path.at(-1);
  if (key === undefined) return false;
  const parent = path.slice(0, -1).reduce<unknown>((tree, step) => (isTree(tree) ? tree[step] : undefined), root);
  if (!isTree(parent) || !(key in parent)) return removeAt(root, path.slice(0, -1));
  if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
  return true;
}

/**
 * The settings less some channels, and less each part that its schema then refuses: a symbol that needs its channel,
 * say. Nothing, if that is the whole. A part never outlives its source, or it might send to another.
 */
export function withoutReferences<Settings extends object>(
  settings: Settings,
  schema: z.ZodType<Settings>,
  isChannelGone: (id: string) => boolean,
  isSourceGone: (id: string) => boolean = () => false,
): Settings | undefined {
  if (!channelsOf(settings).some(isChannelGone) && !sourcesOf(settings).some(isSourceGone)) return settings;
  // It may be a draft, which structuredClone refuses.
  const copy = JSON.parse(JSON.stringify(settings)) as Tree;
  for (let owner; (owner = namedIn(copy, namesSource).find(({ id }) => isSourceGone(id)));)
    if (!removeAt(copy, owner.path.slice(0, -1))) return undefined;
  // From the end, so that the paths of the others stay true.
  for (const { id, path } of namedIn(copy, namesChannels).toReversed()) if (isChannelGone(id)) removeAt(copy, path);
  for (;;) {
    const { data, error } = schema.safeParse(copy);
    if (!error) return data;
    if (!removeAt(copy, error.issues[0]!.path)) return undefined;
  }
}
