import { describe, expect, test } from 'vitest';
import { decodeProtocol, explained, joined } from './testing/decodeProtocol';
import { nmeaSentence, pack, rtcmFrame, sampleFrames, ubxFrame } from './testing/samples.mjs';

const decoder = { kind: 'gnss' };
const nmea = (...bodies) => joined(...bodies.map(nmeaSentence));
const rmc = (time, date) => `GPRMC,${time},A,1015.0,N,02030.0,E,0,0,${date},,`;

describe('NMEA', () => {
  test.each([
    ['GPRMC,120000,A,1015.0,N,02030.0,E,3600,84.4,230394,,', { lat: 10.25, lon: 20.5, speed: 1852, course: 84.4 }],
    ['GPRMC,120000,V,1015.0,N,02030.0,E,1,2,230394,,', { lat: null, lon: null, speed: null, course: null }],
    ['BDGLL,0030.0,S,00015.0,W,120000,A', { lat: -0.5, lon: -0.25 }],
    ['GNGNS,120000,1015.0,N,02030.0,E,NA,07,1.2,15.5,3,,', { lat: 10.25, altitude: 15.5, satellites: 7 }],
    ['GNGNS,120000,1015.0,N,02030.0,E,NN,00,,,,,', { lat: null }],
    ['GPVTG,54.7,T,34.4,M,3600,N,6667.2,K', { course: 54.7, speed: 1852 }],
    ['GPGSA,A,3,04,05,,09,12,,,24,,,,,2.5,1.3,2.1', { 'fix mode': 3, pdop: 2.5, hdop: 1.3, vdop: 2.1 }],
    ['GAGSV,2,1,08,01,40,083,46', { 'GA satellites in view': 8 }],
    ['GPVTG,54.7,T,,M,,N,36,K', { speed: 10 }],
    ['SDDBT,10,f,,M,,F', { depth: 3.048 }],
    ['WIMWD,10,T,,M,3600,N,,M', { 'true wind speed': 1852 }],
    ['WIMDA,30,I,,B,20,C', { 'air pressure': 1.015917 }],
    ['HCHDG,98.3,0.0,E,12.6,W', { 'magnetic heading': 98.3, 'magnetic variation': -12.6 }],
    ['WIMWV,214.8,R,36,K,A', { 'wind angle': 214.8, 'wind speed': 10 }],
    ['WIMWV,20,T,4,M,A', { 'true wind angle': 20, 'true wind speed': 4 }],
    ['IIXDR,C,19.5,C,TempAir,P,1.02,B,Barometer', { TempAir: 19.5, Barometer: 1.02 }],
  ])('%s', (body, wanted) => {
    const { values } = decodeProtocol(nmea(body), { decoder });
    expect(values).toMatchObject(
      Object.fromEntries(
        Object.entries(wanted).map(([name, value]) => [name, [value === null ? null : expect.closeTo(value, 9)]]),
      ),
    );
  });

  test("a transducer's type decides its unit, and parts those of one name", () => {
    const { channels } = decodeProtocol(nmea('WIXDR,H,50,P,0,P,101300,P,0,P,1009,H,1,S,3,M,0,Z,20,s,0'), { decoder });
    expect(channels.map(({ unit, values }) => `${values} ${unit}`)).toEqual([
      '50 %',
      '101300 Pa',
      '1009 hPa',
      '3 ',
      '20 ',
    ]);
  });

  test('a receiver of two bands counts its satellites once a fix', () => {
    const lists = ['GPGSV,1,1,02,01,40,083,46,02,17,308,41,1', 'GPGSV,1,1,01,01,40,083,39,6'];
    expect(decodeProtocol(nmea(...lists, ...lists), { decoder }).values['GP satellites in view']).toEqual([2, 2]);
  });

  test.each(['\r\n', '\n', '\r', ',1700000000000\n'])('sentences may end with %j', (end) => {
    const sentence = joined(nmeaSentence('SDDPT,2.5,0').slice(0, -2), end);
    expect(decodeProtocol(joined(sentence, sentence), { decoder }).values.depth).toEqual([2.5, 2.5]);
  });

  test('a sentence with no checksum is taken only on request, and a wrong checksum never', () => {
    const bytes = joined('$SDDPT,2.5,0\r\n$SDDPT,3.5,0*00\r\n');
    expect(decodeProtocol(bytes, { decoder }).counts).toMatchObject({ plotted: 0, rejected: 2 });
    expect(decodeProtocol(bytes, { decoder: { ...decoder, acceptUnchecked: true } }).values.depth).toEqual([2.5]);
  });

  test('a file is timed by its fixes, across midnight, and a port by arrival', () => {
    const bytes = nmea('GPGLL,1015.0,N,02030.0,E,235958.5,A', rmc('235959', '311225'), rmc('000001', '010126'));
    const { channels, basis, rebootsS } = decodeProtocol(bytes, { origin: 'file' });
    expect([channels[0].times, rebootsS]).toEqual([[0, 0.5, 2.5], []]);
    expect(basis).toEqual({ kind: 'dates', originMs: Date.parse('2025-12-31T23:59:58.500Z'), hasZone: true });
    expect(decodeProtocol(bytes).channels[0].times).toEqual([0, 0, 0]);
  });

  test('explains its fields', () => {
    expect(explained(decoder, nmeaSentence('GPGLL,1015.0,S,02030.0,E,120000,A'))).toMatchObject({
      address: [1, 6, 'GPGLL'],
      lat: [7, 13, '-10.25 °'],
    });
  });
});

