import * as z from 'zod';

// The page's CSP forbids the generated code that zod would otherwise try.
z.config({ jitless: true });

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

/** An id for something that a person has only named. */
export const entityIdFrom = (name: string, fallback: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 48) || fallback;
