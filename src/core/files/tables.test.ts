// The inputs are model-labelled: written from memory of what these programs write, not captured from them.
import { describe, expect, test } from 'vitest';
import { checkCase, fileCases } from '../../../tools/cases.mjs';
import { byName } from '../decode/testing/decodeAll';
import { decodeFile } from './testing/decodeFile';

const open = (text, options) => decodeFile('data.csv', text, options);
const timesOf = (result) => result.channels[0].times.map((time) => Number(time.toPrecision(12)));
const originOf = ({ basis }) => new Date(basis.originMs).toISOString();
const unplotted = ({ fates }) =>
  fates.filter(({ fate }) => fate === 'rejected' || fate === 'text').map(({ reason }) => reason);
const finding = ({ understood }, wanted) => understood.find(({ label }) => label === wanted)?.value;
const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');

test.each(fileCases)('$id', (entry) => {
  const result = open(entry.bytes);
  checkCase({ expect: { channels: entry.expect.channels } }, result.channels);
  expect(result.channels[0].times).toEqual(entry.expect.time_s);
  expect(result.unplotted).toBe(entry.expect.skipped_rows ?? 0);
  expect(result.notices).toEqual([]);
});

// prettier-ignore
const MAKERS = [
  ['Rigol, start and increment', 'X,CH1,Start,Increment,\r\nSequence,Volt,-1e-03,5e-04,\r\n0,1.5,\r\n1,2.5,\r\n', { 'CH1 [V]': [1.5, 2.5] }, [-0.001, -0.0005]],
  ['Rigol, increment in the header', 'CH1V,t0 =-1e-03, tInc = 5e-04,\n1.5,,\n2.5,,\n', { CH1V: [1.5, 2.5] }, [-0.001, -0.0005]],
  ['Siglent', 'Record Length,Analog:2\nSample Interval,CH1:1e-6\nVertical Units,CH1:V\nHorizontal Scale,0.001\nSource,CH1\nSecond,Volt\n-1e-6,1\n0,2\n', { 'CH1 [V]': [1, 2] }, [-1e-6, 0]],
  ['Siglent, values', 'Model Number,SDS1104\nSource,CH1\nHorizontal Scale,0.001\nSecond,Value\n-1e-6,1\n0,2\n', { Value: [1, 2] }, [-1e-6, 0]],
  ['Siglent, settings at the side', 'Record Length,3,,Source,CH1\nSample Interval,1e-6,,Second,Volt\nVertical Scale,2,,0,1\n,,,1e-6,2\n,,,2e-6,3\n', { 'CH1 [V]': [1, 2, 3] }, [0, 1e-6, 2e-6]],
  ['Tektronix, settings at the side', 'Record Length,5e0,,-0.002,1,\nSample Interval,1e-3,,-0.001,2,\nSource,CH1,,0,3,\nVertical Units,V,,0.001,4,\n,,,0.002,5,\n', { 'CH1 [V]': [1, 2, 3, 4, 5] }, [-0.002, -0.001, 0, 0.001, 0.002]],
  ['Tektronix, two at the side', '"Record Length",3,"Points",0,1,,"Record Length",3,"Points",0,7\nSource,CH1,,0.5,2,,Source,CH2,,0.5,8\n,,,1,3,,,,,1,9\n', { CH1: [1, 2, 3], CH2: [7, 8, 9] }, [0, 0.5, 1]],
  ['Tektronix, preamble', 'Model,MDO3024\n\nWaveform Type,ANALOG,\nVertical Units,V,A\nVertical Scale,1,2\n,,\nLabel,,\nTIME,CH1,CH2\n0,1,2\n1e-9,3,4\n', { 'CH1 [V]': [1, 3], 'CH2 [A]': [2, 4] }, [0, 1e-9]],
  ['Keysight', 'x-axis,1,2\nsecond,Volt,Volt\n-1.0E-03,,\n+0.0E+00,+1.5E+00,-2E-03\n+1.0E-03,+2.5E+00,-3E-03\n', { '1 [V]': [null, 1.5, 2.5], '2 [V]': [null, -0.002, -0.003] }, [-0.001, 0, 0.001]],
  ['Keysight Infiniium', 'Revision:,0\nPoints:,3\nXInc:,1e-9\nXOrg:,-1e-9\nYUnits:,Volt\nData:\n1.5\n2.5\n0.5\n', { Value: [1.5, 2.5, 0.5] }, [-1e-9, 0, 1e-9]],
  ['Rohde & Schwarz', 'in s,C1 in V\n-1E-3,1\n0,2\n', { 'C1 [V]': [1, 2] }, [-0.001, 0]],
  ['LeCroy', 'LECROYWR,1234,Waveform\nSegments,1,SegmentSize,2\nSegment,TrigTime,TimeSinceSegment1\n#1,01-Jan-2020 10:00:00,0\nTime,Ampl\n-1e-9,1\n0,2\n', { Ampl: [1, 2] }, [-1e-9, 0]],
  ['PicoScope', 'Time;Channel A\n(ms);(mV)\n\n-0,5;1,5\n0,5;∞\n', { 'Channel A [mV]': [1.5, null] }, [-0.0005, 0.0005]],
  ['Saleae', 'Time [s],Channel 0,Channel 1\n0.000000000,1,0\n0.000012500,0,0\n', { 'Channel 0': [1, 0], 'Channel 1': [0, 0] }, [0, 1.25e-5]],
  ['Analog Discovery', '#Digilent WaveForms\n#Date Time: 2024-01-31 10:00:00.123\n#Sample rate: 8000Hz\n\nTime (s),Channel 1 (V)\n-0.5,1\n0,2\n', { 'Channel 1 [V]': [1, 2] }, [-0.5, 0]],
  ['Campbell', '"TOA5","Site","CR1000","123","OS","CPU:a.CR1","55","Table1"\n"TIMESTAMP","RECORD","AirT","RH"\n"TS","RN","Deg C","%"\n"","","Avg","Smp"\n"2024-01-31 23:59:00",0,1.5,"NAN"\n"2024-02-01 00:00:00",1,2.5,40\n', { RECORD: [0, 1], 'AirT [Deg C]': [1.5, 2.5], 'RH [%]': [null, 40] }, [0, 60]],
  ['HOBO', '"Plot Title: Pond"\n"#","Date Time, GMT-05:00","Temp, °F (LGR S/N: 1, SEN S/N: 1)","Stopped (LGR S/N: 1)"\n1,01/13/24 11:30:00 AM,50.5,\n2,01/13/24 12:30:00 PM,51.5,Logged\n', { '#': [1, 2], 'Temp [°F]': [50.5, 51.5], 'Stopped (LGR S/N: 1)': [null, 'Logged'] }, [0, 3600]],
  ['LabVIEW', 'LabVIEW Measurement\t\nDate\t2024/01/31\nTime\t10:00:00,5\n***End_of_Header***\t\n\t\nChannels\t2\t\t\nY_Unit_Label\tVolts\tg\t\nDelta_X\t0,5\t0,5\t\n***End_of_Header***\t\t\t\nX_Value\tA\tB\tComment\n0,000000\t1,5\t2,5\n0,500000\t3,5\t4,5\n', { 'A [V]': [1.5, 3.5], 'B [g]': [2.5, 4.5] }, [0, 0.5]],
  ['LabVIEW, no X column', 'Channels\t1\t\nX0\t0.0E+0\t\nDelta_X\t0.25\t\n***End_of_Header***\t\t\nX_Value\tA\tComment\n\t1.5\n\t3.5\n', { A: [1.5, 3.5] }, [0, 0.25]],
  ['phyphox', '"Time (s)","Acceleration x (m/s^2)"\n1.5E-2,9.81E0\n2.5E-2,9.79E0\n', { 'Acceleration x [m/s^2]': [9.81, 9.79] }, [0.015, 0.025]],
  ['pandas', ',a,ok\n2024-01-31 10:00:00+01:00,0.30000000000000004,True\n2024-01-31 10:00:00.5+01:00,,False\n', { a: [0.30000000000000004, null], ok: [1, 0] }, [0, 0.5]],
  ['NumPy', '# t (ms) x\n0.000000000000000000e+00 1.000000000000000056e-01\n5.000000000000000000e+00 -2.5e+00\n', { x: [0.1, -2.5] }, [0, 0.005]],
  ['a minus after one digit', 't;z\n0;3-\n1;4\n2;12-\n', { z: [-3, 4, -12] }, [0, 1, 2]],
  ['Excel, a report', 'sep=;\r\nMessung 7;;;\r\n;;;\r\n;Zeit (min);Wert;\r\n;0;1.234,5;\r\n;;;\r\n;1;(3,25);\r\n;2;4,5-;', { Wert: [1234.5, -3.25, -4.5] }, [0, 60, 120]],
  ['Excel, serial dates', 'Date,v\r45322.5,"1,234.5"\r45322.75,#N/A\r', { v: [1234.5, null] }, [0, 21_600]],
  ['a serial date beside a time', 'Date,Time,v\n45322,23:00,1\n45323,01:00,2\n', { v: [1, 2] }, [0, 7200]],
  ['date and time in two columns', 'Datum;Uhrzeit;T\n31.01.2024;23:59:59;1\n01.02.2024;00:00:01;2\n', { T: [1, 2] }, [0, 2]],
  ['newest first', 'time,v\n2024-01-03,3\n2024-01-02,2\n2024-01-01,1\n', { v: [1, 2, 3] }, [0, 86_400, 172_800]],
  ['a time of day past midnight', 'Time,v\n23:59:59.5,1\n00:00:00.5,2\n', { v: [1, 2] }, [86_399.5, 86_400.5]],
  ['line breaks in cells', 't,"Flow\n(l/min)",Note\n0,1,"a\r\nb"\n1,2,c', { 'Flow [l/min]': [1, 2], Note: ['a\r\nb', 'c'] }, [0, 1]],
  ['units in cells', 't,load\n0,12.5%\n1,13 %\n', { 'load [%]': [12.5, 13] }, [0, 1]],
  ['a word before the numbers', 'Model,X\nProbe,10\nstate,millis,v\nidle,0,1\nrun,500,2\n', { state: ['idle', 'run'], v: [1, 2] }, [0, 0.5]],
  ['numbers in the preamble', 'Rate,Gain\n1000,2\n\nt,v\n0,1\n1,2\n', { v: [1, 2] }, [0, 1]],
  ['a rate in the preamble', '# Sample rate: 2 kHz\na,b\n1,2\n3,1\n', { a: [1, 3], b: [2, 1] }, [0, 0.0005]],
  ['settings above rows with no header', 'Model,X\nSample Rate,1000\nPoints,2\n1.5,2\n3,4\n', { 'Column 1': [1.5, 3], 'Column 2': [2, 4] }, [0, 0.001]],
  ['dashes for units, and full-width digits', 'a,b （V）\n-,-\n１.５,2\n1,4\n', { a: [1.5, 1], 'b [V]': [2, 4] }, [0, 1]],
  ['empty cells left off', 't,a,b\n0,1\n1,2,5\n2,3\n3,4,6\n', { a: [1, 2, 3, 4], b: [null, 5, null, 6] }, [0, 1, 2, 3]],
  ['a temperature called T', 'T,p\n21,5\n20,6\n22,7\n', { T: [21, 20, 22], p: [5, 6, 7] }, [0, 1, 2]],
  ['repeated names', 't,V,V\n0,1,2\n1,3,4\n', { V: [1, 3], 'V 2': [2, 4] }, [0, 1]],
  ['epoch seconds with nanoseconds', 'ts,v\n1700000000.000000001,1\n1700000000.000000003,2\n', { v: [1, 2] }, [0, 2e-9]],
  ['a signed counter that wraps', 'micros,v\n2147483000,1\n-2147483296,2\n', { v: [1, 2] }, [2147.483, 2147.484]],
];

