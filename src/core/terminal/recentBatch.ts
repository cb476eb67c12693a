import type { CaptureRecord } from '../capture/format';
import type { Batch } from '../capture/reader';
import type { RawLog } from '../engine/rawLog';

/** The bytes from `offset` on and their gaps, if memory still has them, but with no times. Following a device then needs no disk. */
export function recentBatch(raw: RawLog, offset: number): Batch | undefined {
  const notes = raw.notesAfter(0);
  if (!raw.holds(offset) || (notes[0]?.offset ?? 0) > offset) return undefined;
  const records: CaptureRecord[] = [];
  const untimed = { fromS: 0, toS: 0 };
  let at = offset;
  for (const note of notes) {
    if (note.offset <= at || !('event' in note) || note.event.kind !== 'gap') continue;
    records.push({ kind: 'received', bytes: raw.read(at, (at = note.offset)), ...untimed });
    records.push({ kind: 'event', event: note.event, ...untimed });
  }
  return { offset, records: [...records, { kind: 'received', bytes: raw.read(at, raw.end), ...untimed }] };
}
