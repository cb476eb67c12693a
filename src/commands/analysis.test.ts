import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { LIMITS } from '../core/limits';
import { StoredContents } from '../storage/contentStore';
import { asAssistant } from './testing/asAssistant';

const rows = Array.from({ length: 11 }, (_, i) => `${i},${i},${3 * i + 2},${i * i}\n`).join('');
const valueIn = ({ quantities }, name) => quantities.find((each) => each.name === name).value;

async function start() {
  const harness = await startHarness(null);
  await harness.open('lab.csv', `Time (s),raw,line (V),curve\n${rows}`);
  const { analysis } = harness.services;
  return {
    ...harness,
    apply: (operation, inputs, more = {}) => harness.run('analysis.run', { operation, inputs, ...more }),
    stored: async () => [...new Set((await analysis.contents.database.getAllKeys('results')).map(([key]) => key))],
    forget() {
      analysis.contents = new StoredContents(analysis.contents.database);
      analysis.store.setState({ transient: {} });
    },
  };
}

test('a question is answered in read-only mode, needs consent, and leaves the project alone', async () => {
  const harness = await start();
  const before = harness.services.project.history;
  const request = { operation: 'statistics', inputs: ['lab.line'], from: 2, to: 4 };
  const reader = asAssistant(harness, { permissions: () => ({ mode: 'readOnly', rules: [] }) });
  const answer = await reader('analysis.run', request);
  expect(answer.quantities.find(({ name }) => name === 'mean')).toMatchObject({
    value: 11,
    unit: 'V',
    link: `#result=${answer.id}&q=mean`,
  });
  expect((await harness.run('analysis.run', answer.recipe)).id).toBe(answer.id);
  expect(await harness.run('analysis.list')).toHaveLength(2);
  expect(harness.services.project.history).toBe(before);
  await expect(reader('analysis.keep', { id: answer.id })).rejects.toThrow('Read-only');
  await expect(asAssistant(harness, { consent: async () => false })('analysis.run', request)).rejects.toThrow(
    'did not agree',
  );
  await harness.run('analysis.keep', { id: answer.id });
  expect(JSON.stringify(await reader('project.get'))).not.toContain('quantities');
});

test('a kept result outlasts its source and a reload, and goes with the last project that has it', async () => {
  const { run, apply, forget, stored, services } = await start();
  const { id } = await apply('scale', ['lab.raw'], { params: { scale: 2 } });
  await run('analysis.keep', { id });
  await run('source.remove', { id: 'lab' });
  forget();
  expect((await run('analysis.data', { id, from: 9 })).y).toEqual(Float64Array.of(18, 20));
  const first = services.project.id;
  const copy = await services.project.add(services.project.history.project);
  await run('project.new');
  await run('project.delete', { id: first });
  expect(await stored()).toHaveLength(2);
  await run('project.delete', { id: copy });
  expect(await stored()).toEqual([]);
});

test('without its arrays a result is made again, unless its source now gives something else', async () => {
  const { run, apply, forget, services } = await start();
  const { id } = await apply('scale', ['lab.raw'], { params: { scale: 2 } });
  await run('analysis.keep', { id });
  await services.analysis.contents.database.clear('results');
  forget();
  expect((await run('analysis.data', { id })).y[10]).toBe(20);
  forget();
  await run('channel.set', { id: 'lab.raw', offset: 1 });
  await expect(run('analysis.data', { id })).rejects.toThrow('"raw" is missing');
});

test("without their data, a bundle's results are made again from its file, and one from outside is missing", async () => {
  const { run, apply, exported } = await start();
  const { id } = await apply('scale', ['lab.raw'], { params: { scale: 2 }, from: 3 });
  const given = await run('analysis.add', { name: 'Mine', data: { kind: 'signal', x: [0], y: [1] } });
  for (const each of [id, given.id]) await run('analysis.keep', { id: each });
  const bundle = await exported('bundle.export', { withResults: false });
  const friend = await startHarness(null);
  await friend.open('lab.sonde', bundle);
  expect((await friend.run('analysis.data', { id })).y[0]).toBe(6);
  await expect(friend.run('analysis.data', { id: given.id })).rejects.toThrow('"Mine" is missing');
});

test('running again remakes what depends on it as one undo, or changes nothing', async () => {
  const { run, apply } = await start();
  const scaled = await apply('scale', ['lab.raw'], { params: { scale: 2 } });
  const { id } = await apply('statistics', [scaled.id], { from: 8 });
  await run('analysis.pin', { id });
  const mean = async () => valueIn(await run('analysis.inspect', { id }), 'mean');
  await run('analysis.rerun', { id: scaled.id, params: { scale: 10 } });
  expect(await mean()).toBe(90);
  await expect(run('analysis.rerun', { id: scaled.id, to: 3 })).rejects.toThrow('no samples');
  expect((await run('analysis.data', { id: scaled.id })).x).toHaveLength(11);
  await run('project.undo');
  expect(await mean()).toBe(18);
  expect((await run('analysis.remove', { id: scaled.id })).removed).toEqual([scaled.id, id]);
  expect(Object.values((await run('project.get')).widgets).map(({ kind }) => kind)).not.toContain('result');
  await run('project.undo');
  expect(await mean()).toBe(18);
});

