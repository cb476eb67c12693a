import type { Template } from './parts';
import { integers, json, keyed, latching, listIn, parser, SENSORS, viewing } from './parts';

export const BINARY_TEMPLATES: Record<string, Template> = {
  raw_bytes: integers('frame'),
  cobs_encoded: () =>
    parser(`const bytes = [];
for (let at = 0; frame[at]; at += frame[at]) {
  bytes.push(...frame.slice(at + 1, at + frame[at]));
  if (frame[at] < 255 && frame[at + frame[at]]) bytes.push(0);
}
return bytes;`),
  slip_encoded: () =>
    parser(
      'return frame.flatMap((byte, i) => (byte === 0xc0 || byte === 0xdb ? [] : frame[i - 1] !== 0xdb ? byte : byte === 0xdc ? 0xc0 : 0xdb));',
    ),
  binary_tlv(params) {
    const places = listIn(params, 'tagMap', '1:0,2:1,3:2,4:3,5:4').map((entry) => entry.split(':').map(Number));
    return latching(
      Math.max(0, ...places.map(([, place]) => place!).filter(Number.isInteger)) + 1,
      `for (let at = 0; at + 2 + frame[at + 1] <= frame.length; at += 2 + frame[at + 1]) {
  const bytes = frame.slice(at + 2, at + 2 + Math.min(8, frame[at + 1]));
  if (frame[at] in places) row[places[frame[at]]] = bytes.reduce((sum, byte) => sum * 256 + byte, 0);
}`,
      `const places = ${json(Object.fromEntries(places as [number, number][]))};\n`,
    );
  },
  modbus(params) {
    const word = params.flag('signedRegisters') ? 'getInt16' : 'getUint16';
    return latching(
      Math.min(256, Math.max(1, Math.round(params.number('numItems') ?? 9))),
      viewing(`const [code, size] = [view.getUint8(1), view.getUint8(2)];
// Before anything is stored, or a part of this frame would come with the next.
if (code <= 4 && frame.length < 3 + size) throw new RangeError();
for (let i = 0; i < row.length; i++) {
  if (code <= 2 && i < 8 * size) row[i] = (frame[3 + (i >> 3)] >> (i & 7)) & 1;
  if ((code === 3 || code === 4) && 2 * i + 1 < size) row[i] = view.${word}(3 + 2 * i);
  if ((code === 5 || code === 6) && i === view.getUint16(2) - ${params.number('registerOffset') ?? 0})
    row[i] = code === 5 ? Number(view.getUint8(4) === 0xff) : view.${word}(4);
}`),
    );
  },
  messagepack(params) {
    const keys = listIn(params, 'keys', `${SENSORS},voltage`);
    const items = `const numbers = { 0xca: 'Float32', 0xcb: 'Float64', 0xcc: 'Uint8', 0xcd: 'Uint16', 0xce: 'Uint32', 0xd0: 'Int8', 0xd1: 'Int16', 0xd2: 'Int32' };
const items = [];
for (let at = frame[0] === 0xdc || frame[0] === 0xde ? 3 : 1; at < frame.length; ) {
  const type = frame[at++];
  if (type < 0x80 || type >= 0xe0) items.push(view.getInt8(at - 1));
  else if (type >> 5 === 5) {
    items.push(new TextDecoder().decode(new DataView(view.buffer, at, type & 31)));
    at += type & 31;
  } else if (type >> 2 === 0x30) items.push(Number(type === 0xc3));
  else if (!numbers[type]) break;
  else {
    items.push(view['get' + numbers[type]](at));
    at += numbers[type].replace(/\\D/g, '') / 8;
  }
}`;
    return params.text('mode') === 'map'
      ? keyed(keys, viewing(`${items}\nfor (let i = 0; i + 1 < items.length; i += 2) put(items[i], items[i + 1]);`))
      : parser(viewing(`${items}\nreturn items;`));
  },
  sirf_binary: (params) =>
    latching(
      20,
      viewing(`const end = 2 + view.getUint16(0);
${params.flag('validateChecksum') === false ? '' : "if ((frame.slice(2, end).reduce((sum, byte) => sum + byte, 0) & 0x7fff) !== view.getUint16(end)) throw new Error('Its checksum is wrong.');"}
// Geodetic navigation data.
if (frame[2] === 41)
  row.splice(0, 9, view.getInt32(25) / 1e7, view.getInt32(29) / 1e7, view.getInt32(37) / 100, view.getInt32(33) / 100,
    view.getUint16(42) / 100, view.getUint16(44) / 100, view.getUint8(90), view.getUint8(91) / 5, view.getUint16(3));`),
    ),
  nmea_2000: () =>
    latching(
      20,
      viewing(`const [signed, unsigned] = [(at) => view.getInt16(5 + at, true), (at) => view.getUint16(5 + at, true)];
const [degrees, knots] = [180e-4 / Math.PI, 36 / 1852];
const pgn = (view.getUint32(0, true) >> 8) & 0x1ffff;
if (pgn === 127257) row.splice(0, 3, signed(1) * degrees, signed(3) * degrees, signed(5) * degrees);
if (pgn === 129025) row.splice(3, 2, view.getInt32(5, true) / 1e7, view.getInt32(9, true) / 1e7);
if (pgn === 129026) row.splice(5, 3, unsigned(2) * degrees, unsigned(4) * knots, frame[6] & 3);
if (pgn === 128259) row.splice(8, 2, unsigned(1) * knots, unsigned(3) * knots);
if (pgn === 128267) row.splice(10, 2, view.getUint32(6, true) / 100, signed(5) / 1000);
if (pgn === 130310) row.splice(12, 2, unsigned(1) / 100 - 273.15, unsigned(3) / 100 - 273.15);
if (pgn === 130311) row.splice(14, 3, unsigned(2) / 100 - 273.15, signed(4) / 250, unsigned(6));`),
    ),
  rtcm_corrections(params) {
    params.skip('validateCrc');
    return latching(
      16,
      `const bits = (from, count) => {
  let value = 0;
  for (let at = 24 + from; at < 24 + from + count; at++) value = 2 * value + ((frame[at >> 3] >> (7 - (at & 7))) & 1);
  return value;
};
let crc = 0;
for (const byte of frame.slice(0, 6 + bits(-10, 10))) {
  crc ^= byte << 16;
  for (let i = 0; i < 8; i++) crc = (crc << 1) ^ (crc & 0x800000 ? 0x1864cfb : 0);
}
if (frame[0] !== 0xd3 || crc !== 0) throw new Error('It is no intact RTCM 3 frame.');
const [type, station] = [bits(0, 12), bits(12, 12)];
if (type === 1005) row.splice(0, 4, station, ...[34, 74, 114].map((at) => (bits(at, 38) - bits(at, 1) * 2 ** 38) / 1e4));
const satellites = Array.from({ length: 64 }, (_, i) => bits(73 + i, 1)).reduce((sum, bit) => sum + bit);
if (type === 1077 || type === 1087) row.splice(type === 1077 ? 4 : 8, 4, station, bits(24, 30), bits(54, 1), satellites);`,
    );
  },
};
