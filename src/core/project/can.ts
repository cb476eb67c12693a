// The settings of the CAN decoder, and a CAN frame as a payload.
import * as z from 'zod';
import { LIMITS } from '../limits';
import { displayName } from './ids';

export const canMatching = z.enum(['exact id', 'J1939', 'NMEA 2000']);
export type CanMatching = z.infer<typeof canMatching>;

/** A DBC file as `packDbc` makes it. It is deflated, because every edit copies and saves the project. */
const packedDbc = z.strictObject({
  name: displayName,
  bytes: z.int().min(1).max(LIMITS.dbcBytes),
  base64: z.string().max(LIMITS.packedDbcLength),
});
export type PackedDbc = z.infer<typeof packedDbc>;

export const canDecoder = z.strictObject({
  kind: z.literal('can'),
  dbc: packedDbc.optional().meta({ description: 'Set it with can.setDbc.' }),
  matching: canMatching.optional().meta({
    title: 'Match by',
    usual: 'Automatic',
    description: 'J1939 and NMEA 2000 match by PGN, whoever sends it. By default the DBC decides.',
  }),
});
export type CanConfig = z.infer<typeof canDecoder>;

/** Where a signal stands in a frame, as a DBC gives it: value = stored × scale + add. */
const signalLayout = z.strictObject({
  name: z.string().max(256),
  start: z.int().min(0).max(511),
  bits: z.int().min(1).max(64),
  isBigEndian: z.boolean(),
  type: z.enum(['unsigned', 'signed', 'float']),
  scale: z.number(),
  add: z.number(),
});
export type SignalLayout = z.infer<typeof signalLayout>;

export const canFrameOptions = {
  extended: z.boolean().optional().meta({ description: 'A 29-bit id. Any above 0x7ff is.' }),
  form: z.enum(['remote', 'fd', 'fd with bit rate switch']).optional(),
};

/** It carries its signals' layout, so that another DBC cannot change what an armed sender or a trusted control sends. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- the schema is its own type
export const canPayloadWith = (hexTemplate: z.ZodString, textTemplate: z.ZodString) =>
  z.strictObject({
    kind: z.literal('can'),
    id: z.int().min(0).max(0x1f_ff_ff_ff),
    ...canFrameOptions,
    template: hexTemplate.meta({ description: 'Its data, as for hex. can.payload makes one with DBC signals.' }),
    signals: z
      .array(signalLayout.extend({ value: z.union([z.number(), textTemplate]) }))
      .max(LIMITS.payloadFields)
      .optional(),
  });
export type CanPayload = z.infer<ReturnType<typeof canPayloadWith>>;
