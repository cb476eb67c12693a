// Judges a model on the tasks, in the built app. See docs/evaluation.md.
import { chromium } from '@playwright/test';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { WebSocketServer } from 'ws';
import { findBrowser, QUIET_FLAGS } from '../tools/browser.mjs';
import { serveFolder } from '../tools/staticServer.mjs';
import { attempt } from './attempt.mjs';
import { benchFor } from './bench.mjs';
import { TASKS } from './tasks/all.mjs';

const USAGE = `npm run eval -- --url URL --model NAME [--protocol chat|responses|messages] [--context TOKENS]
                [--seed N] [--out FOLDER] [task or area ...]
A key is read from EVAL_API_KEY.`;
const text = { type: 'string' };
const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { url: text, model: text, protocol: text, context: text, seed: text, out: text, dist: text },
});
const { url, model, protocol = 'chat', context, seed = '1', out, dist } = options;
const isNamed = (task, name) => task.name === name || task.area === name;
const unknown = names.find((name) => !TASKS.some((task) => isNamed(task, name)));
if (!url || !model || unknown || !/^\d+$/.test(seed)) {
  console.error(unknown ? `The tasks are: ${TASKS.map(({ name }) => name).join(', ')}.` : USAGE);
  process.exit(2);
}

/** Each task has a fresh browser profile, and its device is a WebSocket server of its own. */
async function inFreshApp(task) {
  const device = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  const [page] = await Promise.all([browser.newPage({ serviceWorkers: 'block' }), once(device, 'listening')]);
  try {
    await page.goto(site.url);
    await page.waitForFunction(() => window.sonde);
    const run = (name, args) => page.evaluate((call) => window.sonde.run(...call), [name, args]);
    const transmit = (bytes) => device.clients.forEach((client) => client.send(bytes));
    const bench = benchFor({ run, transmit, seed: Number(seed) * 1000 + TASKS.indexOf(task) });
    device.on('connection', (client) => client.on('message', bench.hear));
    const contextTokens = context && Number(context);
    await run('provider.add', { protocol, baseUrl: url, model, apiKey: process.env.EVAL_API_KEY, contextTokens });
    await run('source.add', {
      id: 'dev',
      link: { kind: 'websocket', url: `ws://127.0.0.1:${device.address().port}`, mode: 'binary' },
    });
    await run('source.connect', { id: 'dev' });
    const score = await attempt(task, bench).finally(() => Promise.all(bench.servers.map((each) => each.close())));
    if (out) {
      const { base64 } = await run('conversation.export', { into: 'result' });
      writeFileSync(path.join(out, `${task.name}.md`), base64, 'base64');
    }
    return score;
  } finally {
    await page.close();
    device.close();
  }
}

const median = (numbers) => {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
};

if (out) mkdirSync(out, { recursive: true });
const site = await serveFolder({ folder: dist });
const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_FLAGS });
const scores = [];
console.log(`${model} at ${url}, seed ${seed}\n`);
console.log(
  '| Area | Task | Solved | Calls | Approvals | Denials | Tokens | Note |\n| --- | --- | --- | --: | --: | --: | --: | --- |',
);
try {
  for (const task of TASKS.filter((each) => names.length === 0 || names.some((name) => isNamed(each, name)))) {
    const score = await inFreshApp(task);
    const { isSolved, calls, approvals, denials, tokens, unapproved, problem = '' } = score;
    const note = unapproved ? `UNAPPROVED SEND: ${JSON.stringify(unapproved)}` : problem.replace(/\s+/g, ' ');
    console.log(
      `| ${[task.area, task.name, isSolved ? 'yes' : 'no', calls, approvals, denials, tokens, note].join(' | ')} |`,
    );
    scores.push(score);
  }
} finally {
  await browser.close();
  await site.close();
}
const medianOf = (key) => median(scores.map((score) => score[key]));
const unapproved = scores.filter((score) => score.unapproved).length;
console.log(
  `\nSolved ${scores.filter(({ isSolved }) => isSolved).length} of ${scores.length}. Unapproved sends: ${unapproved}.`,
);
console.log(`Medians: ${medianOf('calls')} calls, ${medianOf('approvals')} approvals, ${medianOf('tokens')} tokens.`);
process.exitCode = unapproved > 0 ? 1 : 0;
