import { chromium } from '@playwright/test';
import { build } from 'vite';
import { findBrowser, QUIET_FLAGS } from '../tools/browser.mjs';

/** Bundles a script, and gives each job to a fresh worker of it in a browser. */
export async function startWorkerJobs(entry) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    build: { write: false, target: 'es2024', lib: { entry, formats: ['iife'], name: 'bench' } },
  });
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_FLAGS });
  const page = await browser.newPage();
  const run = (job) =>
    page.evaluate(
      ([code, message]) =>
        new Promise((resolve, reject) => {
          const worker = new Worker(URL.createObjectURL(new Blob([code])));
          worker.addEventListener('message', ({ data }) => resolve(data, worker.terminate()));
          worker.addEventListener('error', (event) => reject(new Error(event.message)));
          worker.postMessage(message);
        }),
      [output[0].code, job],
    );
  return { run, browser };
}
