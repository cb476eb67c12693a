import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startHarness } from '../../../app/testing/harness';
import scipy from '../../analysis/testing/signals.json';
import { Reducer } from '../../series/reducer';
import { Series } from '../../series/series';
import { UNCALIBRATED } from '../../series/trace';
import { Probes } from './probes';

const rows = (count, row) => Array.from({ length: count }, (_, i) => `${row(i)}\n`).join('');
const tone = (hz, timeS) => (2 * Math.sin(2 * Math.PI * hz * timeS)).toFixed(5);
const SPECTRUM = { kind: 'spectrum', channels: ['f.v'], pixels: 4000, logFrequency: false };

function shownOf(series) {
  const clock = { basis: { kind: 'seconds' }, isFile: true };
  return { channel: { series, calibration: UNCALIBRATED }, source: { shiftS: 0, axis: 'f', decoding: { clock } } };
}

function asker({ engine }) {
  const view = (probe, more) =>
    engine.view({ windowS: 10, ranges: {}, traces: [], readings: [], probes: [probe], ...more });
  return Object.assign(
    async (probe, more) => {
      for (;;) {
        const [probed] = (await view(probe, more)).probes;
        if (!probed.isPending) return probed.answer ?? probed.lack;
      }
    },
    { view },
  );
}

async function withFile(text) {
  const harness = await startHarness(null);
  await harness.open('f.csv', text);
  return Object.assign(asker(harness), harness);
}

test('a file’s spectrum is SciPy’s, in the channel’s calibrated unit', async () => {
  const ask = await withFile(`time,v\n${rows(64, (i) => `${(i / scipy.rateHz).toFixed(3)},${scipy.values[i]}`)}`);
  await ask.run('channel.set', { id: 'f.v', scale: -10 });
  const answer = await ask({ ...SPECTRUM, fftSize: 16 });
  expect([...answer.amplitudes]).toEqual(scipy.spectra[0].expected.map((value) => expect.closeTo(10 * value, 7)));
  expect(answer).toMatchObject({ rateHz: expect.closeTo(200, 9), timing: 'stamps', used: 7, skipped: 0, share: 1 });
  expect(await ask({ ...SPECTRUM, fftSize: 128 })).toMatch(/needs 128 samples, and there are 64/);
});

test('data with no time is in cycles per sample, until it is given a rate', async () => {
  const ask = await withFile(`v,w\n${rows(512, (i) => `${tone(0.11, i)},1`)}`);
  expect(await ask(SPECTRUM)).toMatchObject({ timing: 'none', peak: { hz: expect.closeTo(0.11, 5) } });
  expect(await ask({ ...SPECTRUM, rateHz: 8000 })).toMatchObject({
    timing: 'given',
    peak: { hz: expect.closeTo(880, 1) },
  });
});

test('bursts get segments that fit between their pauses, and the rest are counted', async () => {
  const timeOf = (i) => i / 1000 + Math.floor(i / 400) * 3.0031;
  const ask = await withFile(`time,v\n${rows(4000, (i) => `${timeOf(i).toFixed(4)},${tone(123, timeOf(i))}`)}`);
  const answer = await ask(SPECTRUM);
  expect(answer).toMatchObject({ fftSize: 256, peak: { hz: expect.closeTo(123, 2), amplitude: expect.closeTo(2, 3) } });
  expect(answer.skipped).toBeGreaterThan(0);
  expect(await ask({ ...SPECTRUM, fftSize: 1024 })).toMatch(/gap/);
});

test('a waterfall shows each tone at its time, and nothing during an outage', async () => {
  const timeOf = (i) => i / 1000 + (i < 4000 ? 0 : 2);
  const ask = await withFile(
    `time,v\n${rows(8000, (i) => `${timeOf(i).toFixed(3)},${tone(i < 4000 ? 125 : 375, i / 1000)}`)}`,
  );
  const {
    levels,
    rows: count,
    range,
    hz,
  } = await ask({ kind: 'waterfall', channels: ['f.v'], pixels: 200, fftSize: 64 });
  const loudestHz = (timeS) => {
    const column = Math.floor(((timeS - range.fromS) / (range.toS - range.fromS)) * (levels.length / count));
    const own = [...levels.subarray(column * count, (column + 1) * count)];
    return own.some(Boolean) ? hz.min + ((own.indexOf(Math.max(...own)) + 0.5) / count) * (hz.max - hz.min) : undefined;
  };
  expect([0.1, 3.8, 5, 6.2, 9.9].map(loudestHz).map((found) => found && Math.round(found))).toEqual([
    125,
    125,
    undefined,
    375,
    375,
  ]);
});

