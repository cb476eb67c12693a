import { expect, test } from 'vitest';
import { repair } from './repair';

const READER = {
  profile: 'p',
  model: 'm',
  hasTools: true,
  seesPictures: true,
  takesNative: true,
};
const user = (text) => ({ kind: 'user', text, context: '' });
const answer = (text, ...ids) => ({
  kind: 'assistant',
  text,
  calls: ids.map((id) => ({ id, name: 'f', arguments: '{"cut' })),
});
const result = (call, text) => ({ kind: 'result', call, status: 'ok', text });
const told = (entries, reader = {}) =>
  repair(entries, { ...READER, ...reader }).map(({ text, calls = [] }) =>
    [text, ...calls.map((call) => call.result.text)].join('|'),
  );

test.each([
  ['two messages in a row are one', [user('a'), answer(' '), user('b')], ['a\n\nb']],
  [
    'a retry replaces a cut-off answer',
    [user('a'), answer('hal'), answer('whole'), user('b'), answer('hal')],
    ['a', 'whole', 'b'],
  ],
  ['a stopped answer stays once the user goes on', [user('a'), answer('hal'), user('b')], ['a', 'hal', 'b']],
  [
    'results find their calls, and orphans go',
    [user('a'), result('x', 'early'), answer('on it', 'x', 'y', 'z'), result('z', 'Z'), user('b'), result('x', 'X')],
    ['a', 'on it|X|Cancelled before it ran.|Z', '(No answer was given.)', 'b'],
  ],
])('%s', (_, entries, expected) => {
  expect(told(entries)).toEqual(expected);
});

test('with no tools, calls and results are told as text', () => {
  expect(told([user('a'), answer('', 'x'), result('x', 'X'), user('Summarise')], { hasTools: false })).toEqual([
    'a',
    '(Called f {})',
    '(Result of f)\nX\n\nSummarise',
  ]);
});
