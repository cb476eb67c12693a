import * as z from 'zod';
import { BUILT_IN, namesIn, parseExpression } from '../computed/expression';
import { LIMITS } from '../limits';
import { messageOf } from '../text';
import { COLOR_NAMES } from './colors';
import { channelId, displayName } from './ids';
import { scriptLanguage } from './script';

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

export const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w{0,63}$/, 'Use up to 64 letters, digits and _, and do not start with a digit.')
  .refine((name) => !BUILT_IN.has(name) && !(name in Object.prototype), 'That name is reserved.');

function expressionProblem(text: string): string | undefined {
  try {
    const { length } = namesIn(parseExpression(text), 'channel');
    if (length === 0) return 'It needs a channel, whose times it takes. Write one as source.name, such as uno.temp.';
    return length > LIMITS.expressionChannels ? `It can use at most ${LIMITS.expressionChannels} channels.` : undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export const expression = z
  .string()
  .max(LIMITS.expressionLength, { abort: true })
  .superRefine((text, context) => {
    const problem = expressionProblem(text);
    if (problem) context.addIssue(problem);
  });

const points = z
  .array(z.array(z.number()).length(2, 'A point is two numbers: the input, then the output.'))
  .min(2, 'A table needs at least two points.')
  .max(LIMITS.tablePoints)
  .refine((all) => new Set(all.map(([x]) => x)).size === all.length, 'Two points have the same input.');

const positive = (title: string, description?: string): z.ZodNumber =>
  z.number().positive().meta({ title, description });
const input = channelId.meta({ title: 'Input', input: 'channel' });
const order = z.int().min(1).max(LIMITS.filterOrder).optional().meta({ title: 'Order' });
const rateHz = positive(
  'Sample rate (Hz)',
  'Give it if the device samples evenly but its times are uneven.',
).optional();
const cutoff = { input, cutoffHz: positive('Cutoff (Hz)'), order, rateHz };

const kind = <Kind extends string, Shape extends z.ZodRawShape>(
  name: Kind,
  shape: Shape,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Shape, z.core.$strict> =>
  z.strictObject({ kind: z.literal(name), ...shape });

/** A field with a title appears in the form. */
export const computedChannel = z.discriminatedUnion('kind', [
  kind('expression', {
    expression,
    holdS: positive('Hold for (s)', 'A slower input counts as a gap once its last value is this old.').optional(),
  }),
  kind('table', {
    input,
    points,
    outside: z.enum(['clamp', 'extend', 'gap']).optional().meta({
      title: 'Beyond the ends',
      description: 'Hold the end values (the default), extend the end lines, or leave gaps.',
    }),
  }),
  kind('movingAverage', { input, samples: averageSamples }),
  kind('median', { input, samples: z.int().min(2).max(LIMITS.medianSamples).meta({ title: 'Samples' }) }),
  kind('ema', {
    input,
    alpha: z.number().positive().max(1).meta({ title: 'Alpha', description: 'The weight of each new sample.' }),
  }),
  kind('lowPass', cutoff),
  kind('highPass', cutoff),
  kind('bandPass', { input, lowHz: positive('From (Hz)'), highHz: positive('To (Hz)'), order, rateHz }).refine(
    ({ lowHz, highHz }) => lowHz < highHz,
    { path: ['lowHz'], message: 'The band must start below where it ends.' },
  ),
  kind('notch', {
    input,
    centerHz: positive('Centre (Hz)'),
    q: positive('Q', 'The centre divided by the width.').optional(),
    rateHz,
  }),
  kind('derivative', { input, rateHz }),
  kind('integral', { input, rateHz }),
  kind('unwrap', { input, period: positive('Period', '360 for degrees, 6.283185307 for radians, 65536 for 16 bits.') }),
  kind('script', { input, code: z.string().min(1).max(LIMITS.scriptLength), language: scriptLanguage }),
]);
export type ComputedChannel = z.infer<typeof computedChannel>;
export type ComputedKind = ComputedChannel['kind'];
