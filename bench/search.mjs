// Searching a large capture, against GNU grep on the same bytes. SEARCH_MB sets the size.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openSonde } from './sonde.mjs';

const MEGABYTES = Number(process.env.SEARCH_MB ?? 1000);
const WORDS = ['link is up', 'sensor is ready', 'buffer was flushed', 'client has joined', 'timer was restarted'];
const RARE = 'Guru Meditation Error';
const SEARCHES = [
  { name: 'Text', input: { query: RARE, matchCase: true }, grepArgs: ['-F', RARE] },
  { name: 'Text, any case', input: { query: RARE.toLowerCase() }, grepArgs: ['-iF', RARE] },
  {
    name: 'Expression with a word',
    input: { query: 'guru \\w+ (error|fault)', kind: 'regex' },
    grepArgs: ['-iE', 'guru \\w+ (error|fault)'],
  },
  {
    name: 'Expression with none',
    input: { query: '[a-z]{10}\\s[a-z]{5}', kind: 'regex' },
    grepArgs: ['-iE', '[a-z]{10}\\s[a-z]{5}'],
  },
  { name: 'Hex', input: { query: Buffer.from('Guru').toString('hex'), kind: 'hex' }, grepArgs: ['-F', 'Guru'] },
];

/** A megabyte of a log, in which one line in four is coloured. */
function megabyte() {
  const line = (i) => `The ${WORDS[i % WORDS.length]}, says the task of ${WORDS[(i * 7) % 3].split(' ')[0]} events`;
  const lines = Array.from({ length: 20_000 }, (_, i) => (i % 4 ? line(i) : `\x1b[0;32m${line(i)}\x1b[0m`));
  return Buffer.from(`${lines.join('\r\n').slice(0, 1e6 - 2)}\r\n`);
}

/** Runs in the page. Asks for the status all the while, to see how long the engine keeps others waiting. */
async function timeSearch(input) {
  const state = { isDone: false, stallMs: 0 };
  const asking = (async () => {
    while (!state.isDone) {
      const askedMs = performance.now();
      await window.sonde.run('source.status', { id: 'dev' });
      state.stallMs = Math.max(state.stallMs, performance.now() - askedMs);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  })();
  const startMs = performance.now();
  const { hits } = await window.sonde.run('capture.search', { source: 'dev', ...input });
  const seconds = (performance.now() - startMs) / 1000;
  state.isDone = true;
  await asking;
  return { seconds, count: hits.length, stallMs: state.stallMs };
}

export async function benchSearch(report) {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'sonde-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const copy = path.join(folder, 'log');
  const { page, device, received, close } = await openSonde();
  const block = megabyte();
  const rare = Buffer.from(`${RARE}\r\n`);
  // Once after the first megabyte, and once at the very end.
  let total = 0;
  for (const bytes of [block, rare, ...Array(MEGABYTES - 1).fill(block), rare]) {
    appendFileSync(copy, bytes);
    device.write(bytes);
    if ((total += bytes.length) % 20e6 < 1e6) await received(total);
  }
  await received(total);

  const rows = [];
  for (const { name, input, grepArgs } of SEARCHES) {
    const first = await page.evaluate(timeSearch, { ...input, limit: 1 });
    const whole = await page.evaluate(timeSearch, input);
    const startMs = performance.now();
    const { stdout } = spawnSync('grep', ['-ac', ...grepArgs, copy], { env: { ...process.env, LC_ALL: 'C' } });
    const grepS = (performance.now() - startMs) / 1000;
    assert.deepEqual([whole.count, Number(stdout)], [2, 2]);
    const figures = [first.seconds, whole.seconds, grepS].map((seconds) => seconds.toFixed(2));
    rows.push([name, ...figures, (whole.seconds / grepS).toFixed(1), whole.stallMs.toFixed(0)]);
  }
  await close();
  report(
    `Searching ${MEGABYTES} MB`,
    ['Search', 'A hit at 1 MB (s)', 'All of it (s)', 'Baseline: grep (s)', 'Of the baseline', 'Longest stall (ms)'],
    rows,
  );
}
