import * as z from 'zod';

export const entityId = z
  .string()
  .regex(/^[A-Za-z0-9][\w-]{0,63}$/, 'Use up to 64 letters, digits, _ and -.')
  .refine((id) => !(id in Object.prototype), 'That id is reserved.');

export const channelId = z
  .string()
  .max(200)
  .regex(/^[^.\s]+\.[^.\s]+$/, 'A channel id is source.name, such as uno.temp.')
  .meta({ input: 'channel' });

export const displayName = z.string().trim().min(1).max(80);
