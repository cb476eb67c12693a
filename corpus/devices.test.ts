import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Sniffer } from '../src/core/decode/detect/sniffer';
import { decodeAll } from '../src/core/decode/testing/decodeAll';
import { corpusPath, readCorpus } from './files';

const ALL_FILES = readdirSync(corpusPath('devices'), { recursive: true, encoding: 'utf8' }).filter((name) =>
  /\/.*\./.test(name),
);

test.each([
  ['imu-csv/short_walk.first9000.csv', 1, 9000],
  ['scope-csv/DS2072A-1.csv', 2, 1400],
  ['scope-csv/DS1102E-B.csv', 2, 600],
  ['scope-csv/DS1054Z-A.csv', 2, 1200],
  ['scope-csv/DS1052E.csv', 16, 8192],
  ['scope-csv/rs_rtp_01.Wfm.csv', 0, 4000],
])('%s, sent down a port, gives the numbers that split and Number give', (file, headerLines, rowCount) => {
  const bytes = readCorpus('devices', file);
  const rows = bytes
    .toString()
    .replace(/[\s,]+$/, '')
    .split(/\r?\n/)
    .slice(headerLines)
    .map((line) =>
      line
        .replace(/[, ]*$/, '')
        .split(',')
        .map(Number),
    );
  expect(rows).toHaveLength(rowCount);
  const columns = rows[0].map((_, column) => rows.map((row) => row[column]));
  // In a live stream, the settings in an instrument's preamble are channels too, ahead of the rest.
  const series = decodeAll(bytes).channels.slice(-columns.length);
  expect(series.map(({ values }) => values)).toEqual(columns);
});

test('the IMU header gives names and units', () => {
  const { channels } = decodeAll(readCorpus('devices', 'imu-csv/short_walk.first9000.csv'));
  expect(channels.slice(0, 2).map(({ name, unit }) => [name, unit])).toEqual([
    ['Time', 's'],
    ['Gyroscope X', 'deg/s'],
  ]);
});

test.each(ALL_FILES.filter((file) => /^(?:imu|network|scope)/.test(file)))(
  '%s is not mistaken for a protocol',
  (file) =>
    expect(new Sniffer().watch({ bytes: readCorpus('devices', file), offset: 0, fromS: 0, toS: 0 })).toBeUndefined(),
);

test.each(ALL_FILES)('%s decodes the same in small reads', (file) => {
  const bytes = readCorpus('devices', file);
  const splits = Array.from({ length: bytes.length / 61 }, (_, i) => i * 61);
  expect(decodeAll(bytes, splits)).toEqual(decodeAll(bytes));
});
