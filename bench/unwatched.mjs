// The built app on one port of the rig, without Playwright, which has the browser copy every WebSocket message to it.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startBareBrowser } from '../tools/bareBrowser.mjs';
import { launchWithSerialPorts } from '../tools/serial-rig/rig.mjs';
import { serveFolder } from '../tools/staticServer.mjs';
import { VIEWPORT } from './sonde.mjs';

const POLL_MS = 50;
const MOST_IDLE_POLLS = 100;

export async function openUnwatched() {
  const site = await serveFolder();
  const { context, devices, close } = await launchWithSerialPorts({
    origin: site.origin,
    start: startBareBrowser,
    args: [`--window-size=${VIEWPORT.width},${VIEWPORT.height}`],
  });
  const evaluate = await context.openTab(site.url);
  while (!(await evaluate('Boolean(window.sonde && navigator.serviceWorker.controller)'))) await sleep(POLL_MS);
  const run = async (name, args = {}) => {
    const call = `sonde.run('${name}', ${JSON.stringify(args)})`;
    const { result, error } = await evaluate(`${call}.then((result) => ({ result }), (e) => ({ error: e.message }))`);
    assert.equal(error, undefined);
    return result;
  };
  return {
    context,
    device: devices[0],
    evaluate,
    run,
    /** Waits until this many bytes have come, or no more are coming. */
    async received(total) {
      for (let bytes = 0, idle = 0; bytes < total && idle < MOST_IDLE_POLLS;) {
        await sleep(POLL_MS);
        const status = await run('source.status', { id: 'dev' });
        idle = status.bytes === bytes ? idle + 1 : 0;
        bytes = status.bytes;
      }
    },
    /** Of all the browser's processes. Unlike the time on the clock, it hardly depends on what else the machine does. */
    async cpuS() {
      const { processInfo } = await context.send('SystemInfo.getProcessInfo', {});
      return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    },
    close: () => close().then(site.close),
  };
}