test.each(MAKERS)('%s', (_, text, channels, times) => {
  const result = open(text);
  expect(byName(result)).toEqual(channels);
  expect(timesOf(result)).toEqual(times);
  expect([unplotted(result), result.notices]).toEqual([[], []]);
});

test.each([
  '2024-01-31T13:05:09Z',
  '2024-01-31T14:05:09+01:00',
  '2024-01-31 08:05:09 -0500',
  '2024/1/31 13:05:09',
  '31/01/2024 13:05:09',
  '1/31/24 1:05:09 PM',
  '1/31/2024 1:05:09\u202fp.m.',
  '31.01.24 13:05:09,000',
  '31-Jan-2024 13:05:09',
  'January 31st, 2024 at 1:05:09 PM',
  'Wed Jan 31 13:05:09 2024',
  'Wed, 31 Jan 2024 13:05:09 GMT',
  '31 janv. 2024 13:05:09',
  '2024-01-31_13-05-09',
  '20240131T130509',
  '20240131130509',
  '2024年1月31日 13:05:09',
  '1706706309',
  '1706706309000',
  '45322.545243055556',
])('%s is five past one on the last of January', (date) => {
  expect(originOf(open(`Date\tv\n${date}\t1\n`))).toBe('2024-01-31T13:05:09.000Z');
});