test('a transient result says so when undo changes its input', async () => {
  const { run, apply } = await start();
  const scaled = await apply('scale', ['lab.raw'], { params: { scale: 2 } });
  const { id } = await apply('statistics', [scaled.id]);
  const notes = async () => (await run('analysis.inspect', { id })).notes.join();
  await run('analysis.keep', { id: scaled.id });
  await run('analysis.rerun', { id: scaled.id, params: { scale: 3 } });
  expect(await notes()).not.toContain('has changed');
  await run('project.undo');
  expect(await notes()).toContain('has changed');
});

test("a fit becomes a channel's calibration, on top of the one that it had, and only once", async () => {
  const { run, apply, values } = await start();
  await run('channel.set', { id: 'lab.raw', scale: 4, offset: -1 });
  const fitTo = async (reference, degree) =>
    apply('fitPolynomial', [(await apply('pair', ['lab.raw', reference])).id], { params: { degree } });
  const { channel } = await run('analysis.calibrate', { id: (await fitTo('lab.curve', 2)).id });
  expect((await values(channel))[7]).toBeCloseTo(49, 9);
  const { id } = await fitTo('lab.line', 1);
  await run('analysis.calibrate', { id });
  await run('analysis.calibrate', { id });
  expect((await run('project.get')).channels['lab.raw']).toEqual({
    scale: expect.closeTo(3, 9),
    offset: expect.closeTo(2, 9),
    unit: 'V',
  });
  const overTime = await apply('fitPolynomial', ['lab.raw']);
  await expect(run('analysis.calibrate', { id: overTime.id })).rejects.toThrow("not a channel's values");
});

test('channels make a grid, and outside data is checked and exported as text', async () => {
  const { run, exported } = await start();
  const grid = await run('analysis.take', { channels: ['lab.raw', 'lab.line', 'lab.curve'], at: 3.5 });
  expect((await run('analysis.data', { id: grid.id })).values).toEqual(Float64Array.of(3, 11, 9, NaN));
  const add = (data) => run('analysis.add', { name: 'Mine', data });
  await expect(add({ kind: 'signal', x: [2, 1], y: [0, 0] })).rejects.toThrow('never decrease');
  await expect(add({ kind: 'image', width: 2, height: 2, values: [1] })).rejects.toThrow('width × height');
  const columns = [
    { name: 'a', values: ['=1+1', 'x,y'] },
    { name: 'b', unit: 'V', values: [0.1, null] },
  ];
  const { id } = await add({ kind: 'table', columns });
  expect((await exported('export.result', { id })).toString()).toBe(`\ufeff"a","b (V)"\r\n"'=1+1",0.1\r\n"x,y",\r\n`);
});

test('errors name the way out', async () => {
  const { run, apply } = await start();
  await expect(apply('statistic', ['lab.raw'])).rejects.toThrow('Did you mean "statistics"');
  await expect(apply('statistics', ['raw'])).rejects.toThrow('Did you mean "lab.raw"');
  await expect(apply('statistics', ['lab.raw'], { from: 50 })).rejects.toThrow('It runs from 0 to 10');
  await expect(apply('sine', [], { params: { durationS: 1e6 } })).rejects.toThrow('10,000,000');
  expect((await run('analysis.operations', { query: 'butterworth' }))[0]).toMatch(
    /^butterworth inputs:\[signal\] params:\{/,
  );
});

test('old transient results make room, but not those that newer ones need', async () => {
  const { run, apply } = await start();
  const original = await run('analysis.take', { channel: 'lab.raw' });
  for (let scale = 1; scale <= LIMITS.transientResults + 5; scale++)
    await apply('scale', [original.id], { params: { scale } });
  const ids = (await run('analysis.list')).map(({ id }) => id);
  expect([ids.length, ids[0]]).toEqual([LIMITS.transientResults + 1, original.id]);
});

test('recipes that form a circle, in a damaged project, give an error', async () => {
  const { run, apply, services, forget } = await start();
  const { id } = await apply('scale', ['lab.raw']);
  await run('analysis.keep', { id });
  const document = await run('project.get');
  Object.assign(document.results[id], { content: 'gone' }).recipe.inputs = [id];
  await run('project.open', { id: await services.project.add(document) });
  forget();
  await expect(run('analysis.data', { id })).rejects.toThrow('there is no object');
});

test('a project whose recipe is nested too deeply to store is refused', async () => {
  const { run, apply, open } = await start();
  const { id } = await apply('scale', ['lab.raw']);
  await run('analysis.keep', { id });
  const document = await run('project.get');
  document.results[id].recipe.params = { gain: 'deep' };
  const file = JSON.stringify(document).replace('"deep"', '['.repeat(10_000) + ']'.repeat(10_000));
  await expect(open('a.sonde.json', file)).rejects.toThrow('nested too deeply');
});

test('a report has measurements and alarms, and all its text stays text', async () => {
  const { run, exported } = await start();
  const hostile = '"><script>x</script>';
  const { id } = await run('analysis.add', {
    name: hostile,
    data: { kind: 'table', columns: [{ name: hostile, values: [hostile] }] },
  });
  const request = { title: hostile, notes: hostile, results: [id], channels: ['lab.line'], alarms: true };
  const html = (await exported('export.report', request)).toString();
  expect(html).not.toContain('<script');
  expect(html).toContain('<td>lab.line</td><td>0 to 10 s</td><td>11</td><td>2</td><td>32</td><td>17</td>');
  expect(html).toContain('No alarm has been raised.');
  await expect(run('export.report')).rejects.toThrow('would be empty');
});
