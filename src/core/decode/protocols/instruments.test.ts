import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { caseNamed, checkCase } from '../../../../tools/cases.mjs';
import { byName, startDecoder } from '../testing/decodeAll';
import { decodeProtocol, explained, joined } from './testing/decodeProtocol';
import { dsmrTelegram, justFloatFrame, veDirectBlock } from './testing/samples.mjs';

describe('VE.Direct', () => {
  const block = (V) => veDirectBlock({ PID: '0x203', V, TTG: '---', LOAD: 'ON', OR: '0x00000010' });

  test('has numbers, gaps and texts, with units', () => {
    expect(byName(decodeProtocol(joined(block(12_500))))).toEqual({
      PID: ['0x203'],
      'V [mV]': [12_500],
      'TTG [min]': [null],
      LOAD: ['ON'],
      OR: [16],
    });
  });

  test('a HEX record may interrupt a block anywhere but before its checksum byte', () => {
    for (let at = 0; at < block(1).length - 1; at++) {
      const bytes = joined(block(12_500).toSpliced(at, 0, ...joined(':AD5ED00EC0499\n')));
      expect(decodeProtocol(bytes, { decoder: { kind: 'vedirect' } })).toMatchObject({
        values: { V: [12_500] },
        counts: { rejected: 0 },
      });
    }
  });

  test('a wrong digit rejects its block', () => {
    const damaged = block(12_501).with(15, 0x39);
    expect(decodeProtocol(joined(block(1), damaged, block(3)))).toMatchObject({
      values: { V: [1, 3] },
      counts: { rejected: 1 },
    });
  });

  test('explains its lines', () =>
    expect(explained({ kind: 'vedirect' }, block(12_500)).V).toEqual([13, 20, '12500 mV']));
});

describe('DSMR', () => {
  const telegram = (stamp, kW) => dsmrTelegram([`0-0:1.0.0(${stamp})`, '0-0:96.1.1(4530)', `1-0:1.7.0(${kW}*kW)`]);

  test("a file keeps its intervals when summer time ends, and no meter's number is plotted", () => {
    const { channels } = decodeProtocol(joined(telegram('261025025959S', '01.5'), telegram('261025020000W', '02.5')), {
      origin: 'file',
    });
    expect(channels).toMatchObject([{ name: '1-0:1.7.0', unit: 'kW', times: [0, 1], values: [1.5, 2.5] }]);
  });

  test('a wrong CRC, or a telegram that breaks off, costs one telegram', () => {
    const good = telegram('260101000000W', '01.5');
    const bytes = joined(good, good.with(-16, 0x39), good, good.slice(0, 42), good);
    expect(decodeProtocol(bytes).counts).toMatchObject({ plotted: 3, rejected: 2 });
  });

  test("an older meter's gas reading has its unit", () => {
    expect(byName(decodeProtocol(caseNamed('dsmr-no-crc-continuation').bytes))['0-1:24.3.0 [m³]']).toEqual([77.125]);
  });
});

describe('JustFloat', () => {
  const decode = (...rows) =>
    decodeProtocol(joined(...rows.map(justFloatFrame)), { decoder: { kind: 'justfloat', names: 'a, b' } }).values;

  test('a reading of infinity is a gap, though it looks like the tail', () => {
    expect(decode([1, 2], [3, 4], [5, Infinity], [Infinity, 6], [7, 8])).toEqual({
      a: [1, 3, 5, null, 7],
      b: [2, 4, null, 6, 8],
    });
  });

  test('a frame that lost a float shifts no column, and a lasting change is followed', () => {
    expect(decode([1, 2], [3, 4], [9], [5, 6], [7, 8, 1], [7, 8, 2])).toEqual({
      a: [1, 3, 5, 7, 7],
      b: [2, 4, 6, 8, 8],
      'Column 3': [1, 2],
    });
  });
});

describe('SCPI', () => {
  const decode = (text, settings) => decodeProtocol(joined(text), { decoder: { kind: 'scpi', ...settings } });

  test('case scpi-overload', () => {
    const { channels, fates } = decodeProtocol(caseNamed('scpi-overload').bytes, { decoder: { kind: 'scpi' } });
    checkCase(caseNamed('scpi-overload'), channels);
    expect(fates[1].reason).toBe('Overload');
  });

  test("a file's last line needs no line end, and a port's is cut off", () => {
    const last = (origin) =>
      decodeProtocol(joined('1\n2.5'), { decoder: { kind: 'scpi' }, origin }).channels[0].values.at(-1);
    expect([last('file'), last('live')]).toEqual([2.5, 1]);
  });

  test('no part of an overlong line is read', () =>
    expect(decode(`${'1'.repeat(16_390)}\n7\n`).values).toEqual({ 'Column 1': [7] }));

  test('the overload value can be set, and holds for both signs', () => {
    expect(decode('1E9\n-1E9\n5\n', { overload: 1e9, names: 'R' }).values).toEqual({ R: [null, null, 5] });
  });

  test('lists, units and echoed headers are read, and other replies are text', () => {
    const result = decode('ACME,DMM1,0,1.0\r:MEAS:VOLT 1.5V;-2E-3 A\r-113,"Undefined header"\r2.5 V, 1 A\r');
    expect(byName(result)).toEqual({ 'Column 1 [V]': [1.5, 2.5], 'Column 2 [A]': [-0.002, 1] });
    expect(result.counts.text).toBe(2);
  });
});

describe('regular expressions', () => {
  const decode = (pattern, text) => decodeProtocol(joined(text), { decoder: { kind: 'regex', pattern } });

  test('groups are numbers, gaps or texts, and each line of the setting is a pattern', () => {
    const { values } = decode(
      '°(?<t>\\S+)(?: (?<state>\\w+))?\nrpm=(?P<rpm>\\w+)',
      'é°21.5 ON\né°nan\nrpm=0x10\nhello\n',
    );
    expect(values).toEqual({ t: [21.5, null], state: ['ON'], rpm: [16] });
  });

  test("remembered matches agree with JavaScript's own, also where digits matter", () => {
    const line = fc.string({ unit: fc.constantFrom('0', '1', '5', '7', 'a', '='), minLength: 1, maxLength: 5 });
    const patterns = fc.constantFrom('1=(?<v>\\d+)', '(?<v>[0-5]+)7?a', '^\\D*(?<v>\\d{2})$', '[^5](?<v>\\d)\\b');
    fc.assert(
      fc.property(patterns, fc.array(line, { minLength: 80 }), (pattern, lines) => {
        const wanted = lines.flatMap((text) => new RegExp(pattern).exec(text)?.groups.v ?? []).map(Number);
        expect(decode(pattern, `${lines.join('\n')}\n`).values.v ?? []).toEqual(wanted);
      }),
      { seed: 1 },
    );
  });

  test('a pattern that would backtrack for ever ends', () => {
    expect(decode('^(?<v>(a+)+)$', `${'a'.repeat(10_000)}b\n`).counts.text).toBe(1);
  });

  test.each([
    ['(?<a>x)\n(?<b>', /^Pattern, line 2: missing closing \)/],
    ['\\d+', /^Pattern, line 1: it has no named group/],
    ['(?<a>x)(?=y)', /no look-around/],
  ])('%j is refused', (pattern, message) =>
    expect(() => startDecoder({ decoder: { kind: 'regex', pattern } })).toThrow(message),
  );
});
