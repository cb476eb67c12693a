import { pause } from '../core/pause';

/** A step of a driver or a disk either takes moments or never ends. Closing a port may first wait 2 s for its sends. */
const PATIENCE_MS = 5000;

/** Resolves as `step` does, or to 'stuck'. With `from`, the time counts only once that has aborted. */
export async function unlessStuck<Result>(
  step: Promise<Result>,
  from = AbortSignal.abort(),
): Promise<Result | 'stuck'> {
  const done = new AbortController();
  const stuck = new Promise<'stuck'>((resolve) => {
    const count = (): void => void pause(PATIENCE_MS, done.signal).then(() => resolve('stuck'));
    if (from.aborted) count();
    else from.addEventListener('abort', count, { signal: done.signal });
  });
  return Promise.race([step, stuck]).finally(() => done.abort());
}
