// From a device writing its prompt to the command's result being ready in the page.
import { setTimeout as sleep } from 'node:timers/promises';
import { openSonde } from './sonde.mjs';

const RUNS = 21;
const TARGET_MS = 100;
const ROW = '     0 input errors, 0 CRC, 0 frame, 0 overrun, 0 ignored\r\n';
const CASES = [
  { label: 'One line', rows: 1 },
  { label: 'One line, then another prompt', rows: 1, changesPrompt: true },
  { label: '74 kB', rows: 1250 },
  { label: '74 kB, with find', rows: 1250, find: String.raw`[1-9]\d* CRC` },
  { label: '740 kB', rows: 12_500 },
];

export async function benchConsole(report) {
  const { page, device, received, close } = await openSonde();
  let total = 0;
  device.write('sw1#');
  await received((total += 4));
  const table = [];
  for (const { label, rows, changesPrompt, find } of CASES) {
    const times = [];
    for (let i = 0; i < RUNS; i++) {
      const sent = new Promise((resolve) => device.fromBrowser.once('data', resolve));
      const ready = page.evaluate(
        (input) => window.sonde.run('console.run', input).then(({ ended }) => ended === 'prompt' && Date.now()),
        { id: 'dev', command: 'show it', find },
      );
      await sent;
      const output = `show it\r\n${ROW.repeat(rows)}`;
      device.write(output);
      await received((total += output.length));
      await sleep(20);
      const prompt = changesPrompt && i % 2 === 0 ? 'sw1(config)#' : 'sw1#';
      const promptMs = Date.now();
      device.write(prompt);
      total += prompt.length;
      times.push(((await ready) || Infinity) - promptMs);
    }
    times.sort((a, b) => a - b);
    table.push([label, times[RUNS >> 1], times.at(-1), times.at(-1) <= TARGET_MS ? 'yes' : 'no']);
  }
  await close();
  report(
    "A console command's result, after its prompt",
    ['Output', 'Median (ms)', 'Worst (ms)', `Within ${TARGET_MS} ms`],
    table,
  );
}
