import * as z from 'zod';
import { isTooDeep } from '../json';
import { channelId, displayName, entityId } from './ids';

const text = z.string().max(2000);
const maybe = z.number().optional();

/** How an object was made. `scale` and `offset` are the calibration that its channel had then. */
const recipe = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('channel'),
    channel: channelId,
    from: maybe,
    to: maybe,
    scale: maybe,
    offset: maybe,
  }),
  z.strictObject({ kind: z.literal('grid'), channels: z.array(channelId), columns: z.int().min(1), at: maybe }),
  z.strictObject({ kind: z.literal('frame'), source: entityId, at: maybe }),
  z.strictObject({ kind: z.literal('given'), origin: text }),
  z.strictObject({
    kind: z.literal('operation'),
    operation: text,
    inputs: z.array(text).max(8),
    params: z.record(z.string(), z.unknown()).refine((params) => !isTooDeep(params), 'They are nested too deeply.'),
    from: maybe,
    to: maybe,
  }),
]);
export type Recipe = z.infer<typeof recipe>;

/** An object of the Analysis page, less its arrays. */
export const result = z.strictObject({
  name: displayName,
  recipe,
  /** A digest that stands for its arrays, and names them in storage. */
  content: text,
  madeMs: z.number(),
  /** The first is the main one. */
  outputs: z.record(z.string(), z.strictObject({ kind: z.enum(['signal', 'image', 'table']), about: text })),
  quantities: z.array(
    z.object({
      name: text,
      label: text,
      value: z.number().nullable(),
      unit: text,
      uncertainty: maybe,
      at: maybe,
      until: maybe,
      reason: text.optional(),
    }),
  ),
  notes: z.array(text),
  calibration: z
    .object({ unit: text, expression: text, line: z.object({ scale: z.number(), offset: z.number() }).optional() })
    .optional(),
});
export type Result = z.infer<typeof result>;
export type Results = Record<string, Result>;
