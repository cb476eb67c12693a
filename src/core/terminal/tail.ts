import type { RawLog, RawNote } from '../engine/rawLog';
import type { SourceData } from '../engine/sourceData';
import { LIMITS } from '../limits';
import type { TailPlace, TerminalTail } from './api';
import { lastingCodes, SOFT_RESET, startsAfresh } from './lastingCodes';
import { endsLine } from './plainText';

type Followed = Pick<SourceData, 'decoding' | 'capture'> & { intake: Pick<SourceData['intake'], 'open'> };

/** Enough to fill the scrollback, even with lines that end in CR CR LF. */
const MOST_LINE_ENDS = 3 * LIMITS.terminalLines;
/** The most that one screen is taken to need, and the codes that begin one. */
const SCREEN_BYTES = 65_536;
// oxlint-disable-next-line no-control-regex -- it looks for control codes
const NEW_SCREEN = /\x1b\[(?:(?:1;1)?H|2J|\?1049h)/;

/** Where to go on when all before `cut` may be skipped: at the start of a screen that is being drawn, or else of a line. */
function resumeAt(raw: RawLog, from: number, cut: number): number {
  const before = raw.read(Math.max(from, cut - SCREEN_BYTES), cut);
  const screenAt = new TextDecoder('latin1').decode(before).search(NEW_SCREEN);
  if (screenAt >= 0) return cut - before.length + screenAt;
  return cut + raw.read(cut, raw.end - 1).indexOf(0x0a) + 1;
}

/** Leaves out the lines that would only scroll away. Each is work for the page, and a short one as much as a long one. */
function lastLines(bytes: Uint8Array): Uint8Array {
  for (let i = bytes.length - 1, ends = 0, feeds = 0; i >= 0; i--) {
    if (!endsLine(bytes[i])) continue;
    if (++ends > MOST_LINE_ENDS || (bytes[i] === 0x0a && ++feeds > LIMITS.terminalLines)) return bytes.slice(i + 1);
  }
  return bytes;
}

function codesBetween(raw: RawLog, notes: RawNote[], from: number, to: number): string {
  const restart = notes.findLast((note) => note.offset < to && 'event' in note && startsAfresh(note.event.kind));
  const start = restart?.offset ?? from;
  return (restart || !raw.holds(start) ? SOFT_RESET : '') + lastingCodes(raw.read(start, to));
}

/** See `TerminalApi.tail`. */
export function tailOf({ decoding, capture, intake }: Followed, place: TailPlace, most: number): TerminalTail {
  const { raw } = decoding;
  const from = place.capture === capture?.id && place.offset <= raw.end ? place : { offset: 0, note: 0 };
  const start = raw.end - from.offset > most ? resumeAt(raw, from.offset, raw.end - most) : from.offset;
  const bytes = lastLines(raw.read(start, raw.end));
  const offset = raw.end - bytes.length;
  const newNotes = raw.notesAfter(from.note);
  const notes = newNotes.filter((note) => note.offset >= offset);
  const starts = [0, ...notes.map((note) => note.offset - offset)];
  for (let i = 1; i < bytes.length; i++) if (endsLine(bytes[i - 1]) && !endsLine(bytes[i])) starts.push(i);
  // Bytes that were not stored count among those received, but are not in the log.
  const timeOf = (i: number): number => decoding.byteTimes.timeOf(decoding.received - bytes.length + i + 1);
  return {
    offset,
    bytes,
    skippedCodes: offset > from.offset ? codesBetween(raw, newNotes, from.offset, offset) : '',
    timesS: new Map(starts.filter((i) => i < bytes.length).map((i) => [i, timeOf(i)])),
    notes,
    next: { capture: capture?.id, offset: raw.end, note: raw.noteCount },
    originMs: capture?.kind === 'stream' ? capture.originMs : undefined,
    isConnected: intake.open !== undefined,
  };
}
