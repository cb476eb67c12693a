import { expect, test } from 'vitest';
import { checkBundleHead } from './bundleHead';

const periods = [{ offset: 0, decoder: { kind: 'table' }, clock: { kind: 'auto' } }];
const capture = { name: 'a.csv', notes: '', source: 'a', kind: 'file', originMs: 0, startS: 0, periods, markers: [] };
const withEncoding = (encoding) => checkBundleHead({ captures: [{ ...capture, encoding }] });

test('a capture in an encoding that cannot be read is refused before anything is stored', () => {
  expect(withEncoding('UTF-16LE').captures[0].encoding).toBe('UTF-16LE');
  expect(() => withEncoding('windows-0')).toThrow('captures.0.encoding: It names no known text encoding.');
});
