import { deviceClockAmong } from '../core/series/deviceClock';
import { sourceOf } from '../core/project/keys';
import type { Context } from './command';

const DOUBT = 'Rates and durations are from arrival times, and may be far off.';

/** It holds for all that is made from the samples. */
export const isUnusedClockNote = (note: string): boolean => note.startsWith(DOUBT);

/** For a channel that is placed by arrival, although its device prints a time of its own. */
export async function unusedClockNote({ engine }: Context, id: string): Promise<string | undefined> {
  const source = sourceOf(id);
  const clock = deviceClockAmong((await engine.snapshot()).channels, source);
  if (!clock || (await engine.read({ id, last: 1 })).timing !== 'arrival') return undefined;
  const setting = JSON.stringify({ id: source, clock: { kind: 'column', column: clock.name } });
  return `${DOUBT} ${clock.id} looks like the device's clock: choose it under Decoder and clock (source.update ${setting}), then measure again.`;
}
