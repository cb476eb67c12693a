import { expect, test } from 'vitest';
import { startHarness } from '../../app/testing/harness';
import { ringing, sampled } from '../../core/analysis/testing/operations';
import { figureOf, placeNamed } from '../../core/results/figure';

/** A step at 1 s with a damping of 0.5, back to rest at 4 s, and one at 6 s with a damping of 0.3. */
async function start() {
  const { run, services } = await startHarness(null);
  const data = sampled(1000, 100, (timeS) => (timeS < 4 ? ringing(timeS - 1) : ringing(timeS - 6, 0.3)));
  const { id } = await run('analysis.add', { name: 'output', data });
  return {
    run,
    apply: (operation, more) => run('analysis.run', { operation, inputs: [id], ...more }),
    figure: (...shown) =>
      figureOf(
        services.analysis.store.getState().transient,
        shown.map((each) => each.id),
        (each) => run('analysis.data', { id: each }),
      ),
  };
}

test('two crops are told apart, and one that starts at zero is drawn without its input', async () => {
  const { apply, figure } = await start();
  const inPlace = await apply('crop', { params: { from: 1, to: 3 } });
  const moved = await apply('crop', { params: { from: 6, to: 8, startAtZero: true } });
  const namesIn = async (result) => (await figure(result)).traces.map(({ name }) => name);
  expect(await namesIn(inPlace)).toEqual(['output', 'Crop of output']);
  expect(await namesIn(moved)).toEqual(['Crop of output (2)']);
  expect((await apply('crop', { params: { from: 1, to: 3 } })).name).toBe('Crop of output');
});

test('two step responses are laid over each other from their steps', async () => {
  const { apply, figure } = await start();
  const runs = [await apply('stepResponse', { to: 3.9 }), await apply('stepResponse', { from: 5 })];
  const tops = (await figure(...runs)).traces.map(({ signal: { x, y } }) => x[y.indexOf(Math.max(...y))]);
  expect(tops).toEqual([0.5, 0.3].map((damping) => expect.closeTo(Math.PI / 10 / Math.sqrt(1 - damping ** 2), 2)));
});

test('a row links to its place in the signal, if it has one', async () => {
  const { run, apply, figure } = await start();
  const peaks = await apply('peaks');
  const { table } = await run('analysis.inspect', { id: peaks.id, skip: 1, rows: 1 });
  expect(table.links).toEqual([`#result=${peaks.id}&q=row2`]);
  expect(placeNamed(await figure(peaks), 'row2').at).toBeCloseTo(6.33, 9);
  const filter = await apply('fir');
  expect((await run('analysis.inspect', { id: `${filter.id}:taps` })).table.links).toBeUndefined();
});
