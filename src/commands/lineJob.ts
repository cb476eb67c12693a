import type { Sender } from '../core/engine/api';
import type { LineJob } from '../core/terminal/api';
import type { TransferFile } from '../core/transfer/files';
import type { Context } from './command';

const PROGRESS_MS = 200;

export class StoppedJob extends Error {
  constructor(
    message: string,
    /** Of a paste. */
    readonly sentLines: number,
  ) {
    super(message);
  }
}

/** Runs a job in the engine, with progress on screen and a way to stop it. `keep` gets its files even if it fails. */
export function runLineJob(
  label: string,
  id: string,
  job: LineJob,
  { terminals, tasks }: Context,
  sender: Sender,
  keep?: (file: TransferFile) => Promise<unknown>,
): Promise<void> {
  return tasks.run(label, async (report, signal) => {
    signal.throwIfAborted();
    const cancel = (): void => void terminals.cancel(id);
    signal.addEventListener('abort', cancel);
    const timer = setInterval(
      () => void terminals.progress(id).then((share) => share !== undefined && report(share)),
      PROGRESS_MS,
    );
    const { files, problem, sentLines } = await terminals.run(id, job, sender).finally(() => {
      clearInterval(timer);
      signal.removeEventListener('abort', cancel);
    });
    for (const file of files) await keep?.(file);
    if (problem) throw new StoppedJob(problem, sentLines);
  });
}
