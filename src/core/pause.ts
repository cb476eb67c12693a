// Declared here and not for all of core, where nothing else may depend on a timer.
declare const setTimeout: (wake: () => void, durationMs: number) => unknown;
declare const clearTimeout: (timer: unknown) => void;
interface Signal {
  readonly aborted: boolean;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export const isOver = (signals: Signal[]): boolean => signals.some(({ aborted }) => aborted);

/** Resolves after the time, or as soon as any of the signals aborts. */
export function pause(durationMs: number, ...signals: Signal[]): Promise<void> {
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
