import * as z from 'zod';
import { LIMITS } from '../../limits';
import { LOG_LEVELS } from '../../log/levels';
import { channelId, entityId } from '../ids';
import { imageId } from '../image';
import { defineWidget, title } from './definition';

const source = entityId.optional().meta({ title: 'Source', input: 'source', description: 'The first, unless set.' });

const FIRST_PAINTER = `function paint(ctx, width, height, data) {
  const [channel] = data.channels;
  ctx.font = \`600 \${Math.min(height / 2, width / 7)}px system-ui\`;
  ctx.textAlign = 'center';
  ctx.textBaseline = 'middle';
  ctx.fillStyle = channel?.color ?? data.colors.text;
  ctx.fillText(channel?.text ?? 'Hello', width / 2, height / 2);
}
`;

/** Widgets that show text, pictures and the time. */
export const MEDIA_WIDGETS = {
  image: defineWidget({
    label: 'Image',
    summary: "JPEG or PNG frames in a source's bytes, or a picture file",
    size: { w: 4, h: 6 },
    options: z.strictObject({
      title,
      source,
      image: imageId.optional(),
      fill: z.boolean().optional().meta({ title: 'Crop to fill' }),
      turn: z
        .literal([90, 180, 270])
        .optional()
        .meta({ title: 'Turn clockwise', description: 'In degrees.', usual: '0' }),
    }),
    suggest: ([first]) => (first ? { source: first.source } : {}),
  }),
  log: defineWidget({
    label: 'Log',
    summary: "A source's lines of text, coloured by level",
    size: { w: 6, h: 5 },
    options: z.strictObject({
      title,
      source,
      filter: z.string().max(200).optional().meta({ title: 'Filter', description: 'Words to have. -word leaves out.' }),
      level: z.enum(LOG_LEVELS).optional().meta({ title: 'Lowest level', usual: 'all' }),
    }),
    suggest: ([first]) => (first ? { source: first.source } : {}),
  }),
  clock: defineWidget({
    label: 'Clock',
    summary: "The timeline's time",
    size: { w: 3, h: 2 },
    options: z.strictObject({
      title,
      analog: z.boolean().optional().meta({ title: 'With hands' }),
      utc: z.boolean().optional().meta({ title: 'UTC' }),
    }),
    suggest: () => ({}),
  }),
  stopwatch: defineWidget({
    label: 'Stopwatch',
    summary: 'Times a stretch of the timeline, with laps',
    size: { w: 3, h: 3 },
    options: z.strictObject({ title }),
    suggest: () => ({}),
  }),
  note: defineWidget({
    label: 'Note',
    summary: 'Text in Markdown',
    size: { w: 4, h: 3 },
    options: z.strictObject({
      title,
      text: z.string().max(LIMITS.notesLength).optional().meta({ title: 'Text', input: 'text' }),
    }),
    suggest: () => ({}),
  }),
  painter: defineWidget({
    label: 'Painter',
    summary: 'Your own drawing of channels, in JavaScript',
    size: { w: 4, h: 5 },
    options: z.strictObject({
      title,
      channels: z
        .array(channelId)
        .max(LIMITS.channelsPerPlot)
        .optional()
        .meta({ title: 'Channels', input: 'channels' }),
      code: z.string().max(LIMITS.scriptLength).meta({
        input: 'code',
        description:
          'function paint(ctx, width, height, data) on a 2D canvas. data has values[], channels[{name, unit, color, value, text, min, max, times, values}] and colors{text, soft, line, blue…}.',
      }),
    }),
    suggest: ([first]) => ({ code: FIRST_PAINTER, ...(first && { channels: [first.id] }) }),
  }),
};
