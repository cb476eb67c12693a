import { createStore } from 'zustand';

const MOST_SHOWN = 3;

/** Errors that have no better place on screen. */
export class Alerts {
  readonly store = createStore<string[]>(() => []);

  private passing: string | undefined;

  show(message: string, lifetime?: 'until the next action'): void {
    if (lifetime) this.passing = message;
    this.store.setState([...this.without(message), message].slice(-MOST_SHOWN), true);
  }

  actionStarted(): void {
    if (this.passing) this.dismiss(this.passing);
    this.passing = undefined;
  }

  dismiss(message: string): void {
    this.store.setState(this.without(message), true);
  }

  private without(message: string): string[] {
    return this.store.getState().filter((other) => other !== message);
  }
}
