import { createStore } from 'zustand';

const MOST_SHOWN = 3;

/** Errors that have no better place on screen. They stay until dismissed. */
export class Alerts {
  readonly store = createStore<string[]>(() => []);

  show(message: string): void {
    this.store.setState([...this.without(message), message].slice(-MOST_SHOWN), true);
  }

  dismiss(message: string): void {
    this.store.setState(this.without(message), true);
  }

  private without(message: string): string[] {
    return this.store.getState().filter((other) => other !== message);
  }
}
