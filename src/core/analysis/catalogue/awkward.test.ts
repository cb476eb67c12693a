import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { imageOf } from '../data';
import { ringing, run, sampled } from '../testing/operations';
import { OPERATIONS } from './all';
import { applyOperation } from './apply';

const wave = (timeS) => Math.sin(2 * Math.PI * 20 * timeS);
const signal = (valueAt, options, count = 200) => sampled(count, 500, valueAt, options);
const SIGNALS = {
  empty: signal(wave, {}, 0),
  'one sample': signal(wave, {}, 1),
  'two samples': signal(wave, {}, 2),
  'seven samples': signal(wave, {}, 7),
  constant: signal(() => 0.1),
  zero: signal(() => 0),
  'all gaps': signal(() => NaN),
  'one value among gaps': signal((_, i) => (i === 9 ? 1 : NaN)),
  'some gaps': signal((timeS, i) => (i % 17 === 0 || (i > 60 && i < 100) ? NaN : wave(timeS))),
  overloads: signal((timeS, i) => [Infinity, -1e308][i - 50] ?? wave(timeS)),
  uneven: signal(wave, { timeAt: (i) => (i + 0.45 * Math.sin(i * i)) / 500 }),
  'ever longer steps': signal(wave, { timeAt: (i) => 1.1 ** i / 1000 }),
  'a year between halves': signal(wave, { timeAt: (i) => i / 500 + (i < 100 ? 0 : 3e7) }),
  'repeated times': signal(wave, { timeAt: (i) => (i % 10 === 1 ? i - 1 : i) / 500 }),
  'one time': signal((_, i) => i % 7, { timeAt: () => 5 }),
  'two times': signal((_, i) => i % 7, { timeAt: (i) => Number(i > 90) }),
  backwards: signal(wave, { timeAt: (i) => -i / 500 }),
  bursts: signal((_, i) => wave(i / 500), { basis: 'arrival', timeAt: (i) => (i >> 3) * 0.016 }),
  'no times': signal((_, i) => wave(i / 500), { basis: 'samples', timeAt: (i) => i }),
  'huge offset': signal((_, i) => 1e9 + wave(i / 500) / 100, { timeAt: (i) => 1.7e9 + i / 500 }),
  tiny: signal((timeS) => wave(timeS) * 1e-30),
  spike: signal((_, i) => Number(i === 77)),
  'sharp step': signal((_, i) => Number(i > 77)),
  line: signal((timeS) => timeS),
  noise: signal((_, __, noise) => noise()),
};
const image = (width, height, valueAt) =>
  imageOf(width, height, Float64Array.from({ length: width * height }, valueAt));
const IMAGES = {
  empty: image(0, 0, () => 0),
  'one pixel': image(1, 1, () => 3),
  'one row': image(7, 1, (_, i) => i),
  constant: image(5, 4, () => 0.1),
  'all gaps': image(5, 4, () => NaN),
  'some gaps': image(5, 4, (_, i) => [NaN, Infinity][i - 6] ?? i),
  'huge offset': image(5, 4, (_, i) => 1e9 + (i % 3) / 100),
  'single precision': imageOf(2, 2, Float32Array.of(1, 2, 3, 5)),
};

const arraysOf = (data) =>
  (data.columns?.map(({ values }) => values) ?? [data.x, data.y, data.values]).filter((values) =>
    ArrayBuffer.isView(values),
  );
const hasGaps = (data) => arraysOf(data).some((values) => values.some((value) => !(Math.abs(value) < 1e100)));

function faultsOf(operation, input) {
  const before = structuredClone(input);
  let outcome;
  try {
    outcome = applyOperation(
      operation.name,
      operation.inputs.map(() => input),
    );
  } catch (error) {
    const isClear =
      error.cause.constructor === Error &&
      /^[^:]+: .{12,}\.$/.test(error.message) &&
      !/NaN|undefined|Infinity/.test(error.message);
    return isClear ? [] : [error.message];
  } finally {
    expect(input).toEqual(before);
  }
  const { quantities, outputs, notes, calibration } = structuredClone(outcome);
  const explainsGaps = hasGaps(input) || /gap|no value/.test(notes.join());
  return [
    ...(quantities.length + Object.keys(outputs).length === 0 ? ['nothing came out'] : []),
    ...quantities
      .filter(({ value, reason }) => (value === null ? !reason : !Number.isFinite(value)))
      .map(({ name }) => name),
    ...[...notes, calibration?.expression ?? ''].filter((text) => /NaN|undefined|Infinity|null/.test(text)),
    ...Object.entries(outputs).flatMap(([name, output]) => {
      const isInfinite = arraysOf(output).some((values) => values.includes(Infinity) || values.includes(-Infinity));
      const isAskew =
        output.kind === 'signal' &&
        (output.x.length !== output.y.length || output.x.some((x, i) => !(x >= (output.x[i - 1] ?? x))));
      const mayHaveGaps = output.kind !== 'table' && (explainsGaps || name === 'cleaned');
      return isInfinite || isAskew || (hasGaps(output) && !mayHaveGaps) ? [`output ${name}`] : [];
    }),
  ];
}

