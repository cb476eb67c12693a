// Hears of each case as it begins. A loop that never yields can only be ended from another thread.
import { writeSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';

const HANG_MS = 60_000;

let timer;
parentPort.on('message', (label) => {
  clearTimeout(timer);
  timer = setTimeout(() => {
    writeSync(1, `${label}: It hangs.\n`);
    process.kill(process.pid, 'SIGKILL');
  }, HANG_MS);
});
