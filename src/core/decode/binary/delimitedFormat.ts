import { LIMITS } from '../../limits';
import { hexOf } from '../../text';
import type { FieldSpan } from '../decoder';
import type { FrameFormat, Unplotted } from '../frames/frameFormat';
import { FALSE_LENGTH, NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import { firstLineEnd, SHORTEST_TEXT } from '../frames/textBytes';
import type { MessageWriter } from '../messageWriter';
import { beginsLike, hasWholeAt } from './bytes';
import type { FrameContent } from './frameContent';
import { LayoutFormat } from './layoutFormat';
import type { Stuffing } from './stuffing';

const FILLER: Unplotted = { fate: 'header', reason: 'Delimiters with no frame between them.' };

/** Frames that end with a delimiter. Without an opening one, any spare delimiters before a frame count as part of it. */
export class DelimitedFormat extends LayoutFormat implements FrameFormat {
  readonly firstBytes: readonly number[] | undefined;
  readonly isDelimited: boolean;
  private readonly longest: number;
  /** The frame that `isIntact` was last asked about, unstuffed. */
  private readonly plain: Uint8Array;
  private plainLength = 0;
  private latestLength = 0;
  /** No closing delimiter begins in this stretch. Without it, each line of text or false start would be searched to `longest`. */
  private readonly searched = { bytes: undefined as Uint8Array | undefined, from: 0, to: 0 };

  constructor(
    content: FrameContent,
    protected readonly opening: Uint8Array,
    protected readonly closing: Uint8Array,
    private readonly stuffing: Stuffing,
  ) {
    super(content);
    this.isDelimited = opening.length === 0;
    this.firstBytes = this.isDelimited ? undefined : [opening[0]!];
    const isOpen = content.types.some((type) => type.isOpen);
    // Stuffing can double a frame.
    this.longest = 2 * (isOpen ? LIMITS.frameBytes / 2 : this.usualLongest) + opening.length + 2 * closing.length;
    this.plain = new Uint8Array(this.longest);
  }

  lengthAt(bytes: Uint8Array, at: number, end: number, isFinal = false): number {
    const { opening, closing, longest, searched } = this;
    if (!beginsLike(bytes, at, end, opening)) return NOT_A_FRAME;
    const limit = Math.min(end, at + longest);
    const from = this.contentStart(bytes, at, limit);
    let to = bytes === searched.bytes && from >= searched.from ? Math.max(from, searched.to) : from;
    const mark = closing[0];
    while (to < limit && (bytes[to] !== mark || !hasWholeAt(bytes, to, limit, closing))) to++;
    if (to + closing.length <= limit) return to + closing.length - at;
    searched.bytes = bytes;
    searched.from = from;
    searched.to = limit - closing.length + 1;
    if (!this.isDelimited) return limit - at === longest ? FALSE_LENGTH : NEEDS_MORE;
    return isFinal || limit - at === longest ? limit - at : NEEDS_MORE;
  }

  isIntact(bytes: Uint8Array, start: number, end: number): boolean {
    const { closing, plain } = this;
    const from = this.contentStart(bytes, start, end);
    this.plainLength = 0;
    if (from === end) return this.isDelimited;
    const to = end - closing.length;
    if (to < from || to - from > plain.length || !hasWholeAt(bytes, to, end, closing)) return false;
    this.plainLength = this.stuffing.unstuff(bytes, from, to, plain);
    return this.content.isSound(plain, 0, this.plainLength);
  }

  /** Text, or a frame whose delimiter was hit, runs into the next frame. That one is found from its end. */
  resumeAt(bytes: Uint8Array, start: number, end: number): number {
    const { content } = this;
    // With no checksum, any tail of the right length would pass, so a whole frame must lie before it.
    const earliest = start + (this.hasChecksum ? 1 : (content.knownLengths[0] ?? Infinity));
    const lineEnd = firstLineEnd(bytes, start, end);
    if (lineEnd > start && (lineEnd === end || this.isIntact(bytes, lineEnd, end))) return lineEnd;
    for (const length of [...content.knownLengths, this.latestLength]) {
      const at = this.stuffing.startOf(bytes, end - this.closing.length, length);
      if (length > 0 && at >= earliest && this.isIntact(bytes, at, end))
        return lineEnd > start && lineEnd < at ? lineEnd : at;
    }
    return lineEnd - start >= SHORTEST_TEXT ? lineEnd : end;
  }

  override read(
    _bytes: Uint8Array,
    _start: number,
    _end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted {
    if (this.plainLength === 0) return FILLER;
    this.latestLength = this.plainLength;
    return this.content.read(this.plain, 0, this.plainLength, writer, arrivalS, position);
  }

  override explain(frame: Uint8Array): FieldSpan[] {
    const from = this.contentStart(frame, 0, frame.length);
    const to = frame.length - this.closing.length;
    const plain = new Uint8Array(frame.length);
    const places: number[] = [];
    const length = this.stuffing.unstuff(frame, from, to, plain, places);
    if (length <= 0) return [];
    const spans = this.content
      .explain(plain.subarray(0, length))
      .map((span) => ({ ...span, start: places[span.start]!, end: places[span.end] ?? to }));
    const delimiter = (name: string, start: number, end: number): FieldSpan[] =>
      end > start ? [{ start, end, name, value: hexOf(frame.subarray(start, end)) }] : [];
    return [...delimiter('start', 0, from), ...spans, ...delimiter('end', to, frame.length)];
  }

  protected contentStart(bytes: Uint8Array, start: number, end: number): number {
    const { opening, closing } = this;
    if (!this.isDelimited) return start + opening.length;
    let at = start;
    while (hasWholeAt(bytes, at, end, closing)) at += closing.length;
    return at;
  }
}
