import { LF } from '../../bytes';
import { textOf } from '../../text';
import type { Arrival } from '../decoder';
import type { FrameLog, FrameRecord } from '../frameLog';
import type { Arrivals } from './arrivals';
import { CUT_OPENING } from './frameFormat';
import { FrameLengths, MOST_FRAMES_IN_DAMAGE } from './frameLengths';
import { isPlainLine, isText, isTextByte, SHORTEST_TEXT, SHORTEST_LINE_AFTER_JUNK, textStart } from './textBytes';

/** Gets a line with its line end. */
export type TextSink = (line: Arrival) => void;

/** The bytes that a frame which did not hold laid claim to. Its end may be false. */
export interface Claim {
  start: number;
  end: number;
  reason: string;
  /** Without one, it only lies between two delimiters, and may be any part of a frame. */
  hasSync: boolean;
}

const LONGEST_GAP = 4096;
const QUOTED_BYTES = 300;
const JUNK = 'No intact frame begins in these bytes.';
const NO_CLAIM: Claim = { start: -1, end: -1, reason: '', hasSync: false };

/**
 * Accounts for the bytes between intact frames, as text or as damage, with one report for each damaged frame.
 * Positions are in the stream, and `bytes` begin at `offset`.
 */
export class Gaps {
  /** The first byte that is not accounted for. */
  start = 0;
  private isOpening = true;
  /** The report that adjoining junk is added to. */
  private damage: FrameRecord | undefined;
  private claim = NO_CLAIM;
  private readonly lengths = new FrameLengths();

  constructor(
    private readonly frames: FrameLog,
    private readonly arrivals: Arrivals,
    private readonly textSink: TextSink | undefined,
  ) {}

  /** How far the search may go before it must call `passed`. */
  get dueAt(): number {
    return Math.max(this.start, this.claim.end) + LONGEST_GAP;
  }

  took(bytes: Uint8Array, offset: number, start: number, end: number): void {
    this.lengths.add(end - start);
    if (start !== this.start || this.damage) {
      this.cut(bytes, offset, start);
      // The rest of a frame that the opening cut is shorter than a whole one.
      if (this.damage && (start - this.damage.start) % (end - start) === 0) this.rejectOpening();
      this.endDamage();
    }
    this.start = end;
    this.isOpening = false;
  }

  failed(bytes: Uint8Array, offset: number, claim: Claim): void {
    const { start, end, reason, hasSync } = claim;
    const from = Math.max(this.start, this.claim.end);
    // Inside a damaged frame, or a line of text, the sync word is only a coincidence.
    if (start < from) return;
    if (hasSync && start > from && isTextByte(bytes[start - offset]!))
      if (isText(bytes.subarray(from - offset, start - offset))) return;
    const isChained = start === this.claim.end;
    this.account(bytes, offset, start);
    if (this.damage && this.isSameDamage(this.damage, claim, isChained)) this.damage.end = end;
    else this.report(start, end, reason, !hasSync);
    this.claim = claim;
  }

  /** The search has passed a line feed, or a long stretch with no frame. */
  passed(bytes: Uint8Array, offset: number, end: number): void {
    const from = Math.max(this.start, this.claim.end);
    if (end <= from) return;
    const gap = bytes.subarray(from - offset, end - offset);
    if (!this.damage && from === this.start && gap.length >= SHORTEST_TEXT && isPlainLine(gap)) {
      // The usual line between good frames needs none of the accounting.
      this.start = end;
      this.noteLine(gap, from);
    } else if (gap.length >= LONGEST_GAP || this.textStartIn(gap, from) < gap.length) this.account(bytes, offset, end);
  }

  /** No frame reaches past this point. */
  cut(bytes: Uint8Array, offset: number, end: number): void {
    this.account(bytes, offset, end);
    this.claim = NO_CLAIM;
  }

  /** Any further bytes may begin in the middle of a frame, which is no damage. */
  endStream(): void {
    this.rejectOpening();
    this.endDamage();
    this.isOpening = true;
  }

