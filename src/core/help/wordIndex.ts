import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { STOP_WORDS, SYNONYMS } from './vocabulary';

export interface Indexed {
  title: string;
  text: string;
}

/** Repeats count for more than is usual, which is what gives a title its weight. */
const BM25 = { k: 3, b: 0.5, d: 0.2 };
const WEIGHT = { title: 4, synonym: 0.8, typo: 0.5 };

/** `setPort` is also its two words. */
function wordsOf(text: string): string[] {
  return (text.match(/[\p{L}\p{N}]+/gu) ?? []).flatMap((word) => {
    const parts = word.split(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/u);
    return parts.length > 1 ? [word].concat(parts) : word;
  });
}

export const stemsOf = (text: string): string[] =>
  wordsOf(text)
    .map((word) => word.toLowerCase())
    .filter((word) => !STOP_WORDS.has(word))
    .map(stemmer);

/** Ranks entries by BM25, for questions in plain English. */
export class WordIndex<Entry extends Indexed> {
  private readonly index = new MiniSearch({ fields: ['text'], tokenize: stemsOf, searchOptions: { bm25: BM25 } });
  private readonly synonyms = SYNONYMS.map(([asked, written]) => [stemsOf(asked), stemsOf(written)] as const);

  constructor(private readonly entries: Entry[]) {
    // In a field of its own, a common word would count as rare, because few titles have it.
    this.index.addAll(entries.map(({ title, text }, id) => ({ id, text: `${title} `.repeat(WEIGHT.title) + text })));
  }

  /** The best first. */
  search(query: string): { entry: Entry; score: number }[] {
    const scores = new Map<number, number>();
    for (const stem of new Set(stemsOf(query)))
      for (const [id, score] of this.scoresOf(stem)) scores.set(id, (scores.get(id) ?? 0) + score);
    return Array.from(scores, ([id, score]) => ({ entry: this.entries[id]!, score })).toSorted(
      (a, b) => b.score - a.score,
    );
  }

  /** A word counts once in an entry, by the best of itself and its synonyms. One that is nowhere is taken for a typo or a beginning. */
  private scoresOf(stem: string): Map<number, number> {
    const lookUp = (term: string, weight: number, isLoose = false): [id: number, score: number][] =>
      this.index
        .search(term, {
          tokenize: (whole) => [whole],
          prefix: isLoose && term.length > 2,
          fuzzy: isLoose && term.length > 3 && (term.length > 6 ? 2 : 1),
        })
        .map(({ id, score }) => [id as number, score * weight]);
    const synonyms = this.synonyms.flatMap(([asked, written]) => (asked.includes(stem) ? written : []));
    const own = lookUp(stem, 1);
    const all = [...own, ...synonyms.flatMap((term) => lookUp(term, own.length > 0 ? WEIGHT.synonym : 1))];
    // In a Map the last of a key wins.
    return new Map((all.length > 0 ? all : lookUp(stem, WEIGHT.typo, true)).toSorted(([, a], [, b]) => a - b));
  }
}
