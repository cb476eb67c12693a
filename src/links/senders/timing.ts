import { nowMs } from '../link';

export const isOver = (signals: AbortSignal[]): boolean => signals.some(({ aborted }) => aborted);

/** Resolves after the time, or as soon as any of the signals aborts. */
export function pause(durationMs: number, ...signals: AbortSignal[]): Promise<void> {
  if (isOver(signals)) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener('abort', wake);
      resolve();
    };
    // A timer cuts off the fraction, and so could fire early.
    const timer = setTimeout(wake, Math.ceil(durationMs));
    for (const signal of signals) signal.addEventListener('abort', wake);
  });
}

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
