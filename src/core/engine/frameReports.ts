import type { FieldSpan } from '../decode/decoder';
import type { FrameRecord } from '../decode/frameLog';
import { parseLine } from '../decode/text/syntax/parseLine';
import { bytesOf, hexOf, textOf } from '../text';
import type { FrameReport, HexRow } from './api';
import type { Decoding } from './decoding';

const QUOTED_BYTES = 300;
const QUOTED_HEX_BYTES = 48;
const MOST_ROW_BYTES = 512;
// oxlint-disable-next-line no-control-regex -- it tells binary frames from text
const BINARY = /[\0-\x08\x0e-\x1a\x1c-\x1f\uFFFD]/;

/** Text is quoted as it is, and anything else in hex. */
export function recentFrames({ frames, raw }: Decoding, limit: number, which: 'all' | 'unplotted'): FrameReport[] {
  return frames.recent(limit, which).map(({ start, end, timeS, fate, reason, quote }) => {
    const bytes = raw.read(start, Math.min(end, start + QUOTED_BYTES));
    const text = quote ?? textOf(bytes);
    const hex = `${hexOf(bytes.subarray(0, QUOTED_HEX_BYTES))}${end - start > QUOTED_HEX_BYTES ? ' …' : ''}`;
    return { offset: start, timeS, fate, reason, text: quote === undefined && BINARY.test(text) ? hex : text };
  });
}

/** The newest bytes, a frame to a row, and then whatever has come since the last frame. */
export function hexRows(decoding: Decoding, limit: number): HexRow[] {
  const { frames, raw } = decoding;
  const records = frames.recent(limit, 'all').filter(({ start }) => raw.holds(start));
  const rows = records.map((record, i): HexRow => {
    const { start, end, fate, reason } = record;
    // A line's end belongs to no frame, and is shown with the line.
    const shownEnd = Math.min(
      records[i + 1]?.start ?? end + lineEndLength(raw.read(end, end + 2)),
      start + MOST_ROW_BYTES,
    );
    const fields = fate === 'plotted' ? fieldsOf(decoding, record) : [];
    return { offset: start, bytes: raw.read(start, shownEnd), length: end - start, fate, reason, fields };
  });
  const last = rows.at(-1);
  const from = Math.max(last ? last.offset + Math.max(last.length, last.bytes.length) : 0, raw.end - MOST_ROW_BYTES);
  const rest = raw.read(from, raw.end);
  const reason = 'Not part of a frame yet.';
  return rest.length > 0
    ? [...rows, { offset: from, bytes: rest, length: rest.length, fate: 'waiting', reason, fields: [] }]
    : rows;
}

const lineEndLength = (bytes: Uint8Array): number => /^\r?\n?/.exec(textOf(bytes))![0].length;

function fieldsOf({ decoder, raw }: Decoding, { start, end }: FrameRecord): FieldSpan[] {
  const frame = raw.read(start, end);
  const explained = decoder.explain?.(frame, start) ?? [];
  if (explained.length > 0 || decoder.script) return explained;
  const text = textOf(frame);
  const line = parseLine(text, undefined);
  const values =
    line.kind === 'labelled'
      ? line.fields
      : line.kind === 'row'
        ? line.cells.flatMap((cell, i) => (cell.kind === 'number' ? { ...cell, label: `Column ${i + 1}` } : []))
        : [];
  const byteAt = (index: number): number => bytesOf(text.slice(0, index)).length;
  // As printed, because the source's decimal mark may read it otherwise than this does.
  return values.map((value) => ({
    start: byteAt(value.start),
    end: byteAt(value.end),
    name: value.label,
    value: `${text.slice(value.start, value.end)} ${value.unit}`.trim(),
  }));
}
