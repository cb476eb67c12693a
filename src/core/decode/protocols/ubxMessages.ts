// The UBX messages that have readings, by the offsets in u-blox's interface descriptions.
import type { MessageField } from '../messageWriter';
import { GNSS } from './gnssFields';
import type { Scalar } from '../frames/scalars';

export interface UbxReading {
  offset: number;
  type: Scalar;
  field: MessageField;
  divisor: number;
  /** A signed byte that adds finer digits, and how many of its steps make one of the main value's. */
  fine?: [offset: number, steps: number];
  needsFix?: boolean;
}

export interface UbxMessage {
  name: string;
  /** The payload sizes that there can be. */
  sizes?: number[];
  /** Where the GPS time of week stands. */
  timeOffset?: number;
  readings?: UbxReading[];
  hasFix?: (payload: DataView, at: number) => boolean;
  /** Where the UTC year stands, with month to second after it, and the bits of the next byte that vouch for them. */
  date?: { offset: number; validBits: number; nanosOffset: number };
  /** An earlier version with other offsets, which its size gives away. */
  older?: UbxMessage;
}

const at = (offset: number, type: Scalar, field: MessageField | string, divisor = 1, unit = ''): UbxReading => ({
  offset,
  type,
  field: typeof field === 'string' ? { name: field, unit } : field,
  divisor,
});
const triple = (offset: number, names: string[], divisor: number, unit: string): UbxReading[] =>
  names.map((name, i) => at(offset + 4 * i, 'i32', name, divisor, unit));
const fixed = (readings: UbxReading[]): UbxReading[] => readings.map((reading) => ({ ...reading, needsFix: true }));
const position = (offset: number): UbxReading[] =>
  fixed([
    at(offset + 4, 'i32', GNSS.lat, 1e7),
    at(offset, 'i32', GNSS.lon, 1e7),
    at(offset + 12, 'i32', GNSS.altitude, 1000),
    at(offset + 8, 'i32', 'ellipsoid height', 1000, 'm'),
  ]);
const accuracy = (offset: number, divisor: number): UbxReading[] => [
  at(offset, 'u32', { name: 'horizontal accuracy', unit: 'm', featured: 'Accuracy' }, divisor),
  at(offset + 4, 'u32', { name: 'vertical accuracy', unit: 'm', featured: 'Accuracy' }, divisor),
];
const VELOCITY = ['velocity north', 'velocity east', 'velocity down'];
const ECEF = ['ECEF x', 'ECEF y', 'ECEF z'];
const FINE_OFFSETS = [25, 24, 27, 26];
const nav = (name: string, sizes: number[], readings: UbxReading[], more?: Partial<UbxMessage>): UbxMessage => ({
  name: `NAV-${name}`,
  ...(sizes.length > 0 && { sizes }),
  timeOffset: 0,
  readings,
  ...more,
});
const relativePosition = (size: number, fineOffset: number): UbxMessage =>
  nav(
    'RELPOSNED',
    [size],
    fixed(triple(8, ['relative north', 'relative east', 'relative down'], 100, 'm')).map((reading, i) => ({
      ...reading,
      fine: [fineOffset + i, 100],
    })),
    // The flags come last, and their third bit says that the position is valid.
    { timeOffset: 4, hasFix: (payload, start) => (payload.getUint8(start + size - 4) & 4) !== 0 },
  );

