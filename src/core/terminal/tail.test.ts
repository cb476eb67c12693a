import { expect, test } from 'vitest';
import { Decoding } from '../engine/decoding';
import { PageStore } from '../series/pages';
import { bytesOf } from '../text';
import { ScreenText } from './screenText';
import { tailOf } from './tail';

/** What a terminal that has just opened gets of `text`. */
function open(text) {
  const periods = [{ offset: 0, decoder: { kind: 'auto' }, clock: { kind: 'auto' } }];
  const decoding = new Decoding({ kind: 'stream' }, periods, { pages: new PageStore() });
  decoding.observe({ kind: 'received', bytes: bytesOf(text), fromS: 0, toS: 1 });
  const tail = tailOf({ decoding, intake: {} }, { offset: 0, note: 0 }, 512 * 1024);
  return { tail, pieces: [...new ScreenText({ newline: 'lf' }, String, 0).piecesOf(tail, false)] };
}

test.each(['\n', '\r\n', '\r\r\n'])('of a flood of lines that end in %j, only a scrollback is shown', (end) => {
  const { tail, pieces } = open(`y${end}`.repeat(60_000));
  const skipped = (50_000 * (1 + end.length)).toLocaleString('en-US');
  expect(pieces[0]).toContain(`skipped ${skipped} bytes`);
  expect(pieces.slice(1).join('').match(/y/g)).toHaveLength(10_000);
  expect(tail.timesS.size).toBe(10_000);
});

test('lines that fit the scrollback are all shown', () => {
  const text = 'y\r\r\n'.repeat(10_000);
  expect(open(text).pieces.join('').replaceAll('\r', '')).toBe(text.replaceAll('\r', ''));
});

test('a flood with no line feeds is cut short too', () => {
  const { tail, pieces } = open(`${'1%\r'.repeat(100_000)}done`);
  expect(tail.bytes.length).toBeLessThan(100_000);
  expect(pieces.at(-1)).toBe('done');
});

test('a very long line comes whole, in pieces that the page can pause between', () => {
  const text = '温度🙂'.repeat(20_000);
  const { pieces } = open(text);
  expect(pieces.join('')).toBe(text);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThanOrEqual(4096);
});
