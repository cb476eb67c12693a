import { proxy, wrap } from 'comlink';
import type { TextContent } from '../core/attachments/content';
import { whileRunning } from './shortWorker';

type Read = (name: string, file: Blob, report: (done: number) => void) => Promise<TextContent>;

/** Reads an attachment in a worker of its own, so that a long PDF holds up neither the page nor the engine. */
export function readDocument(
  name: string,
  file: Blob,
  report: (done: number) => void,
  signal: AbortSignal,
): Promise<TextContent> {
  const worker = new Worker(new URL('./document.worker.ts', import.meta.url), { type: 'module', name: 'document' });
  return whileRunning(worker, wrap<{ read: Read }>(worker).read(name, file, proxy(report)), signal);
}