describe.each(Object.values(OPERATIONS))('$name', (operation) => {
  test('gives a clear answer or a clear error, whatever it is given', () => {
    const inputs = { signal: SIGNALS, image: IMAGES }[operation.inputs[0]] ?? {
      nothing: { kind: 'table', columns: [] },
    };
    const faults = Object.entries(inputs).flatMap(([name, input]) =>
      faultsOf(operation, input).map((fault) => `${name}: ${fault}`),
    );
    expect(faults).toEqual([]);
  });

  test('has a title for each parameter, and needs none of them', () => {
    const { properties, required = [] } = z.toJSONSchema(operation.params, { io: 'input' });
    expect(Object.keys(properties).filter((name) => !properties[name].title)).toEqual([]);
    expect(required).toEqual([]);
  });
});

test('an offset of 1e9 on the values and the times changes no measurement of shape', () => {
  // Multiples of 2^-20 stay exact beside 1e9, so any difference is the method's.
  const exact = (value) => Math.round(value * 2 ** 20) / 2 ** 20;
  const shapes = {
    wave: (timeS, noise) => wave(timeS) / 100 + noise() / 5000,
    step: (timeS, noise) => ringing(timeS - 0.2) / 100 + noise() / 50_000,
  };
  for (const [shape, name, ...wanted] of [
    ['wave', 'statistics', 'std', 'peakToPeak'],
    ['wave', 'frequency', 'frequency'],
    ['wave', 'spectrum', 'peakFrequency', 'peakAmplitude'],
    ['wave', 'welch', 'rms'],
    ['wave', 'distortion', 'snr', 'thd'],
    ['wave', 'fitSine', 'frequency', 'amplitude', 'phase', 'residualRms'],
    ['wave', 'allanDeviation', 'minimum'],
    ['wave', 'peaks', 'count', 'meanSpacing'],
    ['wave', 'drift', 'slope', 'noise'],
    ['step', 'fitStep', 'damping', 'naturalFrequency'],
    ['step', 'stepResponse', 'overshoot', 'riseTime', 'peakTime'],
  ]) {
    const [near, far] = [0, 1e9].map((offset) =>
      run(
        name,
        sampled(1024, 512, (_, i, noise) => offset + exact(shapes[shape](i / 512, noise)), {
          timeAt: (i) => offset + i / 512,
        }),
      ),
    );
    for (const each of wanted) expect(far[each] / near[each], `${name} ${each}`).toBeCloseTo(1, 3);
  }
});

test('with no times, nothing is in Hz or seconds', () => {
  const input = SIGNALS['no times'];
  for (const name of [
    'frequency',
    'pulses',
    'spectrum',
    'welch',
    'spectrogram',
    'fitSine',
    'distortion',
    'allanDeviation',
    'drift',
    'samplingQuality',
    'butterworth',
  ])
    expect(JSON.stringify(applyOperation(name, [input])), name).not.toMatch(/Hz|"s"|\/[sh]"/);
  expect(run('frequency', input).details.frequency).toMatchObject({ value: expect.closeTo(0.04, 6), unit: '1/sample' });
  expect(run('samplingQuality', input).medianRate).toBeNull();
});

test('mistakes are explained', () => {
  const { noise } = SIGNALS;
  expect(() => run('welsh', noise)).toThrow('Did you mean "welch"?');
  expect(() => run('constructor', noise)).toThrow('there is no operation');
  expect(() => run('imageBlur', noise)).toThrow('Blur: It takes an image, and was given a signal.');
  expect(() => run('median', noise, { samples: 4 })).toThrow('samples: Use an odd number');
  expect(() => run('median', noise, { size: 5 })).toThrow('"size"');
  expect(() => run('butterworth', noise, { cutoffHz: 250 })).toThrow('not below half the sample rate of 500 Hz');
  expect(() => run('statistics', { ...noise, x: noise.x.subarray(1) })).toThrow('199 x and 200 y');
  expect(() => run('statistics', { ...noise, x: noise.x.with(3, NaN) })).toThrow('finite');
  expect(() => run('resample', noise, { rateHz: 1e12 })).toThrow('Lower the rate');
  expect(() => run('sine', [], { durationS: 1e9 })).toThrow('10,000,000');
  expect(() => run('arithmetic', [noise, SIGNALS['no times']])).toThrow('share an axis');
});

test('progress only moves forwards, and ends at 1', () => {
  for (const [name, params] of [['welch', { segment: 16 }], ['fitStep'], ['distortion']]) {
    const shares = [];
    applyOperation(name, [SIGNALS.uneven], params, (done) => shares.push(done));
    expect(shares.length).toBeGreaterThan(2);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  }
});

test('the reference names every operation', () => {
  const page = readFileSync('docs/operations.md', 'utf8');
  expect(Object.keys(OPERATIONS).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