describe('what could be read two ways', () => {
  test('dates are announced, and can be set', () => {
    const text = 'Date,v\n01/02/2024 10:00,1\n01/02/2024 11:00,2\n';
    expect(originOf(open(text))).toBe('2024-02-01T10:00:00.000Z');
    expect(open(text).notices).toEqual([expect.stringMatching(/read day first; set Date order/)]);
    const set = open(text, { decoder: { dateOrder: 'month first' } });
    expect([originOf(set), set.notices]).toEqual(['2024-01-02T10:00:00.000Z', []]);
  });

  test('a date beyond the sample settles the order', () => {
    const result = open(`Date,v\n${lines(20_000, () => '01/12/2024 23:00,1')}01/13/2024 01:00,2\n`);
    expect([originOf(result), timesOf(result).at(-1), result.notices]).toEqual(['2024-01-12T23:00:00.000Z', 7200, []]);
  });

  test('1,234 is announced, and can be set', () => {
    const text = 't\tv\n0\t1,234\n1\t2,345\n';
    expect(byName(open(text))).toEqual({ v: [1.234, 2.345] });
    expect(open(text).notices).toEqual([expect.stringMatching(/line 2 .* set Decimal mark/)]);
    expect(byName(open(text, { decoder: { decimalMark: '.' } }))).toEqual({ v: [1234, 2345] });
  });

  test('one name over 1,25 is one column', () => {
    const result = open('Druck\n1,25\n2\n-0,5\n');
    expect([byName(result), result.notices]).toEqual([
      { Druck: [1.25, 2, -0.5] },
      [expect.stringMatching(/Separator/)],
    ]);
  });

  test('whole numbers with no unit are announced as seconds', () => {
    const result = open('time,v\n1000,1\n1020,2\n');
    expect([timesOf(result), result.notices]).toEqual([[1000, 1020], [expect.stringMatching(/gives no unit/)]]);
  });

  test('shuffled rows are sorted, and say so', () => {
    const result = open('t,v\n2,2\n0,0\n3,3\n1,1\n');
    expect([byName(result), result.notices]).toEqual([{ v: [0, 1, 2, 3] }, [expect.stringMatching(/sorted by time/)]]);
  });
});

