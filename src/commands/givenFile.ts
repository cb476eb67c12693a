import * as z from 'zod';

/** A file from the interface, or from a script that has only JSON to send. */
export const givenFile = z
  .strictObject({
    name: z.string().trim().min(1),
    base64: z.string().optional(),
    file: z.instanceof(Blob).optional(),
  })
  .refine(({ base64, file }) => (base64 === undefined) !== (file === undefined), 'Give either base64 or file.');
