import * as z from 'zod';
import { decimals, defineWidget, limit, oneChannel, title } from './definition';

/** Widgets that show the value of the moment. */
export const INSTRUMENT_WIDGETS = {
  gauge: defineWidget({
    label: 'Gauge',
    summary: 'One value on a dial',
    size: { w: 3, h: 4 },
    options: z.strictObject({ title, channel: oneChannel(), min: limit('Minimum'), max: limit('Maximum'), decimals }),
    suggest: ([first]) => first && { channel: first.id },
  }),
  value: defineWidget({
    label: 'Value',
    summary: 'One value as a number',
    size: { w: 3, h: 2 },
    options: z.strictObject({ title, channel: oneChannel(), decimals }),
    suggest: ([first]) => first && { channel: first.id },
  }),
};
