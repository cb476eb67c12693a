import * as z from 'zod';
import { LIMITS } from '../limits';
import { channelId, displayName, entityId } from '../project/ids';
import { imageId } from '../project/image';
import { namesChannels } from '../project/references';
import { decimals } from '../project/widgets/definition';
import { FARTHEST, LARGEST, SIDES, SMALLEST } from './geometry';

/** Ids are keys, and a key such as `channel` would be taken for an option that names one. */
export const partId = entityId.refine((id) => !namesChannels(id), 'An id cannot be "channel" or end in "Channel".');

const coordinate = (title: string): z.ZodNumber => z.number().min(-FARTHEST).max(FARTHEST).meta({ title });
const length = (title: string): z.ZodOptional<z.ZodNumber> =>
  z.number().min(SMALLEST).max(LARGEST).optional().meta({ title });
const channel = (title: string): z.ZodOptional<typeof channelId> =>
  channelId.optional().meta({ title, input: 'channel' });
const above = (title: string): z.ZodOptional<z.ZodNumber> => z.number().optional().meta({ title });

const label = displayName.optional().meta({ title: 'Label' });
const common = {
  workspace: entityId.optional().meta({ title: 'Links to', input: 'workspace' }),
  x: coordinate('X'),
  y: coordinate('Y'),
  w: length('Width'),
  h: length('Height'),
  rotation: z.literal([0, 90, 180, 270]).optional().meta({ title: 'Rotation' }),
};
const machine = z.strictObject({
  label,
  channel: channel('Channel'),
  above: above('Runs above'),
  showsValue: z.boolean().optional().meta({ title: 'Show value' }),
  decimals,
  ...common,
});

/** The options of each kind of symbol. A field with a title appears in the editor. */
export const SYMBOL_OPTIONS = {
  tank: z.strictObject({
    label,
    channel: channel('Level'),
    min: z.number().optional().meta({ title: 'Empty at' }),
    max: z.number().optional().meta({ title: 'Full at' }),
    decimals,
    ...common,
  }),
  pump: machine,
  valve: machine.extend({ above: above('Open above') }),
  motor: machine,
  fan: machine,
  heater: machine.extend({ above: above('On above') }),
  sensor: z.strictObject({
    label,
    channel: channel('Channel'),
    tag: z.string().trim().max(4).optional().meta({ title: 'Letters', description: 'Such as TT or FT.' }),
    decimals,
    ...common,
  }),
  label: z.strictObject({ label, channel: channel('Channel'), decimals, ...common }),
  image: z.strictObject({ label, image: imageId.optional(), ...common }),
};

export type SymbolKind = keyof typeof SYMBOL_OPTIONS;
export const SYMBOL_KINDS = Object.keys(SYMBOL_OPTIONS) as SymbolKind[];

const { tank, pump, sensor, image } = SYMBOL_OPTIONS;
/** One shape for all kinds, which keeps the schema short for a model. */
export const anySymbol = z.strictObject({
  kind: z.enum(SYMBOL_KINDS),
  ...tank.shape,
  ...pump.shape,
  ...sensor.shape,
  ...image.shape,
});
export type ProcessSymbol = z.infer<typeof anySymbol>;

export const symbol = anySymbol.superRefine(({ kind, ...options }, context) => {
  const { shape } = SYMBOL_OPTIONS[kind];
  for (const key of Object.keys(options))
    if (!(key in shape))
      context.addIssue({
        code: 'custom',
        path: [key],
        message: `A ${kind} has only ${Object.keys(shape).join(', ')}.`,
      });
  if ((options.min ?? 0) >= (options.max ?? 100))
    context.addIssue({
      code: 'custom',
      path: ['max'],
      message: 'Full must be above empty. They are 100 and 0 unless set.',
    });
});

const side = (title: string): z.ZodOptional<z.ZodEnum<{ [Side in (typeof SIDES)[number]]: Side }>> =>
  z.enum(SIDES).optional().meta({ title });

export const pipe = z.strictObject({
  from: partId,
  to: partId,
  channel: channel('Flow').meta({
    title: 'Flow',
    input: 'channel',
    description: 'Without one, it follows the pumps, fans and valves on its line.',
  }),
  above: z.number().min(0).optional().meta({ title: 'Flows above' }),
  fromSide: side('Leaves at'),
  toSide: side('Enters at'),
});
export type Pipe = z.infer<typeof pipe>;

const atMost = (most: number, noun: string): z.core.$ZodCheck<object> =>
  z.refine((parts: object) => Object.keys(parts).length <= most, `A screen can have at most ${most} ${noun}.`);

export const symbols = z.record(partId, symbol).check(atMost(LIMITS.symbolsPerScreen, 'symbols'));
export const pipes = z.record(partId, pipe).check(atMost(LIMITS.pipesPerScreen, 'pipes'));

export interface Screen {
  symbols: Record<string, ProcessSymbol>;
  pipes: Record<string, Pipe>;
}
