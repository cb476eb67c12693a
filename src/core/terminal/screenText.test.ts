import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RawLog } from '../engine/rawLog';
import { plainText } from './plainText';
import { ScreenText } from './screenText';

/** Each step is received text or bytes, or `{ sent }`, a second after the last. */
function shown(steps, display = {}, isLive = false) {
  const raw = new RawLog();
  const screen = new ScreenText({ newline: 'lf', ...display }, (atMs) => `<${atMs / 1000}>`, 0);
  return steps
    .map((step, atS) => {
      const [offset, note] = [raw.end, raw.noteCount];
      const times = { fromS: atS, toS: atS };
      if (step.sent) raw.note({ kind: 'sent', bytes: Buffer.from(step.sent), ...times });
      else raw.add(Buffer.from(step));
      const read = { bytes: raw.read(offset, raw.end), timesS: { get: () => atS }, notes: raw.notesAfter(note) };
      return screen.of({ ...read, offset, next: { offset: raw.end }, originMs: 0 }, isLive);
    })
    .join('');
}

test('however the reads are split, the same is shown', () => {
  const text = '\x1b[1;38;5;208mΔp 温度 🙂\x1b[0m\x1b[2J\x1b[5;10H\x1b(0lqk\x1b(B\x1b[?1049h\x1b[?25l';
  const bytes = Buffer.from(`${text}\x1b]0;title\x1b\\`);
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(bytes.length)), (cuts) => {
      const ends = [...cuts.toSorted((a, b) => a - b), bytes.length];
      expect(shown(ends.map((end, i) => bytes.subarray(ends[i - 1] ?? 0, end)))).toBe(text);
    }),
    { seed: 1 },
  );
});

test.each([
  ['the clipboard', '\x1b]52;c;cm0gLXJm\x07'],
  ['a link', '\x1b]8;;https://example.test\x1b\\'],
  ['a colour query', '\x1b]11;?\x07'],
  ['a setting query', '\x1bP$qm\x1b\\'],
  ['a title report', '\x1b[21t'],
  ['a mode query', '\x1b[?1$p'],
  ['a version query', '\x1b[>c'],
  ['the answerback', '\x05\x1bZ'],
  ['mouse and focus reports', '\x1b[?1000;1004h'],
  ['an endless repeat', '\x1b[2147483647b'],
])('%s never reaches the emulator', (_name, code) => {
  expect(shown([`a${code}b`], {}, true)).toBe('ab');
});

test('status queries pass only while live, and only a few at once', () => {
  expect(shown(['\x1b[6n\x1b[c'])).toBe('');
  expect(shown(['\x1b[6n'.repeat(100)], {}, true)).toBe('\x1b[6n'.repeat(4));
});

test('a megabyte of noise switches nothing on, and the text after it shows', () => {
  const text = shown([createHash('shake256', { outputLength: 1e6 }).update('seed').digest(), '\r\nok'], {}, true);
  // oxlint-disable-next-line no-control-regex -- it looks for them
  expect(text.match(/[\x0e\x80-\x9f]|\x1b(?!\[[\d;:]*[@A-IK-MPSTXZ`abdefm])/g)).toBeNull();
  expect(text.endsWith('\r\nok')).toBe(true);
});

test.each([
  ['lf', 'a\r\r\nb\r\nc\rd'],
  ['any', 'a\r\nb\r\nc\r\nd'],
  ['strict', 'a\r\r\nb\nc\rd'],
])('new lines on %s', (newline, expected) => {
  expect(shown(['a\r', '\nb\nc\rd'], { newline })).toBe(expected);
});

test('a line has the time of its first character, and local echo stands where it was typed', () => {
  const steps = ['bo', 'ot\r\n', '> ', { sent: 'ls\x1b[A\x03\r' }, 'ok\n'];
  const text = plainText(shown(steps, { timestamps: true, localEcho: true }));
  expect(text.split(/[\r\n]+/)).toEqual(['<0> boot', '<2> > ls^C', '<4> ok', '']);
});

test("a broker's topic and notes are set off from its payload", () => {
  const text = shown(['home/lamp\ton\tretained\n'], { showsTopics: true });
  expect(text).toBe('\x1b[34mhome/lamp\t\x1b[39mon\t\x1b[90mretained\x1b[39m\r\n');
});
