/** A finished piece is about this long, so that there are few of them and the growing one stays quick to parse. */
const PIECE_CHARACTERS = 600;

/** Cuts Markdown at blank lines outside code. As the text grows, only its last piece changes. */
export function piecesOf(markdown: string): string[] {
  const pieces = [];
  let start = 0;
  let fence = '';
  for (const { 0: found, 1: marks, index } of markdown.matchAll(/^ *(`{3,}|~{3,})|\n\n(?=\S)/gm)) {
    if (marks) fence = !fence ? marks : marks.startsWith(fence) ? '' : fence;
    else if (!fence && index - start >= PIECE_CHARACTERS)
      pieces.push(markdown.slice(start, (start = index + found.length)));
  }
  return [...pieces, markdown.slice(start)];
}
