import * as z from 'zod';
import { PRIORITIES } from '../../alarms/kinds';
import { pipes, symbols } from '../../process/screen';
import { defineWidget, title } from './definition';

/** Widgets for watching a process. */
export const PLANT_WIDGETS = {
  process: defineWidget({
    label: 'Process screen',
    summary: 'A drawing of tanks, pumps, valves and pipes',
    size: { w: 12, h: 8 },
    options: z.strictObject({
      title,
      symbols: symbols.optional().meta({
        description: 'x and y are centres. A tank is 120 by 180 and most others 60 wide, so keep 160 between them.',
      }),
      pipes: pipes.optional(),
    }),
    suggest: () => ({}),
  }),
  alarms: defineWidget({
    label: 'Alarm list',
    summary: 'The alarms that need attention, or their history',
    size: { w: 6, h: 4 },
    options: z.strictObject({
      title,
      shows: z.enum(['active', 'history']).optional().meta({ title: 'Shows', usual: 'default (active)' }),
      leastPriority: z.enum(PRIORITIES).optional().meta({ title: 'Least priority', usual: 'any' }),
    }),
    suggest: () => ({}),
  }),
};