describe('rows that are not plotted', () => {
  test('each has a reason and a line number', () => {
    const result = open('t,a,n\r\n0,1,"x\r\ny"\r\n\r\n1,2,x,4\r\n# paused\r\nt,a,n\r\n2,3,x\r\n3,4,x\r\nMean,2.5,\r\n');
    expect(byName(result).a).toEqual([1, 3, 4]);
    expect(unplotted(result)).toEqual([
      'Line 5: Has 4 cells, where the other rows have 3.',
      'Line 6: A comment.',
      'Line 10: Its time is missing or cannot be read.',
    ]);
  });

  test('a damaged first row does not cost the header', () => {
    const result = open('t,a\n?x,5\n1,6\n2,7\n');
    expect([byName(result), result.unplotted]).toEqual([{ a: [6, 7] }, 1]);
  });

  test.each(['2,1.2', '2,', '2,"1.25', '2'])('the last row %s is cut', (last) => {
    const result = open(`t,v\n${lines(8, (i) => `${i / 8},1.50`)}${last}`);
    expect(unplotted(result)).toEqual(['Line 10: Cut off: the file ends in the middle of this row.']);
  });

  test('a stray quote swallows nothing', () => {
    expect(byName(open('t,v,n\n0,1,"a\n1,2,b\n2,3,"c"\n')).v).toEqual([1, 2, 3]);
  });

  test.each([1000, 500_000])('a line that is too long is one rejected row, in reads of %i', (sliceBytes) => {
    const result = open(`t,v\n${lines(40_000, (i) => `${i},1`)}${'9'.repeat(200_000)}\r\nx,1\n40000,2\n`, {
      sliceBytes,
    });
    expect(unplotted(result)).toEqual([
      expect.stringMatching(/^Line 40002: Longer/),
      expect.stringMatching(/^Line 40003/),
    ]);
    expect(result.counts.plotted).toBe(40_001);
  });

  test('text and other units among numbers are counted gaps', () => {
    const result = open('t,v\n0,1 V\n1,2 V\n2,oops\n3,5 mV\n');
    expect(byName(result)).toEqual({ 'v [V]': [1, 2, null, null] });
    expect(result.notices).toEqual([expect.stringMatching(/^2 cells .* line 4, in column 2/)]);
  });

  test('rows above a late header are counted', () => {
    expect(unplotted(open('0,1\nt,v\n1,2\n2,3\n'))).toEqual(['Line 1: Comes before the line that names the columns.']);
  });

  test('a second table is announced', () => {
    expect(open(`t,a\n${lines(5, (i) => `${i},1`)}t,b\n5,2\n`).notices).toEqual([
      expect.stringMatching(/^Line 7 may begin/),
    ]);
  });
});

