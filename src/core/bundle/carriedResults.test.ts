import { expect, test } from 'vitest';
import { startHarness } from '../../app/testing/harness';
import { imageOf, signalOf } from '../analysis/data';
import { carriedResults, packResults } from './carriedResults';

const signal = (count) => ({ result: signalOf(new Float64Array(count), new Float64Array(count).fill(NaN)) });
const kept = (name) => ({ name, content: name, recipe: { kind: 'given' } });

test('a friend gets a pinned result of a live channel, and one from outside, with no source', async () => {
  const { run, print, exported } = await startHarness();
  const { id } = await run('analysis.run', { operation: 'scale', inputs: ['dev.temp'], params: { scale: 2 } });
  await run('analysis.pin', { id });
  print('temp:99,hum:1\n');
  const columns = [{ name: 'Note', values: ['password=hunter22'] }];
  const table = await run('analysis.add', { name: 'Notes', data: { kind: 'table', columns } });
  await run('analysis.keep', { id: table.id });
  const bundle = await exported('bundle.export', { parts: [], withResults: true, secrets: 'blank' });
  expect(String(bundle)).toContain('"numbers"');
  expect(String(await exported('bundle.export', { parts: [] }))).not.toContain('"numbers"');

  const friend = await startHarness(null);
  await friend.open('mine.sonde', bundle);
  expect([...(await friend.run('analysis.data', { id })).y]).toEqual([40, 44, 48]);
  expect((await friend.run('analysis.data', { id: table.id })).columns[0].values).toEqual(['password=********']);
});

test('what is pinned gets the room first, and the rest is named', async () => {
  const project = { results: { a: kept('a'), b: kept('b') }, widgets: { tile: { kind: 'result', result: 'b' } } };
  const { results, leftOut } = await packResults(project, async () => signal(100), 3000);
  expect([carriedResults.parse(results), leftOut]).toEqual([{ b: signal(100) }, ['a']]);
});

test('arrays that do not fit together are refused', async () => {
  const outputs = { result: imageOf(3, 3, new Float32Array(8)) };
  const { results } = await packResults({ results: { a: kept('a') }, widgets: {} }, async () => outputs, 3000);
  expect(() => carriedResults.parse(results)).toThrow('do not fit together');
});
