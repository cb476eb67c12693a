// A macro can change its own runtime, so nothing that comes from its worker is believed.
import * as z from 'zod';
import { COLOR_MAPS } from '../../core/analysis/data';
import type { Data } from '../../core/analysis/data';
import { parseOrExplain } from '../../core/validation';
import { givenData } from '../analysis/given';

const line = z.int().min(1).optional().catch(undefined);

export const macroMessage = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('begun') }),
  z.object({ kind: z.literal('print'), text: z.string().min(1) }),
  z.object({ kind: z.literal('show'), title: z.unknown().optional(), items: z.array(z.unknown()), line }),
  z.object({ kind: z.literal('ask'), id: z.int(), name: z.string(), input: z.record(z.string(), z.unknown()) }),
  z.object({ kind: z.literal('ended'), failure: z.string().max(4000).optional(), line }),
]);
export type MacroMessage = z.infer<typeof macroMessage>;

const imageAxis = z.object({ name: z.string().max(80), unit: z.string().max(24), from: z.number(), to: z.number() });
const imageLook = z.object({
  xAxis: imageAxis.exactOptional(),
  yAxis: imageAxis.exactOptional(),
  colorMap: z.enum(COLOR_MAPS).exactOptional(),
  colorRange: z.object({ min: z.number(), max: z.number() }).exactOptional(),
});

/** An operation's image, such as a spectrogram, keeps its axes on its way through a macro. */
export function dataFrom(value: unknown): Data {
  if (!['signal', 'image', 'table'].includes(Object(value).kind as string))
    throw new Error('It needs a signal, table or image. Make one with sonde.signal, or use the output of an outcome.');
  const data = parseOrExplain(givenData, value);
  return data.kind === 'image' ? { ...data, ...parseOrExplain(imageLook, value) } : data;
}
