// Results reach a model as JSON, so that is how their length is counted.

export const jsonLength = (value: unknown): number => JSON.stringify(value).length;

/** The first of the items, as many as fit. */
export function fitting<Item>(items: Iterable<Item>, mostCharacters: number): Item[] {
  const kept = [];
  let room = mostCharacters;
  for (const item of items) {
    room -= jsonLength(item) + 1;
    if (room < 0) break;
    kept.push(item);
  }
  return kept;
}

/** As much of a text as fits, give or take a little. No character is cut in two. */
export function beginningOf(text: string, mostCharacters: number): string {
  let part = text.slice(0, Math.max(0, mostCharacters));
  while (part && jsonLength(part) - 2 > mostCharacters) part = part.slice(0, Math.floor(part.length * 0.9));
  return part.replace(/[\ud800-\udbff]$/, '');
}