  private isSameDamage(damage: FrameRecord, { start, end, hasSync }: Claim, isChained: boolean): boolean {
    const { longest } = this.lengths;
    // A byte that turned into a delimiter makes two pieces of one frame.
    if (isChained || !hasSync) return !hasSync && end - damage.start <= 1.25 * longest + 1;
    return damage.fate === 'header' || start - damage.start < MOST_FRAMES_IN_DAMAGE * longest;
  }

  private account(bytes: Uint8Array, offset: number, end: number): void {
    const { start, claim } = this;
    if (end <= start) return;
    this.start = end;
    // A claim that ends where the next frame begins was a frame of its own, and no coincidence.
    if (claim.end === end && claim.hasSync && this.damage && this.damage.start < claim.start) {
      this.damage.end = claim.start;
      this.report(claim.start, end, claim.reason, false);
    }
    const isOverrun = claim.end > end;
    const from = isOverrun ? start : Math.max(start, claim.end);
    const junk = this.textStartIn(bytes.subarray(from - offset, end - offset), from);
    const junkEnd = isOverrun && junk === 0 ? end : from + junk;
    if (junkEnd > start) this.addJunk(start, junkEnd);
    if (junkEnd === end) return;
    this.endDamage();
    this.noteLines(bytes.subarray(junkEnd - offset, end - offset), junkEnd);
  }

  /** A few printable bytes in the middle of a damaged frame are part of it. */
  private textStartIn(gap: Uint8Array, position: number): number {
    const isMidFrame = this.damage?.fate === 'rejected' && this.lengths.isUnusual(position - this.damage.start);
    return isMidFrame && gap.length < SHORTEST_LINE_AFTER_JUNK ? gap.length : textStart(gap);
  }

  private addJunk(start: number, end: number): void {
    const isClaimed = start === this.claim.start;
    if (this.damage && (isClaimed || end - this.damage.start < LONGEST_GAP)) this.damage.end = end;
    else this.report(start, end, JUNK, true);
    if (end - this.damage!.start >= LONGEST_GAP) this.rejectOpening();
  }

  private report(start: number, end: number, reason: string, mayBeCutFrame: boolean): void {
    const isCutFrame = mayBeCutFrame && this.isOpening;
    this.endDamage();
    this.isOpening = false;
    const timeS = this.arrivals.timeAt(start + 1);
    this.damage = {
      start,
      end,
      timeS,
      fate: isCutFrame ? 'header' : 'rejected',
      reason: isCutFrame ? CUT_OPENING.reason : reason,
    };
    this.frames.note(this.damage);
  }

  private rejectOpening(): void {
    if (this.damage?.fate === 'header') this.frames.revise(this.damage, 'rejected', JUNK);
  }

  private endDamage(): void {
    const { damage } = this;
    this.damage = undefined;
    if (damage?.fate !== 'rejected') return;
    for (const boundary of this.lengths.boundariesIn(damage.end - damage.start).toReversed()) {
      this.frames.note({ ...damage, start: damage.start + boundary, reason: JUNK });
      damage.end = damage.start + boundary;
    }
  }

  private noteLines(text: Uint8Array, position: number): void {
    for (let from = 0, to = 0; from < text.length; from = to) {
      to = text.indexOf(LF, from) + 1 || text.length;
      const bytes = text.subarray(from, to);
      if (bytes.some((byte) => byte > 0x20)) this.noteLine(bytes, position + from);
    }
  }

  private noteLine(bytes: Uint8Array, start: number): void {
    const end = start + bytes.length;
    const timeS = this.arrivals.timeAt(end);
    if (this.textSink && bytes.at(-1) === LF) return this.textSink({ bytes, offset: start, fromS: timeS, toS: timeS });
    const quote = textOf(bytes.subarray(0, QUOTED_BYTES)).trim();
    this.frames.note({ start, end, timeS, fate: 'text', reason: 'Text between frames.', quote });
  }
}
