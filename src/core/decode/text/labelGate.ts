import { LIMITS } from '../../limits';
import { grouped } from '../../text';
import type { DataLine, LinePlotter } from './linePlotter';
import { CUT_LINE, keyOf } from './linePlotter';
import type { Field, LabelledLine } from './syntax/line';
import type { Outcome } from './template';

type Line = DataLine<LabelledLine>;

const MOST_WAITING_LABELS = 2 * LIMITS.channelsPerSource;
const MOST_GUESSED_LINES = 32;
/** `Attempt 1`, `Attempt 2` is a message. Eight in a row are a reading. */
const WORD_LINES_NEEDED = 8;
const WORD_LINES_AMID_DATA = 24;
const MOST_WORD_SHAPES = 64;

const SEEN_ONCE = 'Seen once. A label is plotted when it comes again, which keeps boot text out of the plot.';
const CHANGING_LABELS = `More than ${grouped(MOST_WAITING_LABELS)} labels came once and never again, so the oldest are forgotten. If the labels keep changing, print the changing part as a value.`;

/** `Max: 125 °C` and `Max: 100 %` in a banner are no repeat. */
const sightingOf = (field: Field): string => `${keyOf(field)}\n${field.unit}`;
const keysOf = (line: Line): string[] => line.parsed.fields.map(keyOf);
/** People put spaces in their messages. */
const isTerse = (line: Line): boolean => line.parsed.style !== 'json' && !line.text.trim().includes(' ');

/** Decides which labelled lines are data. Data repeats; a banner's `Baud: 9600` does not. */
export class LabelGate {
  /** The one line, for each label seen once. */
  private readonly waiting = new Map<string, Line>();
  private readonly waitingWords = new Map<string, Line[]>();
  /** The labels of the last line that ended in each label, to recognise the tail of such a line. */
  private readonly shapeEndingIn = new Map<string, string[]>();
  private hasTerseData = false;
  private hasWordData = false;

  constructor(
    private readonly plotter: LinePlotter,
    private readonly notices: Set<string>,
  ) {}

  offer(line: Line): Outcome | undefined {
    const keys = keysOf(line);
    const isKnown = keys.some((key) => this.plotter.has(key));
    const { style } = line.parsed;
    if (style === 'words' && !isKnown) return this.offerWords(line, keys.join());
    if (line.mayBeCut && style === 'pairs' && isTailOf(keys, this.shapeEndingIn.get(keys.at(-1)!) ?? [])) {
      this.plotter.setAside(line, 'rejected', CUT_LINE);
      return undefined;
    }

    const earlier = new Set(
      line.parsed.fields.flatMap((field) =>
        [field.unit, ''].flatMap((unit) => this.waiting.get(sightingOf({ ...field, unit })) ?? []),
      ),
    );
    // Two reconnections can cut a label at the same letter.
    const isRepeat = earlier.size > 0 && !(line.mayBeCut && this.plotter.hasChannels);
    const isMeantForMachines = style !== 'pairs' || (this.hasTerseData && isTerse(line) && !line.mayBeCut);
    if (!isKnown && !isRepeat && (!isMeantForMachines || line.isAmidNoise)) {
      this.wait(line);
      return undefined;
    }
    if (earlier.size > 0) this.admitEarlier(earlier, keys);
    return this.plot(line, keys);
  }

  /** The waiting lines to show for now, and how often their shape came. */
  bestGuess(): { lines: Line[]; sightings: number } {
    const repeated = [...this.waitingWords.values()].filter((lines) => lines.length > 1);
    if (repeated.length > 0) return { lines: repeated.flat().toSorted(byPosition), sightings: 2 };
    if (this.waiting.size > LIMITS.channelsPerSource) return { lines: [], sightings: 0 };
    const lines = [...new Set(this.waiting.values())];
    if (lines.length > MOST_GUESSED_LINES) return { lines: [], sightings: 0 };
    return { lines: lines.filter((line) => !line.mayBeCut || !this.endsAnotherLabel(line)), sightings: 1 };
  }

