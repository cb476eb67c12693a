// Starts a real llama-server on a free loopback port, with the generated model.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { listen } from '../staticServer.mjs';

export const LLAMA_PREFIX = fileURLToPath(new URL('../../.cache/llama', import.meta.url));
export const LLAMA_SERVER = process.env.LLAMA_SERVER ?? path.join(LLAMA_PREFIX, 'bin/llama-server');

export async function startLlama({ apiKey, contextTokens }) {
  const folder = mkdtempSync(path.join(tmpdir(), 'tiny-model-'));
  const model = path.join(folder, 'tiny.gguf');
  execFileSync(process.execPath, [fileURLToPath(new URL('make-tiny-gguf.mjs', import.meta.url)), model]);
  const { origin, close: freePort } = await listen();
  await freePort();
  const settings = `--alias tiny --host 127.0.0.1 --port ${new URL(origin).port} -c ${contextTokens} -np 1 -t 2 --cache-ram 0 --offline --no-ui`;
  const server = spawn(LLAMA_SERVER, ['-m', model, '--api-key', apiKey, ...settings.split(' ')], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  const close = () => {
    server.kill();
    rmSync(folder, { recursive: true });
  };
  for (let tries = 0; !(await fetch(`${origin}/health`).catch(() => undefined))?.ok; tries++) {
    if (tries > 150 || server.exitCode !== null) {
      close();
      throw new Error(`llama-server did not start:\n${log}`);
    }
    await sleep(200);
  }
  return { baseUrl: `${origin}/v1`, close };
}
