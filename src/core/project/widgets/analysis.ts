import * as z from 'zod';
import { defineWidget, title } from './definition';

export const ANALYSIS_WIDGETS = {
  result: defineWidget({
    label: 'Result',
    summary: 'A result of the Analysis page',
    size: { w: 6, h: 6 },
    options: z.strictObject({
      title,
      result: z.string().max(200).optional(),
      shows: z.enum(['plot', 'quantities']).optional().meta({ title: 'Only' }),
    }),
    suggest: () => ({}),
  }),
};
