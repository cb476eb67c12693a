/** Runs tasks one after another. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  take<Result>(task: () => Promise<Result>): Promise<Result> {
    const done = this.last.then(task);
    this.last = done.catch(() => undefined);
    return done;
  }
}
