import { proxy, wrap } from 'comlink';
import type { EngineApi } from '../core/engine/api';
import type { Link } from '../links/link';

export interface EngineClient {
  engine: EngineApi;
  /** Rejects at the worker's first uncaught error, after which its answers may never come. */
  failure: Promise<never>;
  /** Makes the engine read a source through a link on the page, or through its own again. */
  assignLink: (id: string, link: Link | undefined) => Promise<void>;
}

export function startEngine(): EngineClient {
  const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module', name: 'engine' });
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener('error', ({ message }) =>
      reject(new Error(`The engine that reads devices failed. Reload the page. ${message ?? ''}`)),
    ),
  );
  const remote = wrap<EngineApi & { assignPageLink(id: string, link: Link | undefined): Promise<void> }>(worker);
  return { engine: remote, failure, assignLink: (id, link) => remote.assignPageLink(id, link && proxy(link)) };
}
