/** Counted in ticks, so that a computer that slept is not taken for an engine that hung. */
const SILENCE = { tickMs: 1000, ticks: 20 };

const SILENT =
  'The engine that reads devices has stopped answering, so nothing is being recorded or watched. If this message stays, reload the page. Your project and what was captured are saved.';
const NOT_STARTED = 'The engine that reads devices could not start. Check the network, then reload the page.';

export interface EngineListener {
  /** It does not answer, for this reason. */
  lost(message: string): void;
  recovered(message: string): void;
  /** An uncaught error, which it has outlived. */
  failed(message: string): void;
}

/**
 * Sees that no call waits for ever on the engine's worker. A worker that has ended or hangs gives no sign but silence.
 * It is not ended, since one that was only starved would lose its connections.
 */
export class EngineWatch {
  problem: string | undefined;
  private readonly waiting = new Set<(error: Error) => void>();
  private silentTicks = 0;
  private hasSpoken = false;

  constructor(
    worker: Pick<Worker, 'addEventListener'>,
    private readonly listener: EngineListener,
  ) {
    worker.addEventListener('message', () => this.heard());
    worker.addEventListener('error', ({ message }) => {
      if (!this.hasSpoken) this.lose(NOT_STARTED);
      else listener.failed(`The engine that reads devices met an error. If it misbehaves, reload the page. ${message}`);
    });
    // The page asks for a snapshot several times a second, so a working engine is never silent.
    setInterval(
      () => this.waiting.size > 0 && ++this.silentTicks >= SILENCE.ticks && this.lose(SILENT),
      SILENCE.tickMs,
    );
  }

  /** Rejects as soon as there is a problem. */
  answerTo<Result>(call: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.problem) reject(new Error(this.problem));
      else this.waiting.add(reject);
      void call.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  }

  private heard(): void {
    const { problem } = this;
    this.hasSpoken = true;
    this.silentTicks = 0;
    this.problem = undefined;
    if (problem) this.listener.recovered(problem);
  }

  private lose(problem: string): void {
    this.problem = problem;
    for (const reject of this.waiting) reject(new Error(problem));
    this.waiting.clear();
    this.listener.lost(problem);
  }
}
