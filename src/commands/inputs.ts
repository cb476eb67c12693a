// Arguments that many commands take.
import * as z from 'zod';
import { entityId } from '../core/project/ids';

export const nothing = z.strictObject({});
export const byId = z.strictObject({ id: entityId });
export const switched = z.strictObject({ on: z.boolean() });

/** Seconds on a channel's axis. */
export const range = { from: z.number().optional(), to: z.number().optional() };
export const rangeOrLast = { ...range, lastS: z.number().positive().optional() };

/** A file from the interface, or from a script that has only JSON to send. */
export const givenFile = z
  .strictObject({
    name: z.string().trim().min(1),
    base64: z.string().optional(),
    file: z.instanceof(Blob).optional(),
  })
  .refine(({ base64, file }) => (base64 === undefined) !== (file === undefined), 'Give either base64 or file.');
export type GivenFile = z.output<typeof givenFile>;

export const blobOf = ({ file, base64 }: Omit<GivenFile, 'name'>): Blob =>
  file ?? new Blob([Uint8Array.fromBase64(base64!)]);
