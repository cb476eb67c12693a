import type { CaptureEntry } from '../capture/entry';
import type { Lead } from '../capture/excerpt';
import { countBefore, partOf } from '../capture/excerpt';
import type { Library } from '../capture/library';
import { Decoding } from '../engine/decoding';
import { LIMITS } from '../limits';
import { PageStore } from '../series/pages';
import { endsLine } from '../terminal/plainText';

/** What a part of a capture needs from before its range, to decode as it did in the whole. */
export interface Beginning {
  /** Nothing, if no byte came from that time on. */
  lead: Lead | undefined;
  /** Such as the names of columns, which may have come long before. */
  learned: CaptureEntry['learned'];
}

/** A header is known for one only once some rows have followed it. */
const LOOK_AHEAD_BYTES = 65_536;

/** Decodes up to `fromS`, since only the decoder knows where the frame that was then under way began. */
export async function beginningAt(library: Library, capture: CaptureEntry, fromS: number): Promise<Beginning> {
  if (fromS <= capture.startS) return { lead: undefined, learned: capture.learned };
  const decoding = new Decoding(capture, capture.periods, { pages: new PageStore() });
  let lead: Lead | undefined;
  for await (const { offset, records } of library.batches(capture.id)) {
    decoding.skipTo(offset);
    for (let record of records) {
      if (!lead && record.kind === 'received') {
        const { length } = record.bytes;
        const before = countBefore(record, fromS);
        if (before < length) {
          decoding.apply(partOf(record, 0, before));
          lead = leadOf(decoding);
          record = partOf(record, before, length);
        }
      }
      if (lead?.offset === 0) return { lead, learned: capture.learned };
      if (lead && (decoding.learned || decoding.received > lead.offset + LOOK_AHEAD_BYTES))
        return { lead, learned: decoding.learned };
      decoding.apply(record);
    }
    for (const { series } of decoding.channels.all()) while (series.dropOldest());
  }
  return { lead, learned: decoding.learned };
}

/** All that has come since the last frame. A script does not run here, so its frames are taken to be lines. */
function leadOf({ frames, raw, received, connectionOffset, decoder, periods }: Decoding): Lead {
  const tail = raw.read(raw.end - LIMITS.frameBytes, raw.end);
  const isScript = periods.findLast(({ offset }) => offset <= received)?.decoder.kind === 'script';
  const frameEnd = isScript ? raw.end - tail.length + tail.findLastIndex(endsLine) : frames.recent(1, 'all')[0]?.end;
  const length = Math.min(tail.length, raw.end - (frameEnd ?? 0));
  return { offset: Math.max(connectionOffset, received - length), hasSends: decoder.sent !== undefined };
}
