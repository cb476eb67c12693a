import type { LineTime } from '../engine/rawLog';
import { partitionPoint } from '../search';

/** When a byte arrived. Nothing, if it is older than all the times that are left. */
export function timeOfByte(times: LineTime[], offset: number): number | undefined {
  const read = times[partitionPoint(times.length, (i) => times[i]!.offset <= offset) - 1];
  return read && read.fromS + (read.toS - read.fromS) * Math.min(1, (offset + 1 - read.offset) / read.length);
}
