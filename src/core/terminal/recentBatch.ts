import type { CaptureRecord } from '../capture/format';
import type { Batch } from '../capture/reader';
import type { RawLog } from '../engine/rawLog';

/** The bytes from `from` on, with their gaps, if memory still has them and their times. Following a device then needs no disk. */
export function recentBatch(raw: RawLog, from: number): Batch | undefined {
  const times = raw.timesFrom(from);
  const offset = times[0]?.offset ?? Infinity;
  if (offset > from || !raw.holds(offset)) return undefined;
  const bytes = raw.read(offset, raw.end);
  const gaps = new Map(
    raw.notesAfter(0).flatMap((note) => ('event' in note && note.event.kind === 'gap' ? [[note.offset, note]] : [])),
  );
  const records = times.flatMap(({ offset: start, length, fromS, toS }, i): CaptureRecord[] => {
    const end = times[i + 1]?.offset ?? raw.end;
    const gap = gaps.get(end);
    return [
      { kind: 'received', bytes: bytes.subarray(start - offset, start + length - offset), fromS, toS },
      // No line begins in these, so their own times were not kept.
      { kind: 'received', bytes: bytes.subarray(start + length - offset, end - offset), fromS: toS, toS },
      ...(gap ? [{ kind: 'event' as const, event: gap.event, fromS: gap.timeS, toS: gap.timeS }] : []),
    ];
  });
  return { offset, records };
}
