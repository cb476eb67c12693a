import * as z from 'zod';
import { LIMITS } from '../limits';
import { COLOR_NAMES } from './colors';
import { channelId, displayName } from './ids';

export const channelSettings = z
  .strictObject({
    name: displayName.meta({ title: 'Name' }),
    unit: z.string().trim().max(24).meta({ title: 'Unit' }),
    color: z
      .string()
      .regex(
        new RegExp(`^(?:${COLOR_NAMES.join('|')}|#[\\da-fA-F]{6})$`),
        `Use #rrggbb or one of ${COLOR_NAMES.join(', ')}.`,
      )
      .meta({ title: 'Colour', input: 'color' }),
    scale: z
      .number()
      .refine((scale) => scale !== 0, 'A scale of 0 would erase the signal.')
      .meta({ title: 'Scale', description: 'Shown = printed × scale + offset.' }),
    offset: z.number().meta({ title: 'Offset' }),
  })
  .partial();

export const averageSamples = z.int().min(2).max(LIMITS.averageSamples).meta({ title: 'Samples' });

export const computedChannel = z.strictObject({
  kind: z.literal('movingAverage'),
  input: channelId,
  samples: averageSamples,
});
export type ComputedChannel = z.infer<typeof computedChannel>;
