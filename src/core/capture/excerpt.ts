import type { TimeRange } from '../series/trace';
import type { CaptureRecord } from './format';
import type { Batch } from './reader';

/** `offset` counts the bytes that the whole capture received before it. */
export type PlacedRecord = CaptureRecord & { offset: number };
type Bytes = CaptureRecord & { bytes: Uint8Array };

/** What came before a range, but belongs to a frame that ends inside it. */
export interface Lead {
  /** Where the received bytes begin. */
  offset: number;
  /** What was sent since then counts too, as the query of a reply does. */
  hasSends: boolean;
}

/** Of a byte, so that rounding cannot cut off the one whose time was asked for. */
const TOLERANCE = 1e-3;

/** Cuts a capture to a range of arrival time. */
export class Excerpt {
  /** Nothing more will fall inside the range. */
  isPast = false;

  constructor(
    private readonly range: TimeRange,
    private readonly lead?: Lead,
  ) {}

  clip({ offset: batchOffset, records }: Batch): PlacedRecord[] {
    const kept: PlacedRecord[] = [];
    let offset = batchOffset;
    for (const record of records) {
      if (record.kind === 'received') {
        const start = this.lead ? Math.max(0, this.lead.offset - offset) : countBefore(record, this.range.fromS);
        const end = countArrived(record, this.range.toS, TOLERANCE);
        this.isPast ||= end < record.bytes.length;
        if (start < end) kept.push({ ...partOf(record, start, end), offset: offset + start });
        offset += record.bytes.length;
      } else if (this.includes(record, offset)) kept.push({ ...record, offset });
    }
    return kept;
  }

  private includes(record: CaptureRecord, offset: number): boolean {
    const { range, lead } = this;
    // A marker may have been removed since it was recorded, so those that count are the catalogue's.
    if (record.kind === 'event' && record.event.kind === 'marker') return false;
    const isInLead = record.kind === 'sent' && lead?.hasSends === true && offset >= lead.offset;
    return (isInLead || record.toS >= range.fromS) && record.toS <= range.toS;
  }
}

/** The bytes [start, end) of a record, with the times at which they arrived. */
export function partOf(record: Bytes, start: number, end: number): Bytes {
  const { bytes, fromS, toS } = record;
  const timeOf = (count: number): number =>
    count === bytes.length ? toS : fromS + count * ((toS - fromS) / bytes.length);
  return { ...record, bytes: bytes.subarray(start, end), fromS: timeOf(start), toS: timeOf(end) };
}

/** How many of a record's bytes had arrived just before a time. */
export const countBefore = (record: Bytes, atS: number): number => countArrived(record, atS, -TOLERANCE);

function countArrived({ bytes, fromS, toS }: Bytes, atS: number, nudge: number): number {
  if (fromS === toS) return atS > toS || (atS === toS && nudge > 0) ? bytes.length : 0;
  return Math.min(bytes.length, Math.max(0, Math.floor(((atS - fromS) / (toS - fromS)) * bytes.length + nudge)));
}
