// npm run fuzz -- [--seed 1] [--seconds 60] [--only pattern]
import { mkdirSync, writeFileSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { inspect, parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { createServer } from 'vite';

const FOLDER = 'test-results/fuzz';
const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: String(Date.now() % 1e9) },
    seconds: { type: 'string', default: '60' },
    only: { type: 'string', default: '' },
  },
});

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

setPriority(Math.max(10, getPriority()));
const vite = await createServer({
  configFile: false,
  logLevel: 'warn',
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
const { tryCase } = await vite.environments.ssr.runner.import('/fuzz/fuzzer.ts');
const { TARGETS } = await vite.environments.ssr.runner.import('/fuzz/targets/all.ts');
const runs = Object.entries(TARGETS)
  .flatMap(([name, target]) =>
    ['outcome', 'growth'].map((check) => ({ name: `${name}.${check}`, target, check, spentMs: 0, cases: 0 })),
  )
  .filter(({ name }) => new RegExp(values.only).test(name));
if (runs.length === 0) throw new Error(`No target matches. Choose from: ${Object.keys(TARGETS).join(', ')}.`);

const watchdog = new Worker(new URL('watchdog.mjs', import.meta.url));
console.log(`Running ${runs.length} checks from seed ${values.seed} for ${values.seconds} s of CPU time.`);
mkdirSync(FOLDER, { recursive: true });
const seen = new Set();
const firstMs = cpuMs();
do {
  // Each target gets the same time, so that slow ones do not starve the rest.
  const run = runs.reduce((least, each) => (each.spentMs < least.spentMs ? each : least));
  const [seed, startedMs] = [Number(values.seed) + run.cases++, cpuMs()];
  const again = `--only '^${run.name}' --seed ${seed}`;
  watchdog.postMessage(again);
  const finding = await tryCase(run.target, seed, run.check);
  run.spentMs += cpuMs() - startedMs;
  const kind = finding && `${run.name} ${finding.error.message.replace(/\d+|".*"/g, '').slice(0, 60)}`;
  if (!finding || seen.has(kind)) continue;
  seen.add(kind);
  const path = `${FOLDER}/${run.name}-${seed}`;
  writeFileSync(`${path}.input`, finding.input);
  writeFileSync(`${path}.txt`, inspect(finding.error, { depth: 8, maxArrayLength: 1000 }));
  console.log(`${again}: ${String(finding.error).slice(0, 200)}`);
} while (cpuMs() - firstMs < 1000 * Number(values.seconds));

const total = (key) => Math.round(runs.reduce((sum, run) => sum + run[key], 0));
const rows = runs.map(({ name, cases, spentMs }) => `${name},${cases},${Math.round(spentMs)}\n`);
writeFileSync(`${FOLDER}/cases.csv`, `check,cases,cpu_ms\n${rows.join('')}`);
console.log(`${total('cases')} cases in ${total('spentMs') / 1000} s, ${seen.size} findings in ${FOLDER}.`);
await vite.close();
process.exit(seen.size > 0 ? 1 : 0);