test('a scope catches one sample that came and went between two frames, and a single sweep holds until it is re-armed', async () => {
  const harness = await startHarness(null);
  const { run, print } = harness;
  await run('source.add', { id: 'dev', link: { kind: 'serial' }, clock: { kind: 'rate', rateHz: 1000 } });
  await run('source.connect', { id: 'dev' });
  const ask = asker(harness);
  const sweep = async (mode, armedS?) => {
    const probe = { kind: 'scope', channels: ['dev.v', 'dev.v'], pixels: 400, preTrigger: 0.5, spanS: 0.01, level: 1 };
    const { state, originS, traces } = await ask(
      { ...probe, mode, armedS },
      { ranges: { '': { fromS: -10, toS: await newestS() } } },
    );
    return { state, originS, top: Math.max(...(traces[0]?.values ?? [])) };
  };
  const newestS = async () => (await run('channel.read', { id: 'dev.v' })).t.at(-1);
  const spike = (height) => print(rows(300, (i) => `v:${i === 100 ? height : 0}`));
  print(rows(100, () => 'v:0'));
  const armedS = await newestS();
  expect([(await sweep('auto')).state, (await sweep('normal')).state]).toEqual(['untriggered', 'waiting']);
  spike(4);
  // The line from 0 to 4 passes 1 a quarter of the way.
  const first = { state: 'triggered', originS: expect.closeTo(armedS + 0.10025, 9), top: 4 };
  for (const mode of ['auto', 'normal', 'single']) expect(await sweep(mode, armedS)).toEqual(first);
  spike(7);
  expect([await sweep('single', armedS), (await sweep('normal')).top]).toEqual([first, 7]);
  expect((await sweep('single', await newestS())).state).toBe('waiting');
  print(rows(1500, () => 'v:0'));
  expect([(await sweep('auto')).state, (await sweep('normal')).top]).toEqual(['untriggered', 7]);
});

test('a path pairs the values of one line, even when many lines share a time', async () => {
  const harness = await startHarness(rows(50, (i) => `x:${i} y:${-i - 1}`));
  const { columns, stride } = await asker(harness)({ kind: 'path', channels: ['dev.x', 'dev.y'], mostPoints: 100 });
  expect([stride, [...columns[1]]]).toEqual([1, Array.from(columns[0], (x: number) => -x - 1)]);
  expect(columns[0]).toHaveLength(50);
});

test('states keep a one-sample state, even between two others, and show gaps and busy stretches', async () => {
  const stateAt = (i) => (i === 5000 ? 1 : i < 5000 ? 0 : i < 7000 ? 2 : i < 8000 ? i % 2 : i === 9000 ? 'nan' : 3);
  const ask = await withFile(
    `time,s,name\n${rows(10_000, (i) => `${(i / 100).toFixed(2)},${stateAt(i)},${i === 77 ? 'trip' : 'ok'}`)}`,
  );
  const { runs } = await ask({ kind: 'states', channels: ['f.s'], pixels: 300 });
  const seen = runs.filter(({ fromS }) => fromS < 70 || fromS > 81).slice(-5);
  expect(seen.map(({ fromS, value }) => [fromS, value])).toEqual([
    [0, 0],
    [50, 1],
    [50.01, 2],
    [90, NaN],
    [90.01, 3],
  ]);
  expect(runs.filter(({ value }) => value === 'mixed')).toEqual([{ fromS: 70, value: 'mixed' }]);
  expect(
    (await ask({ kind: 'states', channels: ['f.name'], pixels: 20 })).runs.flatMap(({ text }) => text ?? []),
  ).toEqual(['ok', 'trip', 'ok']);
  expect(await ask({ ...SPECTRUM, channels: ['f.name'] })).toMatch(/holds text/);
  expect(await ask({ ...SPECTRUM, channels: ['f.nope'] })).toMatch(/No samples of f.nope/);
});

test('what the page has is not sent again, until the range, the samples or the calibration change', async () => {
  const harness = await startHarness(rows(40, (i) => `v:${i % 4}`));
  const { view } = asker(harness);
  const probe = { kind: 'histogram', channels: ['dev.v'] };
  const request = { ranges: { '': { fromS: -1e3, toS: 1e3 } }, traces: [{ channel: 'dev.v', pixels: 100 }] };
  let stamps;
  const sent = async () => {
    const frame = await view(probe, { ...request, stamps });
    ({ stamps } = frame);
    return [frame.traces[0]?.values.at(-1), frame.probes[0]?.answer.total];
  };
  expect([await sent(), await sent()]).toEqual([
    [3, 40],
    [undefined, undefined],
  ]);
  harness.print('v:2\n');
  expect(await sent()).toEqual([2, 41]);
  await harness.run('channel.set', { id: 'dev.v', offset: 5 });
  expect(await sent()).toEqual([7, 41]);
});

