import { MessageChannel, Worker } from 'node:worker_threads';
import { javaScriptProgram } from '../program';

const AS_IN_A_BROWSER = `
  const { source, port } = require('node:worker_threads').workerData;
  globalThis.addEventListener = (_, hear) => process.on('unhandledRejection', (reason) => hear({ reason, preventDefault() {} }));
  require('node:vm').runInThisContext(source);
  onmessage({ ports: [port] });`;

/** Runs the real runtime for JavaScript in a thread, with no frame. */
export async function launchInThread({ code }, hear, signal) {
  const { port1, port2: port } = new MessageChannel();
  const workerData = { source: javaScriptProgram(code).source, port };
  const worker = new Worker(AS_IN_A_BROWSER, { eval: true, workerData, transferList: [port] });
  worker.on('error', (error) => hear({ kind: 'ended', failure: String(error) }));
  port1.on('message', hear).postMessage(undefined, []);
  if (signal.aborted) void worker.terminate();
  signal.addEventListener('abort', () => void worker.terminate());
  return (reply) => port1.postMessage(reply, []);
}