test('a column that is empty throughout the sample starts at its first value', () => {
  const result = open(`t,a,b\n${lines(40_000, (i) => `${i},1,`)}40000,1,2.5\n40001,1,\n`);
  expect(result.channels[1]).toMatchObject({ name: 'b', times: [40_000, 40_001], values: [2.5, null] });
});

test('texts past the limit are gaps, with a notice', () => {
  const result = open(`t,id\n${lines(10_001, (i) => `${i},id${i}`)}`);
  expect([byName(result).id.slice(-2), result.notices]).toEqual([['id9999', null], [expect.stringMatching(/10,000/)]]);
});

test('what was understood is shown, within bounds', () => {
  const result = open(`${lines(60, (i) => `Key ${i};${'x'.repeat(500)}`)}\nZeit (ms);v\n0;1,5\n1;2,5\n`);
  expect(['Separator', 'Decimal mark', 'Header line', 'Time'].map((label) => finding(result, label))).toEqual([
    'semicolon',
    'comma',
    '62',
    'Zeit (ms)',
  ]);
  expect(finding(result, 'Key 0')).toHaveLength(160);
  expect(result.understood).toHaveLength(44);
});

test('the header line and the separator can be set', () => {
  expect(byName(open('400,500\n1,2\n3,1\n', { decoder: { headerLine: 1 } }))).toEqual({ 400: [1, 3], 500: [2, 1] });
  expect(byName(open('v\n1,2\n3,1\n', { decoder: { separator: 'comma', headerLine: 0 } }))).toEqual({
    'Column 1': [1, 3],
    'Column 2': [2, 1],
  });
});

test("in Serial Studio's export of two sources, one's rows are no gaps in the other's channels", () => {
  const rows = lines(6, (i) => (i % 2 ? `${i / 4},,${i}` : `${i / 4},${i},`));
  const result = open(`\uFEFFElapsed (s),Pump/Motor/Speed,Probe/Air/Temp\n${rows}`);
  expect(byName(result)).toEqual({ 'Pump/Motor/Speed': [0, 2, 4], 'Probe/Air/Temp': [1, 3, 5] });
  expect(timesOf(result)).toEqual([0, 0.5, 1]);
});

test.each([
  ['t (s)\tv\tnote\n0\t5\tStep 1\n1\t6\tStep 2\n', { v: [5, 6], note: ['Step 1', 'Step 2'] }],
  ['Run 7\n\nt\tv\tnote\n0\t5\t12 of 30 done\n1\t6\tok\n', { v: [5, 6], note: ['12 of 30 done', 'ok'] }],
  ['t\tv\tw\n0\tabout 5\t1\n1\t6\t2\n2\t7\t3\n', { v: [null, 6, 7], w: [1, 2, 3] }],
  ['t\tx y\n0\t1 2\n1\t3 4\n', { x: [1, 3], y: [2, 4] }],
])('between tabs, spaces divide numbers but not a phrase (%#)', (text, expected) => {
  expect(byName(decodeFile('a.tsv', text))).toEqual(expected);
});

test.each([
  [0, '1e308'],
  [1_700_000_000, '9'.repeat(400)],
])('a row whose time is past any clock is rejected, and the rows after it keep theirs (%#)', (startS, far) => {
  const result = open(`time,v\n${lines(12, (i) => `${i === 2 ? far : startS + i},${i}`)}`);
  expect(timesOf(result)).toEqual([0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  expect(unplotted(result)).toEqual(['Line 4: Its time is missing or cannot be read.']);
});

test('such a time in a log leaves the later ones finite', () => {
  const text = lines(12, (i) => `{"t":${i === 2 ? 1e308 : i},"v":${i}}`);
  const { channels } = decodeFile('a.jsonl', text, { clock: { kind: 'column', column: 't' } });
  expect(channels[0].times.filter(Number.isFinite)).toHaveLength(12);
});
