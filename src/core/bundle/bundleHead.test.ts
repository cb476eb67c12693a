import { expect, test } from 'vitest';
import { checkBundleHead } from './bundleHead';

const periods = [{ offset: 0, decoder: { kind: 'table' }, clock: { kind: 'auto' } }];
const capture = { name: 'a.csv', notes: '', source: 'a', kind: 'file', originMs: 0, startS: 0, periods, markers: [] };
const checked = (more) => checkBundleHead({ captures: [{ ...capture, ...more }] }).captures[0];

test('a capture in an encoding that cannot be read is refused before anything is stored', () => {
  expect(checked({ encoding: 'UTF-16LE' }).encoding).toBe('UTF-16LE');
  expect(() => checked({ encoding: 'windows-0' })).toThrow('captures.0.encoding: It names no known text encoding.');
});

test('what a decoder had learned must have the form that it wrote', () => {
  const learned = { auto: { kind: 'header', columns: [{ name: 'a', unit: 'V' }], separator: ',' }, table: 'a\n1\n' };
  expect(checked({ learned }).learned).toEqual(learned);
  expect(() => checked({ learned: { auto: { ...learned.auto, separator: [[]] } } })).toThrow('auto.separator: Invalid');
  expect(() => checked({ learned: { table: {} } })).toThrow('learned.table: Invalid');
});
