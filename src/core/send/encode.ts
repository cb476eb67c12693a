import { joinBytes } from '../bytes';
import { encodeFrame } from '../can/encodeFrame';
import { bytesOfHex } from '../decode/binary/bytes';
import { checksumOf } from '../decode/binary/checksum';
import { isInteger } from '../decode/binary/placement';
import { SLIP_END } from '../decode/binary/stuffing';
import type { Payload, PayloadField } from '../project/payload';
import { bytesOf, countOf, textOf } from '../text';
import type { ControlValue } from './api';
import { formatted, numberOf, packed } from './fields';
import { HEX_FORMAT, isPlaceholder, LINE_ENDINGS, parseHex, parseText, usualEnding } from './template';

/** Throws if the name has no value. */
export type Lookup = (name: string) => ControlValue;

type Framed = Extract<Payload, { kind: 'hex' | 'binary' }>;

const COBS_LONGEST_RUN = 254;
const SLIP_ESCAPES: Record<number, number[]> = { [SLIP_END]: [0xdb, 0xdc], 0xdb: [0xdb, 0xdd] };

/** Values are put in after the template has been parsed, so nothing in them is read as its syntax. */
export function encode(payload: Exclude<Payload, { kind: 'script' | 'modbus' }>, lookup: Lookup): Uint8Array {
  if (payload.kind === 'text')
    return joinBytes([
      filled(payload.template, lookup),
      bytesOf(LINE_ENDINGS[payload.ending ?? usualEnding(payload.topic)]),
    ]);
  if (payload.kind === 'hex') return withChecksum(payload, hexBytes(payload.template, lookup));
  if (payload.kind === 'can')
    return encodeFrame(payload, hexBytes(payload.template, lookup), (template) => filled(template, lookup));
  const { sync, fields, byteOrder, end, stuffing } = payload;
  const body = fields.map((field) => fieldBytes(field, (field.byteOrder ?? byteOrder) !== 'big', lookup));
  const frame = joinBytes([withChecksum(payload, joinBytes([bytesOfHex(sync), ...body])), bytesOfHex(end)]);
  return stuffing === 'cobs' ? cobs(frame) : stuffing === 'slip' ? slip(frame) : frame;
}

const filled = (template: string, lookup: Lookup): Uint8Array =>
  joinBytes(
    parseText(template).map((part) =>
      isPlaceholder(part) ? bytesOf(formatted(lookup(part.name), part.format)) : part,
    ),
  );

const hexBytes = (template: string, lookup: Lookup): Uint8Array =>
  joinBytes(
    parseHex(template).map((part) => {
      if (!isPlaceholder(part)) return part;
      if (part.format === 'text') return bytesOf(String(lookup(part.name)));
      const { byte, type = byte, order } = HEX_FORMAT.exec(part.format ?? 'u8')!.groups!;
      return packed(lookup(part.name), type as PayloadField['type'], order === 'le');
    }),
  );

function fieldBytes(
  { type, value = 0, count, scale, add }: PayloadField,
  isLittle: boolean,
  lookup: Lookup,
): Uint8Array {
  if (type === 'pad') return new Uint8Array(count ?? 1);
  const text = filled(String(value), lookup);
  if (type === 'string') {
    if (text.length > (count ?? Infinity))
      throw new Error(`The text has ${countOf(text.length, 'byte')}, and its field holds ${count}.`);
    return joinBytes([text, new Uint8Array((count ?? text.length) - text.length)]);
  }
  if (scale === undefined && add === undefined) return packed(textOf(text), type, isLittle);
  const stored = (numberOf(textOf(text)) - (add ?? 0)) / (scale ?? 1);
  return packed(isInteger({ type }) ? Math.round(stored) : stored, type, isLittle);
}

function withChecksum(payload: Framed, bytes: Uint8Array): Uint8Array {
  const { checksum } = payload;
  if (!checksum) return bytes;
  const { size, compute } = checksumOf(checksum);
  const [from, to] = [checksum.from ?? 0, bytes.length - (checksum.skipLast ?? 0)];
  if (from >= to) throw new Error('The checksum covers no bytes. Lower its from or skipLast.');
  const byteOrder = checksum.byteOrder ?? (payload.kind === 'binary' ? payload.byteOrder : undefined);
  return joinBytes([
    bytes,
    packed(compute(bytes, from, to), `u${8 * size}` as PayloadField['type'], byteOrder !== 'big'),
  ]);
}

function cobs(frame: Uint8Array): Uint8Array {
  const runs: number[][] = [[]];
  for (const [i, byte] of frame.entries())
    if (byte === 0 || (runs.at(-1)!.push(byte) === COBS_LONGEST_RUN && i < frame.length - 1)) runs.push([]);
  return Uint8Array.from([...runs.flatMap((run) => [run.length + 1, ...run]), 0]);
}

const slip = (frame: Uint8Array): Uint8Array =>
  Uint8Array.from([...[...frame].flatMap((byte) => SLIP_ESCAPES[byte] ?? byte), SLIP_END]);
