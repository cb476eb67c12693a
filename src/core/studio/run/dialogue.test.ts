import { expect, test } from 'vitest';
import { LIMITS } from '../../limits';
import { bytesOf, textOf } from '../../text';
import { dialogue } from './dialogue';

test.each([
  ['whole', Infinity],
  ['before its end', LIMITS.lineBytes + 2],
])('a reply that is too long is no reply, and nor is its tail, if it is first seen %s', (_name, seen) => {
  const carrier = dialogue(bytesOf('\r\n'));
  carrier.sent(bytesOf('A?'));
  const reply = bytesOf(`${'1'.repeat(LIMITS.lineBytes + 5)}\r\n`);
  const { length, message } = carrier.unwrap(reply.subarray(0, seen), 0);
  expect([textOf(message), carrier.unwrap(reply, length)]).toEqual(['["A?"]', { length: 7 }]);
});
