// A JavaScript decoder through the sandbox, and computed channels, on a file that is already open.
import assert from 'node:assert/strict';
import { openTimed, writeCsv } from './largeFiles.mjs';
import { openSonde } from './sonde.mjs';

const SIZES = [300_000, 3_000_000];
const SPLIT = 'function parse(line) { return line.split(","); }';
const LUA_SPLIT = "function parse(line) return line:split(',') end";
const studio = {
  end: '0a',
  input: 'text',
  datasets: Array.from({ length: 9 }, (_, i) => ({ key: `c${i}`, name: `c${i}`, index: i + 1 })),
};
const DECODERS = [
  ['The same as a JavaScript decoder', { code: SPLIT }],
  ['The same as an imported parser', { code: SPLIT, studio }],
  ['The same in Lua', { code: LUA_SPLIT, language: 'lua' }],
];
const input = 'data.a';
const DEFINITIONS = [
  ['Expression of two channels', { kind: 'expression', expression: 'sqrt(data.a^2 + data.b^2)' }],
  ['Low-pass, 4th order', { kind: 'lowPass', input, cutoffHz: 20, order: 4 }],
  ['Median of 15', { kind: 'median', input, samples: 15 }],
  ['JavaScript transform', { kind: 'script', input, code: 'function transform(value) { return 2 * value; }' }],
];

/** Runs in the page. */
async function secondsUntilDone([name, args]) {
  const startMs = performance.now();
  await window.sonde.run(name, args);
  const channels = await window.sonde.run('channel.list');
  return { seconds: (performance.now() - startMs) / 1000, count: channels.at(-1).count };
}

/** Runs in the page. The same function on lines that are already strings, with nothing kept. */
async function secondsOfBareSplit() {
  const lines = (await window.chosen.slice(0, 10e6).text()).split('\n');
  const startMs = performance.now();
  const values = lines.reduce((sum, line) => sum + line.split(',').map(Number).length, 0);
  return { seconds: (performance.now() - startMs) / 1000, count: values / 9 };
}

export async function benchScripts(report) {
  const rate = ({ count, seconds }) => (count / seconds / 1e6).toFixed(2);
  const columns = [];
  for (const rows of SIZES) {
    const { page, run, close } = await openSonde();
    await openTimed(page, writeCsv(rows));
    const timed = async (name, args) => {
      const result = await page.evaluate(secondsUntilDone, [name, args]);
      assert.ok(result.count >= rows, `${name} gave ${result.count} of ${rows}`);
      await run('project.undo');
      await run('channel.list');
      return rate(result);
    };
    const column = [rate(await page.evaluate(secondsOfBareSplit))];
    for (const [, script] of DECODERS)
      column.push(
        await timed('source.update', {
          id: 'data',
          decoder: { kind: 'script', ...script },
          clock: { kind: 'arrival' },
        }),
      );
    for (const [, definition] of DEFINITIONS) column.push(await timed('channel.compute', { definition }));
    columns.push(column);
    await close();
  }
  const labels = ['Baseline: split and Number, 9 values a line', ...DECODERS.map(([label]) => label)];
  report(
    'Scripts and computed channels',
    ['M rows/s', '0.3 M rows', '3 M rows'],
    [...labels, ...DEFINITIONS.map(([label]) => label)].map((label, i) => [
      label,
      ...columns.map((column) => column[i]),
    ]),
  );
}
