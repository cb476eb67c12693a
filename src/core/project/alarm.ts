import * as z from 'zod';
import { PRIORITIES } from '../alarms/kinds';
import { expression } from './channel';
import { channelId, displayName } from './ids';

const DAY_S = 86_400;
const seconds = (title: string, description?: string): z.ZodNumber =>
  z.number().min(0).max(DAY_S).meta({ title, description });

const name = displayName.meta({ title: 'Name' });
const channel = channelId.meta({ title: 'Channel', input: 'channel' });
const limit = z.number().meta({ title: 'Limit' });
const deadband = z
  .number()
  .min(0)
  .optional()
  .meta({ title: 'Deadband', description: 'How far back inside the limit it must come to clear.' });
const delays = {
  onDelayS: seconds('On delay (s)', 'How long it must last to count.').optional(),
  offDelayS: seconds('Off delay (s)', 'How long it must be over to end.').optional(),
};
const response = {
  priority: z.enum(PRIORITIES).optional().meta({ title: 'Priority' }),
  advice: z.string().trim().max(500).optional().meta({ title: 'What to do' }),
};

/** The settings of each kind. A field with a title appears in the form. */
export const ALARM_SETTINGS = {
  high: z.strictObject({ name, channel, limit, deadband, ...delays, ...response }),
  low: z.strictObject({ name, channel, limit, deadband, ...delays, ...response }),
  rate: z.strictObject({
    name,
    channel,
    limit: limit.meta({ title: 'Limit (per s)' }),
    direction: z.enum(['either', 'rising', 'falling']).optional().meta({ title: 'Direction' }),
    overS: seconds('Over (s)', 'The change is taken over this long. By default, 1 s.').positive().optional(),
    deadband,
    ...delays,
    ...response,
  }),
  expression: z.strictObject({ name, expression, ...delays, ...response }),
  stale: z.strictObject({ name, channel, afterS: seconds('Silent for (s)').positive(), ...response }),
};

const { high, low, rate, stale } = ALARM_SETTINGS;

export const alarm = z.discriminatedUnion('kind', [
  high.extend({ kind: z.literal('high') }),
  low.extend({ kind: z.literal('low') }),
  rate.extend({ kind: z.literal('rate') }).refine((settings) => settings.limit > (settings.deadband ?? 0), {
    path: ['limit'],
    message: 'It must be above 0 and above the deadband. For a fall, set the direction.',
  }),
  ALARM_SETTINGS.expression.extend({ kind: z.literal('expression') }),
  stale.extend({ kind: z.literal('stale') }),
]);
export type Alarm = z.infer<typeof alarm>;
export type AlarmKind = Alarm['kind'];
export type AlarmOf<Kind extends AlarmKind> = Extract<Alarm, { kind: Kind }>;
