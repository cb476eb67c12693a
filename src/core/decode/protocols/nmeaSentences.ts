// What the fields of NMEA 0183 sentences mean. The address is field 0.
import type { MessageField } from '../messageWriter';
import { GNSS } from './gnssFields';

export interface Reading {
  field: MessageField;
  index: number;
  /** `angle` is degrees and minutes, and `signed` a plain number. Both have S or W in the next field if negative. */
  form?: 'angle' | 'signed';
  factor?: number;
  /** The same in another unit, for an instrument that leaves `index` empty. */
  orElse?: [index: number, factor: number];
  /** It is a gap while the sentence says that its data is void. */
  needsFix?: boolean;
}

export interface Sentence {
  readings: Reading[];
  /** The field that can mark the data as void, and the letter that does. */
  status?: [index: number, voidLetter: string];
  timeIndex?: number;
  dateIndex?: number;
}

export const KNOT_M_S = 1852 / 3600;
const KM_H_M_S = 1 / 3.6;
const FOOT_M = 0.3048;
const INCH_HG_BAR = 0.0338639;

const plain = (index: number, name: string, unit?: string, featured?: string): Reading => ({
  index,
  field: { name, unit, featured },
});
const fixed = (index: number, field: MessageField, factor = 1): Reading => ({ index, field, factor, needsFix: true });
const position = (index: number): Reading[] => [
  { ...fixed(index, GNSS.lat), form: 'angle' },
  { ...fixed(index + 2, GNSS.lon), form: 'angle' },
];
const fixDetails = [
  ...position(2),
  fixed(9, GNSS.altitude),
  { index: 7, field: GNSS.satellites },
  { index: 8, field: GNSS.hdop },
  plain(11, 'geoid separation', 'm'),
];
const magneticHeading = plain(1, 'magnetic heading', '°', 'Heading');
const waterTemperature = { name: 'water temperature', unit: '°C', featured: 'value' };
const depth = { name: 'depth', unit: 'm', featured: 'Depth' };
const sounding = (field: MessageField): Sentence => ({ readings: [{ index: 3, field, orElse: [1, FOOT_M] }] });

export const SENTENCES: Record<string, Sentence> = {
  GGA: { readings: [...fixDetails, plain(6, 'fix quality')], status: [6, '0'], timeIndex: 1 },
  GNS: { readings: fixDetails, status: [6, 'N'], timeIndex: 1 },
  RMC: {
    readings: [...position(3), fixed(7, GNSS.speed, KNOT_M_S), fixed(8, GNSS.course)],
    status: [2, 'V'],
    timeIndex: 1,
    dateIndex: 9,
  },
  GLL: { readings: position(1), status: [6, 'V'], timeIndex: 5 },
  VTG: {
    readings: [{ ...fixed(5, GNSS.speed, KNOT_M_S), orElse: [7, KM_H_M_S] }, fixed(1, GNSS.course)],
    status: [9, 'N'],
  },
  GSA: {
    readings: [
      plain(2, 'fix mode'),
      { index: 15, field: GNSS.pdop },
      { index: 16, field: GNSS.hdop },
      { index: 17, field: GNSS.vdop },
    ],
  },
  GSV: { readings: [plain(3, 'satellites in view')] },
  GST: {
    readings: [plain(6, 'lat error', 'm'), plain(7, 'lon error', 'm'), plain(8, 'altitude error', 'm')],
    timeIndex: 1,
  },
  ZDA: { readings: [], timeIndex: 1, dateIndex: 2 },
  HDT: { readings: [{ index: 1, field: GNSS.heading }] },
  THS: { readings: [fixed(1, GNSS.heading)], status: [2, 'V'] },
  HDM: { readings: [magneticHeading] },
  HDG: { readings: [magneticHeading, { ...plain(4, 'magnetic variation', '°'), form: 'signed' }] },
  ROT: { readings: [fixed(1, { name: 'rate of turn', unit: '°/min' })], status: [2, 'V'] },
  RSA: { readings: [fixed(1, { name: 'rudder angle', unit: '°' })], status: [2, 'V'] },
  DBT: sounding(depth),
  DPT: { readings: [{ index: 1, field: depth }, plain(2, 'transducer offset', 'm')] },
  DBS: sounding({ name: 'depth below surface', unit: 'm' }),
  DBK: sounding({ name: 'depth below keel', unit: 'm' }),
  MTW: { readings: [{ index: 1, field: waterTemperature }] },
  VHW: { readings: [{ ...plain(5, 'water speed', 'm/s', 'Speed'), factor: KNOT_M_S, orElse: [7, KM_H_M_S] }] },
  VLW: { readings: [plain(1, 'total distance', 'NM'), plain(3, 'trip distance', 'NM')] },
  MWV: {
    readings: [
      fixed(1, { name: 'wind angle', unit: '°' }),
      fixed(3, { name: 'wind speed', unit: 'm/s', featured: 'Wind' }),
    ],
    status: [5, 'V'],
  },
  MWD: {
    readings: [
      plain(1, 'wind direction', '°'),
      { ...plain(7, 'true wind speed', 'm/s', 'Wind'), orElse: [5, KNOT_M_S] },
    ],
  },
  MDA: {
    readings: [
      { ...plain(3, 'air pressure', 'bar'), orElse: [1, INCH_HG_BAR] },
      plain(5, 'air temperature', '°C'),
      { index: 7, field: waterTemperature },
      plain(9, 'humidity', '%'),
      plain(11, 'dew point', '°C'),
    ],
  },
};

/** By the letter after the speed in MWV. */
export const WIND_FACTORS: Record<string, number> = { K: KM_H_M_S, M: 1, N: KNOT_M_S, S: 0.44704 };

/** By XDR's unit letter. Where that has several meanings, the transducer's type comes before it. */
const TRANSDUCER_UNITS = new Map(
  'A:A C:°C D:° N:N R:rpm V:V CF:°F CK:K DM:m VM:m³ FH:Hz PB:bar PH:hPa PP:Pa EP:% HP:% VP:% RI:l/s RL:l/s LS:‰'
    .split(' ')
    .map((entry) => entry.split(':') as [string, string]),
);

export function transducerField(type: string, letter: string, label: string): MessageField {
  const unit = TRANSDUCER_UNITS.get(type + letter) ?? TRANSDUCER_UNITS.get(letter);
  const name = label || `transducer ${letter}`;
  // Weather stations number each type's transducers from 0, so with no unit only the type tells them apart.
  return { name, unit, key: letter && !unit ? `${name} ${type}` : name };
}
