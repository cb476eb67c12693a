import { expect, test } from 'vitest';
import { imageOf, signalOf } from '../data';
import { run } from '../testing/operations';
import fixture from '../testing/operations.json';
import { OPERATIONS } from './all';

const numbers = (values) => Float64Array.from(values, (value) => value ?? NaN);

function inputOf(name) {
  if (name === 'image') return imageOf(fixture.image.width, fixture.image.height, numbers(fixture.image.values));
  const { y, x = y.map((_, i) => i / fixture.rateHz) } = fixture.signals[name];
  return signalOf(numbers(x), numbers(y));
}

function arrayOf(outputs, key) {
  const [name, part] = key.split('_');
  const found = outputs[name].columns?.[part].values ?? outputs[name][part];
  return part.endsWith('Axis') ? [found.from, found.to] : [...found];
}

/** Relative to each value, or where one is near 0, to a thousandth of the largest. */
function expectClose(found, expected, tolerance, what) {
  const floor = Math.max(...expected.map((value) => Math.abs(value))) / 1000;
  const errors = expected.map((value, i) => {
    if (value === null) return Number.isNaN(found[i]) ? 0 : Infinity;
    return found[i] === value ? 0 : Math.abs((found[i] ?? NaN) - value) / Math.max(Math.abs(value), floor);
  });
  expect(Math.max(...errors), what).toBeLessThanOrEqual(tolerance);
}

test.each(fixture.cases)('$name of $inputs with $params agrees with SciPy', (each) => {
  const { details, outputs } = run(each.name, each.inputs.map(inputOf), each.params);
  for (const [name, value] of Object.entries(each.quantities))
    expectClose([details[name].value], [value], each.tolerance, name);
  for (const [name, value] of Object.entries(each.uncertainties))
    expectClose([details[name].uncertainty], [value], each.tolerance, `uncertainty of ${name}`);
  for (const [key, { length, some }] of Object.entries(each.outputs)) {
    const all = arrayOf(outputs, key);
    expect(all, key).toHaveLength(length);
    expectClose(
      all.filter((_, i) => length < 24 || i < 3 || i >= length - 3 || i % 11 === 0),
      some,
      each.tolerance,
      key,
    );
  }
});

test('only the operations that SciPy has nothing like are left to closed forms', () => {
  expect(Object.keys(OPERATIONS).filter((name) => !fixture.cases.some((each) => each.name === name))).toEqual([
    'noise',
    'noiseImage',
    'frequency',
    'pulses',
    'stepResponse',
    'setpointResponse',
    'imageColorMap',
  ]);
});