  /** Forgets a waiting line that turned out to be part of noise. */
  discard(line: DataLine): void {
    if (line.parsed.kind !== 'labelled') return;
    for (const key of line.parsed.fields.map(sightingOf)) if (this.waiting.get(key) === line) this.waiting.delete(key);
    if (line.parsed.style === 'words') this.waitingWords.delete(line.parsed.fields.map(keyOf).join());
  }

  private endsAnotherLabel(line: Line): boolean {
    const { label } = line.parsed.fields[0]!;
    return [...this.waiting.values()].some((other) => other !== line && other.parsed.fields[0]!.label.endsWith(label));
  }

  private wait(line: Line): void {
    this.plotter.setAside(line, 'waiting', line.mayBeCut ? `May be cut off. ${SEEN_ONCE}` : SEEN_ONCE);
    for (const field of line.parsed.fields) this.waiting.set(sightingOf(field), line);
    if (this.waiting.size <= MOST_WAITING_LABELS) return;
    this.notices.add(CHANGING_LABELS);
    // Half at a time, because finding a Map's oldest entry slows down after many deletions.
    for (const key of [...this.waiting.keys()].slice(0, -MOST_WAITING_LABELS / 2)) this.waiting.delete(key);
  }

  private admitEarlier(earlier: Set<Line>, keys: string[]): void {
    if (!this.plotter.hasChannels) {
      // Terse lines between a label's first two sightings are part of the same loop.
      const since = Math.min(...Array.from(earlier, ({ start }) => start));
      for (const other of this.waiting.values())
        if (other.start > since && isTerse(other) && !other.mayBeCut) earlier.add(other);
    }
    for (const line of [...earlier].toSorted(byPosition)) {
      this.discard(line);
      if (line.mayBeCut && isTailOf(keysOf(line), keys)) this.plotter.setAside(line, 'rejected', CUT_LINE);
      else this.plot(line, keysOf(line));
    }
  }

  private offerWords(line: Line, shape: string): Outcome | undefined {
    const needed = this.plotter.hasChannels && !this.hasWordData ? WORD_LINES_AMID_DATA : WORD_LINES_NEEDED;
    // A line that turned out to be a header has left the queue.
    const earlier = (this.waitingWords.get(shape) ?? []).filter(({ record }) => record?.fate === 'waiting');
    if (earlier.length + 1 < needed) {
      if (earlier.length === 0 && this.waitingWords.size >= MOST_WORD_SHAPES) this.waitingWords.clear();
      this.waitingWords.set(shape, [...earlier, line]);
      this.plotter.setAside(
        line,
        'waiting',
        'Reads as a message. It is plotted if it keeps coming, or sooner if printed as name:value.',
      );
      return undefined;
    }
    this.hasWordData ||= !this.plotter.hasChannels;
    // The other lines of the same loop have come once less.
    const repeated = [...this.waitingWords].filter(([, lines]) => lines.length >= needed - 1);
    for (const [admitted] of repeated) this.waitingWords.delete(admitted);
    for (const held of repeated.flatMap(([, lines]) => lines).toSorted(byPosition)) this.plot(held, keysOf(held));
    return this.plot(line, keysOf(line));
  }

  private plot(line: Line, keys: string[]): Outcome | undefined {
    this.hasTerseData ||= keys.length === 1 && !this.plotter.has(keys[0]!) && isTerse(line);
    const plotted = this.plotter.plot(line, line.parsed.fields);
    if (this.plotter.has(keys.at(-1)!)) this.shapeEndingIn.set(keys.at(-1)!, keys);
    return plotted;
  }
}

const byPosition = (a: Line, b: Line): number => a.start - b.start;

/** Whether `keys` is what remains of `whole` after a cut, which may have fallen inside the first remaining label. */
function isTailOf(keys: string[], whole: string[]): boolean {
  const missing = whole.length - keys.length;
  return missing >= 0 && keys[0] !== whole[0] && keys.every((key, i) => i === 0 || key === whole[missing + i]);
}
