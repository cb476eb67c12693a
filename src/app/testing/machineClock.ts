// Each of these takes over `performance.now` until the test ends. Timers still run in real time.
import { onTestFinished, vi } from 'vitest';

function setClock(read) {
  const clock = vi.spyOn(performance, 'now').mockImplementation(read);
  onTestFinished(() => clock.mockRestore());
}

/** Moves the clock on, and holds it there. */
export function skipAhead(durationMs) {
  const thenMs = performance.now() + durationMs;
  setClock(() => thenMs);
}

/** Every look at the clock finds a slice used up, so long work gives way as often as it can. */
export function actAsSlowMachine() {
  let nowMs = performance.now();
  setClock(() => (nowMs += 100));
}
