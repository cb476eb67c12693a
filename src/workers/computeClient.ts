import type { Remote } from 'comlink';
import { proxy, wrap } from 'comlink';
import type { Data, Outcome } from '../core/analysis/data';
import type { workOut } from '../core/discover/workOut';
import type { ComputeApi } from './compute.worker';
import { whileRunning } from './shortWorker';

/** Each job has a worker of its own, so that ending it cancels the job and frees its memory. */
async function inWorker<Result>(
  job: (api: Remote<ComputeApi>) => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  const worker = new Worker(new URL('./compute.worker.ts', import.meta.url), { type: 'module', name: 'compute' });
  return whileRunning(worker, job(wrap<ComputeApi>(worker)), signal);
}

export const compute = {
  workOut: (bytes: Uint8Array, signal: AbortSignal): Promise<ReturnType<typeof workOut>> =>
    inWorker((api) => api.workOut(bytes), signal),
  apply: (
    { operation, inputs, params }: { operation: string; inputs: Data[]; params: unknown },
    report: (done: number) => void,
    signal: AbortSignal,
  ): Promise<Outcome> => inWorker((api) => api.apply(operation, inputs, params, proxy(report)), signal),
};
