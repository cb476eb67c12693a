import { beginningOf, jsonLength } from './fitting';
import { literally } from './lines';

export interface Found {
  /** Each is its place, a colon and its line. */
  matches: string[];
  total: number;
  /** What to pass for the following ones. */
  next: { skip: number } | undefined;
  note?: string;
}

const EXCERPT = { before: 60, length: 200 };
/** What the rest of the result's JSON takes, with a note. */
const FRAME_CHARACTERS = 220;

/** Looks through any number of texts for the lines that have all the words of one of a query's alternatives. */
export class LineSearch {
  private readonly alternatives: RegExp[][];
  private readonly matches: string[] = [];
  private total = 0;
  private room: number;

  constructor(
    query: string,
    private readonly skip: number,
    mostCharacters: number,
  ) {
    this.alternatives = query
      .split('|')
      .map((words) => (words.match(/\S+/g) ?? []).map((word) => new RegExp(literally(word), 'i')))
      .filter((words) => words.length > 0);
    this.room = mostCharacters - FRAME_CHARACTERS;
  }

  /** Where the first word is, or -1 if the text lacks some. */
  indexIn(text: string): number {
    const words = this.alternatives.find((all) => all.every((word) => word.test(text)));
    return words ? text.search(words[0]!) : -1;
  }

  add(text: string, placeOf: (line: number) => string): void {
    for (let start = 0, line = 1; start < text.length; line++) {
      const end = text.indexOf('\n', start) + 1 || text.length + 1;
      const content = text.slice(start, end - 1);
      start = end;
      const at = this.indexIn(content);
      if (at < 0 || this.total++ < this.skip || this.room < 0) continue;
      const from = content.length > EXCERPT.length ? Math.max(0, at - EXCERPT.before) : 0;
      const excerpt = beginningOf(content.slice(from).trimStart(), EXCERPT.length).toWellFormed();
      const match = `${placeOf(line)}${from > 0 ? ` column ${from + 1}` : ''}: ${excerpt}`;
      this.room -= jsonLength(match) + 1;
      if (this.room >= 0) this.matches.push(match);
    }
  }

  get found(): Found {
    const { matches, total } = this;
    const skip = this.skip + matches.length;
    return {
      matches,
      total,
      next: skip < total ? { skip } : undefined,
      ...(total === 0 && { note: 'No line has all of those words. Try fewer, or alternatives such as crc|checksum.' }),
    };
  }
}