test('no answer reads much of a long series, and a thinned one says so', () => {
  const [count, run] = [2 ** 23, 4096];
  const series = new Series();
  const values = Float64Array.from({ length: run }, (_, i) => Math.sin((i * Math.PI) / 8));
  for (let at = 0; at < count; at += run)
    series.appendRun(
      values.map((_, i) => (at + i) / 1000),
      run,
      values,
      0,
      1,
    );
  const shown = shownOf(series);
  const range = { fromS: 0, toS: series.latestS };
  const page = series.values.page.bind(series.values);
  const pagesRead = new Set();
  series.values.page = (index) => pagesRead.add(index) && page(index);
  const probes = new Probes();
  const finish = (probe, inputs = [shown]) => {
    for (;;) {
      pagesRead.clear();
      const setting = { inputs, range, budgetMs: 0, identity: '', axisEndS: () => range.toS };
      const { probed } = probes.answer({ channels: ['f.v'], pixels: 600, ...probe }, undefined, setting);
      expect(pagesRead.size).toBeLessThan(count / run / 8);
      if (!probed.isPending) return probed.answer;
    }
  };
  expect(finish({ kind: 'spectrum' })).toMatchObject({
    share: 1 / 8,
    peak: { hz: expect.closeTo(62.5, 4), amplitude: expect.closeTo(1, 4) },
  });
  expect(finish({ kind: 'histogram' })).toMatchObject({ share: 1 / 2, total: count / 2 });
  expect(finish({ kind: 'waterfall' }).share).toBeLessThan(0.1);
  expect(finish({ kind: 'states' }).runs.filter(({ value }) => value === 'mixed')).toHaveLength(1);
  expect(finish({ kind: 'scope', mode: 'normal', preTrigger: 0.2, level: 5 }).state).toBe('waiting');
  const { stride, columns } = finish({ kind: 'path', mostPoints: 4096 }, [shown, shown]);
  // Every 2,048th sample of this signal is the same, so plain striding would leave one point.
  expect([stride, new Set(columns[0].map((value) => Math.round(value * 100))).size]).toEqual([2048, 9]);
});

test('any samples in any range get an answer or a reason', () => {
  const value = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.constantFrom(NaN, 1e308, -1e308, 1e-320, 0.1));
  const stretch = fc.tuple(
    fc.constantFrom(0, 1e-9, 0.001, 1e4),
    fc.array(value, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(1, 20, 90),
  );
  const range = fc.tuple(fc.constantFrom(-1e12, -1, 0, 0.05, 1e15), fc.constantFrom(1e-10, 0.2, 1e6, 2e12));
  const kinds = [
    { kind: 'nearest', timesS: [-1e300, 0.01] },
    ...['auto', 'normal', 'single'].map((mode) => ({ kind: 'scope', mode, preTrigger: 1 })),
    { kind: 'path', mostPoints: 8 },
    { kind: 'spectrum', logFrequency: true, maxHz: 1e-9 },
    { kind: 'waterfall' },
    { kind: 'histogram' },
    { kind: 'states' },
  ];
  fc.assert(
    fc.property(fc.array(stretch, { minLength: 1, maxLength: 4 }), range, (stretches, [fromS, widthS]) => {
      const series = new Series();
      for (const [stepS, values, count] of stretches)
        for (let i = 0; i < count; i++) series.append(Math.max(0, series.latestS + stepS), values[i % values.length]);
      const shown = shownOf(series);
      const setting = {
        inputs: [shown, shown],
        range: { fromS, toS: fromS + Math.max(widthS, Math.abs(fromS) * 1e-15) },
        budgetMs: Infinity,
        axisEndS: () => series.latestS,
        trace: (_, wanted, pixels) => new Reducer(series, pixels).trace(wanted, UNCALIBRATED),
      };
      for (const kind of kinds) {
        const { answer, lack } = new Probes().answer(
          { ...kind, channels: ['f.v'], pixels: 40 },
          undefined,
          setting,
        ).probed;
        expect(Boolean(answer)).toBe(!lack);
        for (const key of ['rateHz', 'level', 'originS', 'untilS'].filter((each) => answer && each in answer))
          expect([key, Number.isFinite(answer[key])]).toEqual([key, true]);
        if (answer?.bins) expect(answer.counts.reduce((a, b) => a + b) + answer.outside).toBe(answer.total);
      }
    }),
    { seed: 6, numRuns: 300 },
  );
});
