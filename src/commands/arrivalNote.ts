import { sourceOf } from '../core/project/keys';
import { POSSIBLE_CLOCK } from '../core/series/deviceClock';
import type { Context } from './command';

const DOUBT = 'Rates and durations are from arrival times, and may be far off.';

/** It holds for all that is made from the samples. */
export const isUnusedClockNote = (note: string): boolean => note.startsWith(DOUBT);

/** For a channel that is placed by arrival, although its device prints a count that may be a time. */
export async function unusedClockNote({ engine }: Context, id: string): Promise<string | undefined> {
  const source = sourceOf(id);
  const column = (await engine.understood(source)).find(({ label }) => label === POSSIBLE_CLOCK)?.value;
  if (!column) return undefined;
  const setting = JSON.stringify({ id: source, clock: { kind: 'column', column, unit: 'ms' } });
  return `${DOUBT} ${column} may be the device's clock, but its values do not prove it. If it is, choose it and its unit under Decoder and clock (source.update ${setting}), then measure again.`;
}
