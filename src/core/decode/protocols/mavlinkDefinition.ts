import { bytesOf } from '../../text';
import { crcOf, CRCS } from '../binary/checksum';
import type { Scalar } from '../frames/scalars';
import { SCALAR_BYTES } from '../frames/scalars';

export type MavlinkType = Scalar | 'char';

export interface DeclaredField {
  name: string;
  type: MavlinkType;
  /** 0 for a field that is no array. */
  count: number;
  unit: string;
  isExtension: boolean;
  /** It tells one battery, sensor or named value from another. */
  isInstance: boolean;
}

export interface MavlinkField extends DeclaredField {
  offset: number;
}

export interface MavlinkMessage {
  id: number;
  name: string;
  /** In the order declared. */
  fields: MavlinkField[];
  crcExtra: number;
  /** Without the extensions, as MAVLink 1 sends it, and with them. */
  baseBytes: number;
  fullBytes: number;
}

export const C_TYPES: Record<MavlinkType, string> = {
  u8: 'uint8_t',
  i8: 'int8_t',
  u16: 'uint16_t',
  i16: 'int16_t',
  u32: 'uint32_t',
  i32: 'int32_t',
  u64: 'uint64_t',
  i64: 'int64_t',
  f32: 'float',
  f64: 'double',
  char: 'char',
};

const MCRF4XX = CRCS['CRC-16/MCRF4XX']!;
export const mavlinkCrc = crcOf(MCRF4XX);
const crcFromZero = crcOf({ ...MCRF4XX, init: 0 });
const CRC_STEPS = Uint16Array.from({ length: 256 }, (_, byte) => crcFromZero(Uint8Array.of(byte), 0, 1));
/** The high bytes of the steps all differ, so a step can be undone. */
const STEP_WITH_HIGH_BYTE = Uint8Array.from(CRC_STEPS, (_, high) => CRC_STEPS.findIndex((step) => step >> 8 === high));

/** The CRC_EXTRA that leads from a frame's CRC to the checksum that was sent, or -1. For 255 in 256 checksums there is none. */
export function impliedExtra(crc: number, sent: number): number {
  const index = STEP_WITH_HIGH_BYTE[sent >> 8]!;
  return (CRC_STEPS[index]! ^ (crc >> 8)) === sent ? index ^ (crc & 0xff) : -1;
}

export const bytesOfType = (type: MavlinkType): number => (type === 'char' ? 1 : SCALAR_BYTES[type]);
export const bytesOfField = ({ type, count }: DeclaredField): number => bytesOfType(type) * Math.max(1, count);

/** Lays the fields out as on the wire, widest first and extensions last, and derives CRC_EXTRA from that. */
export function defineMessage(id: number, name: string, declared: DeclaredField[]): MavlinkMessage {
  const fields = declared.map((field) => ({ ...field, offset: 0 }));
  const base = fields
    .filter(({ isExtension }) => !isExtension)
    .toSorted((a, b) => bytesOfType(b.type) - bytesOfType(a.type));
  const extensions = fields.filter(({ isExtension }) => isExtension);
  let fullBytes = 0;
  for (const field of [...base, ...extensions]) {
    field.offset = fullBytes;
    fullBytes += bytesOfField(field);
  }
  const signature = Uint8Array.from([
    ...bytesOf(`${name} `),
    ...base.flatMap((field) => [
      ...bytesOf(`${C_TYPES[field.type]} ${field.name} `),
      ...(field.count ? [field.count] : []),
    ]),
  ]);
  const crc = mavlinkCrc(signature, 0, signature.length);
  return {
    id,
    name,
    fields,
    crcExtra: (crc & 0xff) ^ (crc >> 8),
    baseBytes: extensions[0]?.offset ?? fullBytes,
    fullBytes,
  };
}

/** Reads an entry of `COMMON_MESSAGES`. */
export function messageFromNotation(notation: string): MavlinkMessage {
  const [id, name = '', ...words] = notation.split(' ');
  const fields: DeclaredField[] = [];
  let type: MavlinkType = 'u8';
  let isExtension = false;
  for (const word of words) {
    if (word === '+') isExtension = true;
    else if (Object.hasOwn(C_TYPES, word)) type = word as MavlinkType;
    else {
      const [names = '', unit = ''] = word.split(':');
      for (const [, mark, field = '', count = 0] of names.matchAll(/(#?)(\w+)(?:\[(\d+)\])?/g))
        fields.push({ name: field, type, count: Number(count), unit, isExtension, isInstance: mark === '#' });
    }
  }
  return defineMessage(Number(id), name, fields);
}
