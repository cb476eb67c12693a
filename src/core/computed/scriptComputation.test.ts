import { afterEach, expect, test, vi } from 'vitest';
import { ScriptFailure } from '../scripts/host';
import { expression, startBench } from './testing/bench';

afterEach(() => vi.useRealTimers());

/** Each session keeps a running total, and answers after a moment. `before` can throw in its place. */
function startScripted(before = () => {}) {
  const log = [];
  const scripts = {
    transform() {
      let total = 0;
      log.push('open');
      return {
        async run(_times, values) {
          const copy = values.slice();
          log.push(copy.length);
          await new Promise((resolve) => setTimeout(resolve, 10));
          before(log);
          log.push('answer');
          return copy.map((value) => (total += value));
        },
        close: () => log.push('close'),
      };
    },
  };
  const computed = { 'a.total': { kind: 'script', input: 'a.x', code: '…' }, 'a.rest': expression('a.total - a.x') };
  return { log, ...startBench(computed, { scripts }) };
}

test('a script gets calibrated batches one at a time, in a new session for each connection, and is waited for idly', async () => {
  // The clock stands still, so no pass runs out of time.
  vi.useFakeTimers({ toFake: ['performance'] });
  const { add, reconnect, configure, settled, catalog, log } = startScripted();
  configure({ channels: { 'a.x': { scale: 2 } } });
  for (let i = 0; i < 70_000; i++) add('a.x', i, 1);
  reconnect('a');
  add('a.x', 70_000, 1);
  const get = vi.spyOn(catalog, 'get');
  await catalog.settled(['a.total']);
  expect(get.mock.calls.length).toBeLessThan(6);
  expect((await settled('a.rest')).v.slice(-2)).toEqual([139_998, 0]);
  expect(log).toEqual(['open', 65_536, 'answer', 4464, 'answer', 'close', 'open', 1, 'answer']);
});

test('settling ends although samples keep coming', async () => {
  let timeS = 0;
  const bench = startScripted(() => bench.add('a.x', ++timeS, 1));
  bench.add('a.x', 0, 1);
  expect((await bench.settled('a.total')).v).toEqual([1]);
  bench.catalog.dispose();
});

test('after an innocent failure it starts over', async () => {
  const { add, settled, catalog } = startScripted((log) => {
    if (log.length === 4) throw new ScriptFailure('Another script hung.', true);
  });
  add('a.x', 0, 1);
  await catalog.settled();
  add('a.x', 1, 2);
  expect((await settled('a.total')).v).toEqual([1, 3]);
  expect(catalog.get('a.total').problem).toBeUndefined();
});

test('its own failure stops it and what follows it, with the line', async () => {
  const { add, settled, catalog, log } = startScripted(({ length }) => {
    if (length > 2) throw new ScriptFailure('x is not defined', false, 3);
  });
  for (const timeS of [0, 1, 2]) {
    add('a.x', timeS, 1);
    expect((await settled('a.rest')).v).toEqual([0]);
  }
  expect(catalog.list().flatMap(({ problem }) => problem ?? [])).toEqual([
    'The script stopped at line 3.\nx is not defined',
    'Its input a.total has a problem.',
  ]);
  expect(log).toEqual(['open', 1, 'answer', 1, 'close']);
});

test('an answer for inputs that have since changed is dropped', async () => {
  const { add, configure, settled, catalog, log } = startScripted();
  add('a.x', 0, 1);
  catalog.list();
  configure({ channels: { 'a.x': { offset: 4 } } });
  expect((await settled('a.total')).v).toEqual([5]);
  expect(log.slice(0, 4)).toEqual(['open', 1, 'close', 'open']);
});
