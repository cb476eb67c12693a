import { expect, test } from 'vitest';
import { expression, startBench } from '../../../computed/testing/bench';
import { ringing, run, sampled } from '../../testing/operations';
import { uniformNoise } from '../generate/noise';

const bell = (away) => Math.exp(-(away ** 2) / 2);

/** Each draws a shape over x from 0 to 1, with the parameters that a fit should find. */
const DRAWS = {
  fitExponential({ logBetween, sign }) {
    const timeConstant = sign() > 0 ? logBetween(0.01, 1) : -logBetween(0.1, 1);
    return [{ timeConstant }, (x) => Math.exp(-(timeConstant > 0 ? x : x - 1) / timeConstant)];
  },
  fitGaussian({ logBetween, uniform }) {
    const [center, sigma] = [0.1 + 0.8 * uniform(), logBetween(0.004, 0.3)];
    return [{ center, sigma }, (x) => bell((x - center) / sigma)];
  },
  fitSine({ logBetween, uniform }) {
    const [frequency, phase] = [logBetween(0.6, 150), 7 * uniform()];
    return [{ frequency }, (x) => Math.sin(2 * Math.PI * frequency * x + phase)];
  },
  fitStep({ logBetween, uniform }) {
    const [damping, naturalFrequency, start] = [logBetween(0.05, 0.9), logBetween(12, 150), 0.5 * uniform()];
    return [{ damping, naturalFrequency, start }, (x) => ringing(x - start, damping, naturalFrequency)];
  },
};

test.each(Object.keys(DRAWS))('%s finds noisy curves with no hints, and its uncertainties are honest', (name) => {
  const uniform = uniformNoise(3);
  const dice = {
    uniform,
    sign: () => Math.sign(uniform() - 0.5),
    logBetween: (least, most) => least * (most / least) ** uniform(),
  };
  const errors = Array.from({ length: 25 }, (_, seed) => {
    const [truth, shapeAt] = DRAWS[name](dice);
    const [size, offset] = [dice.sign() * dice.logBetween(1e-6, 1e6), 100 * uniform()];
    const timeAt = (i) => (i + (seed % 2) * 0.9 * uniform()) / 700;
    const valueAt = (x, i, noise) =>
      seed % 3 === 0 && i % 11 === 4 ? NaN : size * (offset + shapeAt(x) + noise() / 25);
    const { details } = run(name, sampled(700, 700, valueAt, { seed, timeAt }));
    return Object.entries(truth).map(([key, value]) => (details[key].value - value) / details[key].uncertainty);
  }).flat();
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(4.5);
  expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeCloseTo(1, 0);
});

test('features far narrower than the recording are found', () => {
  const fit = (name, shapeAt) =>
    run(
      name,
      sampled(20_000, 1, (x, _, noise) => shapeAt(x) + noise() / 200),
    );
  expect(fit('fitGaussian', (x) => bell((x - 7777) / 3)).sigma).toBeCloseTo(3, 1);
  expect(fit('fitExponential', (x) => Math.exp(-x / 4)).timeConstant).toBeCloseTo(4, 0);
  expect(fit('fitStep', (x) => ringing(x - 7777, 0.4, 0.2)).damping).toBeCloseTo(0.4, 1);
});

test('a sine keeps its phase across an outage, and a weaker one can be chosen', () => {
  const tones = (x) => Math.sin(2 * Math.PI * 17.3 * x) + 0.3 * Math.sin(2 * Math.PI * 60 * x);
  const signal = sampled(1000, 500, tones, { timeAt: (i) => i / 500 + (i < 500 ? 0 : 6.1234) });
  const { frequency, amplitude, phase } = run('fitSine', signal);
  expect([frequency, amplitude, phase]).toEqual([expect.closeTo(17.3, 2), expect.closeTo(1, 2), expect.closeTo(0, 0)]);
  expect(run('fitSine', signal, { nearHz: 58 }).frequency).toBeCloseTo(60, 2);
});

test('a rise that is already under way has its time constant, and a wrong model is flagged', () => {
  const fit = (name, valueAt) => run(name, sampled(300, 100, valueAt));
  const found = fit('fitStep', (x, _, noise) => 80 - 60 * Math.exp(-x / 0.7) + noise() / 10);
  expect(found).toMatchObject({ timeConstant: expect.closeTo(0.7, 2), final: expect.closeTo(80, 1) });
  expect(fit('fitSine', (_, __, noise) => noise()).notes).toContain('less than half');
  expect(fit('fitExponential', (x) => x).notes).toMatch(/straight line|do not trust/);
});

test('a reading against a reference gives a scale and an offset', () => {
  const reading = sampled(50, 10, (x) => 512 + 300 * Math.sin(x));
  const reference = { ...reading, y: reading.y.map((count) => count * 0.25 - 40), yAxis: { name: 'True', unit: '°C' } };
  expect(run('fitPolynomial', run('pair', [reading, reference]).result).calibration).toMatchObject({
    unit: '°C',
    line: { scale: expect.closeTo(0.25, 12), offset: expect.closeTo(-40, 9) },
  });
});

test.each([
  ['fitPolynomial', (x) => (x + 3) ** 3 - x, { degree: 3 }],
  ['fitExponential', (x) => -2 - Math.exp(x)],
  ['fitGaussian', (x) => -bell((x + 3) / 0.4)],
  ['fitSine', (x) => -Math.sin(5 * x)],
])('the expression of %s gives its curve as a computed channel', async (name, valueAt, params) => {
  const { calibration } = run(name, sampled(80, 1, valueAt, { basis: 'other', timeAt: (i) => i / 20 - 5 }), params);
  const bench = startBench({ 'a.fitted': expression(calibration.expression.replaceAll('{x}', 'a.x')) });
  bench.add('a.x', 0, -2.71);
  bench.disconnect();
  expect((await bench.settled('a.fitted')).v).toEqual([expect.closeTo(valueAt(-2.71), 7)]);
});
