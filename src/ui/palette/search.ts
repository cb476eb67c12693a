/** Whether every word of the query is somewhere in the text, in any case and order. */
export function hasAllWords(text: string, query: string): boolean {
  const lowered = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lowered.includes(word));
}