describe('UBX and RTCM', () => {
  test('high-precision digits are added', () => {
    const payload = pack(
      ['Uint32', 0, 1000],
      ['Int32', 205e6, -1025e5, 2000, 1000],
      ['Int8', 25, -50, 1, 5],
      ['Uint32', 140, 200],
    );
    expect(decodeProtocol(joined(ubxFrame(0x0114, payload)), { decoder }).values).toMatchObject({
      lon: [20.500000025],
      lat: [-10.25000005],
      altitude: [1.0005],
      'horizontal accuracy': [0.014],
    });
  });

  test.each([
    [40, 20],
    [64, 32],
  ])('a relative position of %i bytes has its tenths of a millimetre, and is a gap unless valid', (size, fineAt) => {
    const frame = (flags) => ubxFrame(0x013c, Array(size).fill(0).with(8, 123).with(fineAt, 45).with(-4, flags));
    expect(decodeProtocol(joined(frame(7), frame(3)), { decoder }).values['relative north']).toEqual([1.2345, null]);
  });

  test('no fix is a gap, not a point at 0, 0', () => {
    const { values } = decodeProtocol(joined(ubxFrame(0x0107, Array(92).fill(0))), { decoder });
    expect(values).toMatchObject({ lat: [null], lon: [null], satellites: [0] });
  });

  test('frames with no readings count, with that as their reason', () => {
    const { fates } = decodeProtocol(
      joined(rtcmFrame(1005, [1, 2]), ubxFrame(0x0501, [6, 1]), nmea('GPTXT,01,01,02,hi')),
    );
    expect(fates.map(({ fate, reason }) => `${fate} ${reason}`)).toEqual(
      ['Type 1005', 'ACK-ACK', 'TXT'].map((type) => `plotted ${type} (no readings)`),
    );
  });

  test('ids do not depend on which protocol came first', () => {
    const frames = sampleFrames('gnssMixed', 6);
    const ids = (order) => decodeProtocol(joined(...order)).channels.map(({ slug, name }) => `${slug} ${name}`);
    expect(new Set(ids(frames.toReversed()))).toEqual(new Set(ids(frames)));
  });

  test('explains its fields', () => {
    expect(explained(decoder, sampleFrames('ubx', 1)[0])).toMatchObject({
      message: [2, 4, 'NAV-PVT'],
      satellites: [29, 30, '9'],
    });
  });
});

test("a transducer's unit that is spelt like a part of JavaScript is no unit", () => {
  const { channels } = decodeProtocol(nmea('IIXDR,C,19.5,constructor,AIR'), { decoder });
  expect(channels).toMatchObject([{ name: 'AIR', unit: '', values: [19.5] }]);
});
