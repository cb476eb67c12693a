import * as z from 'zod';
import { LIMITS } from '../../limits';
import { defineWidget, limit, someChannels, title } from './definition';

/** Widgets that draw many samples. */
export const SIGNAL_WIDGETS = {
  plot: defineWidget({
    label: 'Time plot',
    summary: 'Channels against time',
    size: { w: 12, h: 6 },
    options: z.strictObject({
      title,
      channels: someChannels(LIMITS.channelsPerPlot),
      min: limit('Y minimum'),
      max: limit('Y maximum'),
    }),
    suggest: ([first]) => first && { channels: [first.id] },
  }),
};
