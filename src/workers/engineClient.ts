import { proxy, wrap } from 'comlink';
import type { EngineApi } from '../core/engine/api';
import type { Link } from '../links/link';

export interface EngineClient {
  engine: EngineApi;
  /** Makes the engine read a source through a link on the page, or through its own again. */
  assignLink: (id: string, link: Link | undefined) => Promise<void>;
}

export function startEngine(onCrash: (message: string) => void): EngineClient {
  const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module', name: 'engine' });
  worker.addEventListener('error', (event) => onCrash(event.message || 'It could not be loaded.'));
  const remote = wrap<EngineApi & { assignPageLink(id: string, link: Link | undefined): Promise<void> }>(worker);
  return { engine: remote, assignLink: (id, link) => remote.assignPageLink(id, link && proxy(link)) };
}
