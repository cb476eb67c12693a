import { pause } from '../core/pause';
import type { Warn } from '../core/storageFailure';
import type { Alerts } from '../ui/shell/alerts';

const RETRY_MS = 3000;

/** What could not be saved, and is therefore only in this tab. Each is said once, and tried until it is saved. */
export class UnsavedWork {
  /** By the function that saves it. */
  private readonly failures = new Map<() => Promise<void>, { message: string }>();

  constructor(private readonly alerts: Pick<Alerts, 'show' | 'dismiss'>) {}

  get isAny(): boolean {
    return this.failures.size > 0;
  }

  readonly warn: Warn = (message, saveAgain) => {
    if (!saveAgain) return this.alerts.show(message);
    const known = this.failures.get(saveAgain);
    this.failures.set(saveAgain, { message: known?.message ?? message });
    if (known) return;
    this.alerts.show(message);
    void this.retry(saveAgain);
  };

  private async retry(saveAgain: () => Promise<void>): Promise<void> {
    let failure: { message: string };
    do {
      await pause(RETRY_MS);
      failure = this.failures.get(saveAgain)!;
      await saveAgain();
    } while (this.failures.get(saveAgain) !== failure);
    this.failures.delete(saveAgain);
    if (![...this.failures.values()].some(({ message }) => message === failure.message))
      this.alerts.dismiss(failure.message);
  }
}
