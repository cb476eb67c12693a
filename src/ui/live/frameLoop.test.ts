import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { startHarness } from '../../app/testing/harness';
import { startView } from '../../commands/viewState';
import { FrameBudget } from './frameBudget';
import { FrameLoop } from './frameLoop';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

let setInView;
beforeEach(() => {
  vi.stubGlobal('document', { hidden: false });
  vi.stubGlobal('requestAnimationFrame', (callback) => setTimeout(() => callback(performance.now()), 16));
  vi.stubGlobal('IntersectionObserver', function (report) {
    setInView = (target, isIntersecting) => report([{ target, isIntersecting }]);
    return { observe() {}, unobserve() {} };
  });
});

/** A feed on the real engine, paused on all time so that only samples change the picture. */
async function start(state = 'connected') {
  const { engine, print } = await startHarness('a:1 b:1\na:2 b:1\na:3 b:1\n');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const requests = [];
  const view = createStore(() => ({ ...startView(), ranges: { '': { fromS: -1e12, toS: 1e12 } } }));
  const status = createStore(() => ({ labels: {}, sources: [{ id: 'dev', axis: '', state }] }));
  const feed = new FrameLoop(
    { view: (request) => requests.push(request) && engine.view(request) },
    view,
    status,
  ).feed();
  const watch = (channel, from = feed) => {
    const counts = [];
    const draw = (frame) => counts.push(frame.traces[0].values.length);
    from.subscribe({ traces: () => [{ channel, pixels: 100 }], draw });
    return counts;
  };
  return { feed, watch, print, requests, pass: (ms) => vi.advanceTimersByTimeAsync(ms) };
}

test('only what has changed is drawn again, and a forced drawing gets what it had', async () => {
  const { feed, watch, print, pass } = await start();
  const [a, b] = [watch('dev.a'), watch('dev.b')];
  await pass(500);
  print('a:4\n');
  await pass(500);
  expect([a, b]).toEqual([[3, 4], [3]]);
  feed.invalidate();
  await pass(500);
  expect([a, b]).toEqual([
    [3, 4, 4],
    [3, 3],
  ]);
});

test('a tile out of view asks for nothing, and catches up when it is seen or pictured', async () => {
  const { feed, watch, print, requests, pass } = await start();
  const tile = {};
  const own = feed.within(tile);
  const counts = watch('dev.a', own);
  await pass(100);
  setInView(tile, false);
  requests.length = 0;
  print('a:4 b:1\n');
  await pass(1000);
  expect([requests, counts]).toEqual([[], [3]]);
  await Promise.all([own.catchUp(), pass(100)]);
  print('a:5 b:1\n');
  setInView(tile, true);
  await pass(100);
  expect(counts).toEqual([3, 4, 5]);
});

test('a picture of the whole dashboard has tiles out of view drawn, also those that come meanwhile', async () => {
  const { feed, watch, print, pass } = await start();
  const tile = {};
  const early = watch('dev.a', feed.within(tile));
  setInView(tile, false);
  const stop = feed.drawOutOfView();
  await pass(100);
  const late = watch('dev.b', feed.within(tile));
  await pass(100);
  stop();
  print('a:4 b:1\n');
  await pass(1000);
  expect([early, late]).toEqual([[3], [3]]);
});

test('the last of a quick run of values always reaches the text', async () => {
  const { feed, print, pass } = await start();
  const texts = [];
  feed.subscribe({
    readings: ['dev.a'],
    draw() {},
    write: ({ readings }) => texts.push(readings[0].value),
  });
  for (let value = 10; value <= 40; value++) {
    print(`a:${value} b:1\n`);
    await pass(17);
  }
  await pass(500);
  expect(texts.at(-1)).toBe(40);
  expect(texts.length).toBeLessThan(9);
});

test('text changes in the same frames for all, whenever each is drawn', async () => {
  const { feed, print, pass } = await start();
  const textMs = [[], []];
  for (const [i, intervalMs] of [0, 70].entries())
    feed.subscribe({ readings: ['dev.a'], intervalMs, draw() {}, write: () => textMs[i].push(performance.now()) });
  for (let value = 10; value <= 70; value++) {
    print(`a:${value} b:1\n`);
    await pass(16);
  }
  expect(textMs[0].length).toBeGreaterThan(5);
  expect(textMs[1]).toEqual(textMs[0]);
});

test('every canvas of a frame is painted before any text is written', async () => {
  const { feed, pass } = await start();
  const calls = [];
  const readings = ['dev.a'];
  feed.subscribe({ readings, intervalMs: 'text', draw: () => calls.push('text') });
  for (let i = 0; i < 2; i++)
    feed.subscribe({ readings, draw: () => calls.push('canvas'), write: () => calls.push('text') });
  await pass(500);
  expect(calls).toEqual(['canvas', 'canvas', 'text', 'text', 'text']);
});

test('what asks for nothing hears of any new bytes, even with no numbers in them', async () => {
  const { feed, print, pass } = await start();
  const draw = vi.fn();
  feed.subscribe({ draw });
  await pass(3000);
  print('only words\n');
  await pass(1000);
  expect(draw).toHaveBeenCalledTimes(2);
});

test.each([
  ['connected', 10],
  ['disconnected', 0],
])('a still picture of a %s source costs %i requests a second', async (state, expected) => {
  const { watch, requests, pass } = await start(state);
  watch('dev.a');
  await pass(3000);
  requests.length = 0;
  await pass(1000);
  expect(requests).toHaveLength(expected);
});

test('when frames run late, heavy widgets take turns and light ones go on', () => {
  const widgets = [0.1, 4, 4, 4, 4, 16].map((costMs) => ({ costMs, askedMs: 0, draws: 0 }));
  const budget = new FrameBudget();
  for (let nowMs = 16; nowMs <= 1600; nowMs += 16) {
    budget.observe(33);
    for (const widget of budget.choose(widgets, nowMs))
      Object.assign(widget, { askedMs: nowMs, draws: widget.draws + 1 });
  }
  const [light, heavy, , , , heaviest] = widgets.map(({ draws }) => draws);
  expect([light > 90, heavy < 35, heaviest < heavy, heaviest >= 4]).toEqual([true, true, true, true]);
});
