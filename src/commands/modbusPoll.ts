import { readFrame, spellSpan } from '../core/modbus/frames';
import { planReads } from '../core/modbus/plan';
import { busOf, mapOf } from '../core/modbus/registers';
import type { ModbusPoll } from '../core/project/modbus';
import type { Project } from '../core/project/project';
import { hexOf } from '../core/text';

/** The requests of one round, for the person who arms it. It throws if the poll does not fit its source's map. */
export function modbusSends(
  { sources }: Project,
  poll: ModbusPoll,
): { text: string; hex: string; topic?: undefined }[] {
  const map = mapOf(sources[poll.source]?.decoder);
  return planReads(map, poll).map((read, i) => ({
    text: `Read ${spellSpan(read)}`,
    hex: hexOf(readFrame(busOf(map).framing, read, i + 1)),
  }));
}
