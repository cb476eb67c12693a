import { beginningOf, jsonLength } from '../attachments/fitting';
import type { Indexed } from './wordIndex';
import { stemsOf, WordIndex } from './wordIndex';

export interface Passage {
  page: string;
  heading: string;
  text: string;
}

/** Short enough for the smallest model to be given one whole. */
const PASSAGE_CHARACTERS = 1200;
/** Of the best score. */
const LEAST_SHARE = 0.25;
const FEWEST_CHARACTERS = 200;

/** Paragraphs, code blocks, and the items of lists and rows of tables, each with the table's head that it needs. */
function blocksOf(markdown: string): { text: string; head: string }[] {
  return (markdown.match(/```[^]*?```|(?:.+\n?)+/g) ?? []).flatMap((block) => {
    if (block.startsWith('```')) return { text: `\n${block}`, head: '' };
    const tight = block.trim().replace(/ {2,}/g, ' ').replace(/-{4,}/g, '-');
    const parts = tight.split(/\n(?=[|-] |\d+\. )/);
    const head = tight.startsWith('|') ? parts.splice(0, 2).join('\n') : '';
    return parts.map((text, i) => (i === 0 ? { text: `\n${head && `${head}\n`}${text}`, head: '' } : { text, head }));
  });
}

/** A page's sections, with the long ones in parts. */
export function passagesOf(page: string, markdown: string): Passage[] {
  const passages: Passage[] = [];
  let heading = '';
  let open: Passage | undefined;
  for (const { text, head } of blocksOf(markdown)) {
    const title = /^\n#+ (.+)$/.exec(text)?.[1];
    if (title) [heading, open] = [title, undefined];
    else if (open && open.text.length + text.length < PASSAGE_CHARACTERS) open.text += `\n${text}`;
    else passages.push((open = { page, heading, text: `${head}\n${text}`.trim() }));
  }
  return passages;
}

/** The line that has the most of a query's words, without its markup. */
export function gistOf({ text }: Passage, query: string): string {
  const stems = new Set(stemsOf(query));
  const lines = text.split(/\n(?=[\n|-])/).filter((line) => /\p{L}/u.test(line));
  const scores = lines.map((line) => new Set(stemsOf(line).filter((stem) => stems.has(stem))).size);
  const isTable = lines[0]?.startsWith('|') && lines.length > 1;
  const best = scores.indexOf(Math.max(...scores.slice(isTable ? 1 : 0)), isTable ? 1 : 0);
  return (lines[best] ?? '')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/```\w*|\*\*|`|^\s*[|-] | \|\s*$/g, '')
    .replaceAll(' | ', ': ')
    .trim();
}

export class Manual {
  private readonly index: WordIndex<Indexed & { passage: Passage }>;

  constructor(pages: { name: string; title: string; markdown: string }[]) {
    this.index = new WordIndex(
      pages.flatMap(({ name, title, markdown }) =>
        passagesOf(name, markdown).map((passage) => ({
          passage,
          title: passage.heading,
          // Where a link leads says nothing of this passage.
          text: `${title} ${passage.text.replace(/\]\([^)]*\)/g, '')}`,
        })),
      ),
    );
  }

  search(query: string, most: number, mostCharacters: number): Passage[] {
    const hits = this.index.search(query);
    const passages: Passage[] = [];
    for (const { entry, score } of hits.slice(0, most)) {
      const { passage } = entry;
      const room = mostCharacters - jsonLength([...passages, { ...passage, text: '…' }]);
      if (score < LEAST_SHARE * hits[0]!.score || room < FEWEST_CHARACTERS) break;
      const text = beginningOf(passage.text, room);
      passages.push(text === passage.text ? passage : { ...passage, text: `${text}…` });
    }
    return passages;
  }
}
