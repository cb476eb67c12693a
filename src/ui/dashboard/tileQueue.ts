import { flushSync } from 'react-dom';

const TURN = { tiles: 4, intervalMs: 10 };

/** Lets tiles in a few at a time, in the order that they came. */
export class TileQueue {
  private readonly waiting = new Set<() => void>();
  private isRunning = false;

  /** Returns how to leave it. */
  join(admit: () => void): () => void {
    this.waiting.add(admit);
    this.schedule();
    return () => void this.waiting.delete(admit);
  }

  private schedule(): void {
    if (this.isRunning || this.waiting.size === 0) return;
    this.isRunning = true;
    setTimeout(() => {
      // A hidden tab's timers are slow, and nobody is there to be kept waiting.
      const due = [...this.waiting].slice(0, document.hidden ? Infinity : TURN.tiles);
      for (const admit of due) this.waiting.delete(admit);
      flushSync(() => due.forEach((admit) => admit()));
      this.isRunning = false;
      this.schedule();
    }, TURN.intervalMs);
  }
}
