import { expect, test } from 'vitest';
import { bytesOf, textOf } from '../../core/text';
import { heardFrom } from './testing/heardFrom';

async function eventsIn(...reads) {
  const { bytes, message } = await heardFrom('text/event-stream', reads.map(bytesOf));
  return { text: textOf(bytes), message };
}

test.each(['\n', '\r\n', '\r'])('the last event comes at once if its lines end in %j', async (end) => {
  const stream = ['data: a:1', '', 'data: {', 'data: "b":2}', '', ''].join(end);
  for (const reads of [[stream], stream.split('')]) expect((await eventsIn(...reads)).text).toBe('a:1\n{"b":2}\n');
});

const HALF = '1'.repeat(2 ** 19);

test.each([
  ['in one read', [`data: ${HALF}${HALF}1\n\n`]],
  ['that never ends', ['data: ', HALF, HALF, '1']],
  ['among comments', Array(3).fill(`data: ${HALF}\n: ping\n`)],
])('an event of over 1 MiB %s stops the link', async (_name, reads) => {
  expect(await eventsIn(...reads)).toEqual({ text: '', message: expect.stringContaining('more than 1 MiB') });
});

test('lines that make no event do not add up to that limit', async () => {
  const { text } = await eventsIn(...Array(3).fill(`id: ${HALF}\n\n`), 'data: 1\n\n');
  expect(text).toBe('1\n');
});
