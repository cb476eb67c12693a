import { pause } from '../../core/pause';
import { nowMs } from '../link';

/**
 * Calls `onDue` now and then on a fixed grid, so that lateness never adds up. Turns that have passed, as while the computer
 * slept, are counted in `skipped` and not made up for.
 */
export async function onGrid(everyMs: number, signal: AbortSignal, onDue: (skipped: number) => void): Promise<void> {
  const startMs = nowMs();
  for (let turn = 0; !signal.aborted; await pause(startMs + ++turn * everyMs - nowMs(), signal)) {
    const skipped = Math.max(0, Math.floor((nowMs() - startMs) / everyMs) - turn);
    turn += skipped;
    onDue(skipped);
  }
}
