const SLICE_MS = 8;

/** Lets long work share its thread: the engine's with ports and views, or the page's with the user. */
export class Pacer {
  private resumedMs = performance.now();

  get isDue(): boolean {
    return performance.now() - this.resumedMs > SLICE_MS;
  }

  /** By a message, because a chain of timers waits 4 ms each time. */
  async breathe(): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    await new Promise<void>((resolve) => {
      port1.addEventListener('message', () => resolve());
      port1.start();
      port2.postMessage(undefined, []);
    });
    port1.close();
    this.resumedMs = performance.now();
  }
}
