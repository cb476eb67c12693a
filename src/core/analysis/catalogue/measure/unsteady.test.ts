import { expect, test } from 'vitest';
import { signalOf } from '../../data';
import { applyOperation } from '../apply';

function sampled(seconds, shape) {
  const x = Float64Array.from({ length: seconds * 100 }, (_, i) => i / 100);
  return signalOf(x, x.map(shape));
}
const valueOf = ({ quantities }, wanted) => quantities.find(({ name }) => name === wanted).value;
const step = (t) => (t < 0 ? 0 : 1 - Math.exp(-t));

test.each([
  ['a step', (t) => step(t - 2)],
  ['a pulse on a drift', (t) => t + Math.exp(-(((t - 4) / 0.2) ** 2))],
])('the delay of %s is found', (_name, shape) => {
  const outcome = applyOperation('crossCorrelation', [sampled(10, shape), sampled(10, (t) => shape(t - 0.5))]);
  expect(valueOf(outcome, 'delay')).toBeCloseTo(0.5, 2);
});

test('a response that is still rising has no settling time, and one that has arrived has', () => {
  const settling = (seconds) =>
    valueOf(applyOperation('stepResponse', [sampled(seconds, (t) => step(t - 1))]), 'settlingTime');
  expect(settling(3)).toBeNull();
  expect(settling(15)).toBeCloseTo(-Math.log(0.02), 1);
});

test("a meter's overload is no reading", () => {
  expect(valueOf(applyOperation('statistics', [sampled(1, (t) => (t === 0.5 ? 9.9e37 : 2))]), 'mean')).toBe(2);
});