/** By class and id. */
export const UBX_MESSAGES: Record<number, UbxMessage> = {
  0x0101: nav('POSECEF', [20], triple(4, ECEF, 100, 'm')),
  0x0102: nav('POSLLH', [28], [...position(4), ...accuracy(20, 1000)], {
    hasFix: (payload, start) => payload.getInt32(start + 4) !== 0 || payload.getInt32(start + 8) !== 0,
  }),
  0x0103: nav('STATUS', [16], [at(4, 'u8', 'fix type'), at(8, 'u32', 'time to first fix', 1000, 's')]),
  0x0104: nav(
    'DOP',
    [18],
    [
      at(4, 'u16', 'gdop', 100),
      at(6, 'u16', GNSS.pdop, 100),
      at(8, 'u16', 'tdop', 100),
      at(10, 'u16', GNSS.vdop, 100),
      at(12, 'u16', GNSS.hdop, 100),
    ],
  ),
  0x0105: nav('ATT', [32], triple(8, ['roll', 'pitch', 'heading'], 1e5, '°')),
  0x0106: nav(
    'SOL',
    [52],
    [
      at(10, 'u8', 'fix type'),
      ...triple(12, ECEF, 100, 'm'),
      at(44, 'u16', GNSS.pdop, 100),
      at(47, 'u8', GNSS.satellites),
    ],
  ),
  0x0107: nav(
    'PVT',
    [84, 92],
    [
      ...position(24),
      at(23, 'u8', GNSS.satellites),
      at(20, 'u8', 'fix type'),
      ...accuracy(40, 1000),
      ...fixed([
        at(60, 'i32', GNSS.speed, 1000),
        at(64, 'i32', GNSS.course, 1e5),
        ...triple(48, VELOCITY, 1000, 'm/s'),
      ]),
      at(76, 'u16', GNSS.pdop, 100),
    ],
    {
      hasFix: (payload, start) => payload.getUint8(start + 20) !== 0,
      date: { offset: 4, validBits: 3, nanosOffset: 16 },
    },
  ),
  0x0109: nav('ODO', [20], [at(8, 'u32', 'odometer trip', 1, 'm'), at(12, 'u32', 'odometer total', 1, 'm')], {
    timeOffset: 4,
  }),
  0x0111: nav('VELECEF', [20], triple(4, ['ECEF vx', 'ECEF vy', 'ECEF vz'], 100, 'm/s')),
  0x0112: nav(
    'VELNED',
    [36],
    [at(20, 'u32', GNSS.speed, 100), at(24, 'i32', GNSS.course, 1e5), ...triple(4, VELOCITY, 100, 'm/s')],
  ),
  0x0114: nav(
    'HPPOSLLH',
    [36],
    [
      ...position(8).map((reading, i): UbxReading => ({ ...reading, fine: [FINE_OFFSETS[i]!, i < 2 ? 100 : 10] })),
      ...accuracy(28, 10_000),
    ],
    { timeOffset: 4, hasFix: (payload, start) => (payload.getUint8(start + 3) & 1) === 0 },
  ),
  0x0120: nav('TIMEGPS', [16], [at(10, 'i8', 'leap seconds', 1, 's')]),
  0x0121: nav('TIMEUTC', [20], [at(4, 'u32', 'time accuracy', 1, 'ns')], {
    date: { offset: 12, validBits: 4, nanosOffset: 8 },
  }),
  0x0122: nav('CLOCK', [20], [at(4, 'i32', 'clock bias', 1, 'ns'), at(8, 'i32', 'clock drift', 1, 'ns/s')]),
  0x0130: nav('SVINFO', [], [at(4, 'u8', 'satellites in view')]),
  0x0135: nav('SAT', [], [at(5, 'u8', 'satellites in view')]),
  0x013c: { ...relativePosition(64, 32), older: relativePosition(40, 20) },
  0x0143: { name: 'NAV-SIG' },
  0x0161: { name: 'NAV-EOE' },
  0x0213: { name: 'RXM-SFRBX' },
  0x0215: { name: 'RXM-RAWX' },
  0x0500: { name: 'ACK-NAK' },
  0x0501: { name: 'ACK-ACK' },
  0x0a04: { name: 'MON-VER' },
  0x0a09: { name: 'MON-HW', readings: [at(16, 'u16', 'noise level'), at(18, 'u16', 'AGC count')] },
  0x0d01: { name: 'TIM-TP', sizes: [16], readings: [at(8, 'i32', 'pulse quantisation error', 1, 'ps')] },
};

export const UBX_CLASSES: Record<number, string> = {
  0x01: 'NAV',
  0x02: 'RXM',
  0x04: 'INF',
  0x05: 'ACK',
  0x06: 'CFG',
  0x09: 'UPD',
  0x0a: 'MON',
  0x0b: 'AID',
  0x0d: 'TIM',
  0x10: 'ESF',
  0x13: 'MGA',
  0x21: 'LOG',
  0x27: 'SEC',
  0x28: 'HNR',
  0x29: 'NAV2',
};
