import { expect, test } from 'vitest';
import { filterOf, levelOf, readable } from './lines';

test.each([
  ['\x1b[0;31mE (310) imu: timed out\x1b[0m', 'error'],
  ['W (12:00:01.500) wifi: weak', 'warning'],
  ['I (5) boot: no ERROR found', 'info'],
  ['[  1234][D][WiFi.cpp:12] begin(): go', 'debug'],
  ['[00:00:01.000,000] <wrn> spi: slow', 'warning'],
  ['[00:00:01.000,000] <inf> spi: up', 'info'],
  ['2024-05-01 10:00:00 ERROR pump stalled', 'error'],
  ['{"level":"warn","msg":"x"}', 'warning'],
  ["Guru Meditation Error: Core 1 panic'ed", 'error'],
  ['Error: no card', 'error'],
  ['\x1b[33mcell low\x1b[0m', 'warning'],
  ['error:0.31,output:12', undefined],
  ['SP=20,ERROR=-3,OUT=7', undefined],
  ['E: 12.5', undefined],
  ['0 errors so far', undefined],
])('the level of %j is %s', (line, level) => expect(levelOf(readable(line), line)).toBe(level));

test('control codes and hidden characters go, and binary is no line', () => {
  expect(readable('\x1b]0;title\x07\x1b[2K\x1b(Ba\tb\u202E\x00c\x07 ')).toBe('a\tbc');
  expect(readable('20 \uFFFDC outside')).toBe('20 \uFFFDC outside');
  expect(readable('\uFFFDa\x02\uFFFDk')).toBeUndefined();
  expect(readable('\x1b[0m')).toBeUndefined();
});

test('a filter wants every word, and none with a minus', () => {
  const lines = ['WiFi up', 'wifi scan done', 'up we go', 'a.*b'];
  const passed = (filter) => lines.filter(filterOf(filter));
  expect(passed('up wifi')).toEqual(['WiFi up']);
  expect(passed('wifi -"scan done"')).toEqual(['WiFi up']);
  expect(passed('.*')).toEqual(['a.*b']);
  expect(passed(' ')).toEqual(lines);
});
