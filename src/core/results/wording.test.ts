import { expect, test } from 'vitest';
import { quantityText } from './wording';

test.each([
  [{ value: 5e-6, unit: 's' }, '5 µs'],
  [{ value: 0.00099999999, unit: 's' }, '1 ms'],
  [{ value: 7200, unit: 's' }, '7200 s'],
  [{ value: 1234.5678, unit: 'Hz', uncertainty: 0.234 }, '1.23457 ± 0.00023 kHz'],
  [{ value: 9.81234, unit: 'm/s²', uncertainty: 0.0123 }, '9.812 ± 0.012 m/s²'],
  [{ value: 2.5, unit: '', uncertainty: 0.012 }, '2.500 ± 0.012'],
  [{ value: 5e-4, unit: 's', uncertainty: 5e-20 }, '500 µs'],
  [{ value: 1e-19, unit: 's' }, '< 1 fs'],
  [{ value: 0, unit: 'V' }, '0 V'],
  [{ value: 9_000_001, unit: '' }, '9000001'],
  [{ value: null, unit: 'V' }, '–'],
])('%o reads %s', (quantity, text) => expect(quantityText(quantity)).toBe(text));
