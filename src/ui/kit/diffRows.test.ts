import { expect, test } from 'vitest';
import { diffRows } from './diffRows';

const spelled = (before, after) =>
  diffRows(before, after).map(({ kind, line = '', text }) => `${kind} ${line} ${text}`);
const lines = (count, word) => Array.from({ length: count }, (_, i) => `${word}${i + 1}\r\n`).join('');

test('a change has three lines around it, and the rest is counted', () => {
  expect(spelled(lines(20, 'l'), lines(20, 'l').replace('l10\r\n', 'a\r\nb\r\n'))).toEqual([
    'skipped  6 unchanged lines',
    ...[7, 8, 9].map((line) => `same ${line} l${line}`),
    'removed 10 l10',
    'added 10 a',
    'added 11 b',
    ...[11, 12, 13].map((line) => `same ${line + 1} l${line}`),
    'skipped  7 unchanged lines',
  ]);
});

test('nothing that is written can hide, not even in a rewrite that is too large to compare', () => {
  expect(spelled('', '\tok\u202e();')).toEqual(['added 1 \tok\\u{202e}();']);
  expect(diffRows(lines(1100, 'a'), lines(1100, 'b')).filter(({ kind }) => kind === 'added')).toHaveLength(1100);
});
