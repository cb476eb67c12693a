// The settings of a script that decodes or transforms.
import * as z from 'zod';
import { LIMITS } from '../limits';

export const scriptLanguage = z.enum(['javascript', 'lua']).optional();
const code = z.string().max(LIMITS.scriptLength);
const delimiter = z
  .string()
  .regex(/^(?:[\da-f]{2} ?){1,64}$/i, 'Use 1 to 64 pairs of hex digits, such as "0d 0a".')
  .optional();

const dataset = z.strictObject({
  /** Its channel's id, after the source's. */
  key: z.string().min(1).max(120),
  name: z.string().max(80),
  unit: z.string().max(24).optional(),
  /** Its place in the parser's row, from 1. Without one, its transform makes it. */
  index: z.int().min(1).optional(),
  /** The ids and aliases by which scripts read it. */
  known: z.array(z.union([z.number(), z.string()])).optional(),
  /** A text in it is then a gap. */
  isNumber: z.boolean().optional(),
  transform: z.strictObject({ language: scriptLanguage, code }).optional(),
});

/** What surrounds a parser that was written for Serial Studio. */
export const studioSettings = z.strictObject({
  carrier: z.enum(['modbus-rtu', 'modbus-tcp', 'slcan', 'hid', 'dialogue']).optional(),
  /** The Modbus reads, in hex, of a parser that tells their replies apart only by their turn. */
  round: z.array(z.string().max(24)).max(LIMITS.importedItems).optional(),
  start: delimiter,
  end: delimiter,
  checksum: z.string().max(24).optional(),
  input: z.enum(['text', 'hex', 'base64', 'bytes']),
  datasets: z.array(dataset).max(LIMITS.channelsPerSource),
  tables: z
    .record(
      z.string(),
      z.record(z.string(), z.strictObject({ value: z.union([z.number(), z.string()]), isConstant: z.boolean() })),
    )
    .optional(),
});
export type StudioSettings = z.infer<typeof studioSettings>;

export interface ScriptConfig {
  code: string;
  language?: z.infer<typeof scriptLanguage>;
  studio?: StudioSettings | undefined;
}

/** What did not come through the import of another program's project. */
export const importReport = z.strictObject({
  name: z.string().max(120),
  summary: z.string(),
  notes: z.array(
    z.strictObject({
      kind: z.enum(['todo', 'missing', 'changed', 'unused']),
      subject: z.string(),
      reason: z.string(),
      /** A source that needs another link. */
      source: z.string().optional(),
      code: z.string().optional(),
    }),
  ),
});
export type ImportReport = z.infer<typeof importReport>;
