// A binary frame, described as data.
import * as z from 'zod';
import { LIMITS } from '../limits';
import { bitRange, hexBytes } from './settings';

const byteOrder = z.enum(['little', 'big']);
const offset = z.int().min(0).max(LIMITS.frameBytes);
const uint32 = z.int().min(0).max(0xff_ff_ff_ff);

/** A whole number at a fixed place in the frame. */
const headerNumber = z.strictObject({ offset, size: z.literal([1, 2, 4]), byteOrder: byteOrder.optional() });

/**
 * Every offset counts from the frame's first byte, sync word included. For `delimiter`, `cobs` and `slip`, the frame is what is
 * left once it is unstuffed and its delimiter is taken off.
 */
const framing = z.discriminatedUnion('kind', [
  /** Without a length, it is that of the sync word, the fields and the checksum. */
  z.strictObject({
    kind: z.literal('fixed'),
    sync: hexBytes.optional(),
    length: offset.min(1).optional(),
    end: hexBytes.optional(),
  }),
  /** The frame's length is the field's value plus `adjust`. */
  z.strictObject({
    kind: z.literal('lengthField'),
    sync: hexBytes.optional(),
    field: headerNumber,
    adjust: z.int().min(-64).max(LIMITS.frameBytes),
    maxLength: offset.min(1).optional(),
    end: hexBytes.optional(),
  }),
  /** After `escape` comes a byte XORed with `xor`, as in HDLC. */
  z.strictObject({
    kind: z.literal('delimiter'),
    start: hexBytes.optional(),
    end: hexBytes,
    escape: z.strictObject({ byte: z.int().min(0).max(255), xor: z.int().min(0).max(255) }).optional(),
  }),
  z.strictObject({ kind: z.literal('cobs') }),
  z.strictObject({ kind: z.literal('slip') }),
  z.strictObject({ kind: z.literal('idle'), gapMs: z.number().positive().max(60_000) }),
]);

const crc = z.strictObject({
  width: z.int().min(1).max(32),
  poly: uint32,
  init: uint32,
  refin: z.boolean(),
  refout: z.boolean(),
  xorout: uint32,
});
export type Crc = z.infer<typeof crc>;

/** The checksum is the last thing in the frame, before any `end`. It covers the bytes from `from` up to itself, less `skipLast`. */
const checksum = z.strictObject({
  /** `sum8neg` is the two's complement, and `sum8not` the inverse. `fletcher8` is UBX's, modulo 256; `fletcher16` is modulo 255. */
  kind: z.enum([
    'xor8',
    'sum8',
    'sum8neg',
    'sum8not',
    'sum16',
    'sum32',
    'fletcher8',
    'fletcher16',
    'fletcher32',
    'adler32',
    'crc',
  ]),
  /** A name from the catalogue of CRCs, such as CRC-16/MODBUS, or the parameters. */
  crc: z.union([z.string().max(40), crc]).optional(),
  from: offset.optional(),
  skipLast: offset.optional(),
  byteOrder: byteOrder.optional(),
});

export const FIELD_TYPES = [
  'u8',
  'i8',
  'u16',
  'i16',
  'u24',
  'i24',
  'u32',
  'i32',
  'u64',
  'i64',
  'f16',
  'f32',
  'f64',
  'string',
  'pad',
] as const;

const field = z.strictObject({
  name: z.string().max(LIMITS.labelLength),
  type: z.enum(FIELD_TYPES),
  /** Without it, the field follows the one before. The first follows the sync word, the length and the type. */
  offset: offset.optional(),
  byteOrder: byteOrder.optional(),
  /** An array, with a channel for each item. For `string` and `pad`, the bytes. */
  count: z.int().min(1).max(LIMITS.frameBytes).optional(),
  /** Bit fields that share a word give the same offset. */
  bits: bitRange.optional(),
  /** Names by value, which make it a channel of text. */
  enum: z.record(z.string().regex(/^-?\d+$/), z.string().max(LIMITS.labelLength)).optional(),
  /** Shown = stored × scale + add. */
  scale: z.number().optional(),
  add: z.number().optional(),
  unit: z.string().max(24).optional(),
});

const fields = z.array(field).max(LIMITS.channelsPerSource);

const message = z.strictObject({
  name: z.string().max(LIMITS.labelLength).optional(),
  /** The value of the layout's `typeField`. */
  id: uint32.optional(),
  fields,
  /** Samples that follow one another after `fields`, each with these fields: `count` of them, or as many as fit. */
  batch: z
    .strictObject({ fields: fields.min(1), offset: offset.optional(), count: z.int().min(1).optional() })
    .optional(),
});

export const binaryLayout = z.strictObject({
  kind: z.literal('binary'),
  framing,
  /** For all that does not give its own. Little-endian by default. */
  byteOrder: byteOrder.optional(),
  checksum: checksum.optional(),
  /** Where the id is, if there are several types of message. */
  typeField: headerNumber.optional(),
  messages: z.array(message).min(1).max(256),
});
export type BinaryLayout = z.infer<typeof binaryLayout>;
export type Framing = BinaryLayout['framing'];
export type LayoutMessage = z.infer<typeof message>;
export type LayoutField = z.infer<typeof field>;
export type HeaderNumber = z.infer<typeof headerNumber>;
