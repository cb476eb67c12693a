/** Ends a worker that was started for one job once that is done, has failed or is cancelled. */
export function whileRunning<Result>(
  worker: Worker,
  job: Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  return new Promise<Result>((resolve, reject) => {
    worker.addEventListener('error', (event) => {
      // Or it would count as an error of whatever started the worker.
      event.preventDefault();
      const problem = event.message
        ? `The part of Sonde that was doing this failed. Try again. ${event.message}`
        : 'A part of Sonde could not be loaded. Check the network, then reload the page.';
      reject(new Error(problem));
    });
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason as Error));
    job.then(resolve, reject);
  }).finally(() => worker.terminate());
}
