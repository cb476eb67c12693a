import * as z from 'zod';
import { WINDOW_NAMES } from '../../analysis/windows';
import { isClockName } from '../../decode/time/timeNames';
import type { ChannelInfo } from '../../engine/api';
import { LIMITS } from '../../limits';
import { tileAddress } from '../tileAddress';
import { axesAmong, gridAmong, numeric, positionAmong } from './channelGuesses';
import { defineWidget, limit, oneChannel, someChannels, title } from './definition';

const flag = (name: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().meta({ title: name });
const positive = (name: string, description: string): z.ZodOptional<z.ZodNumber> =>
  z.number().min(1e-9).max(1e12).optional().meta({ title: name, description });

const yLimits = { min: limit('Y minimum'), max: limit('Y maximum') };
const lastS = positive('Last seconds', 'The range on show when empty.');

/** For `refine`: that a pair of limits is in order. */
const inOrder = (low: string, high: string): [(options: object) => boolean, { path: string[]; message: string }] => [
  (options) => !((options as Record<string, number>)[low]! >= (options as Record<string, number>)[high]!),
  { path: [low], message: 'The minimum must be below the maximum.' },
];

const transform = {
  fftSize: z
    .literal(Array.from({ length: 13 }, (_, i) => 16 << i))
    .optional()
    .meta({ title: 'FFT size' }),
  window: z.enum(WINDOW_NAMES).optional().meta({ title: 'Window', description: 'Hann when empty.', usual: 'default' }),
  rateHz: positive('Sample rate (Hz)', 'Taken from the times when empty.'),
  maxHz: positive('Highest frequency (Hz)', 'Half the rate when empty.'),
  keepMean: flag('Keep the mean'),
};

const signalIn = (channels: ChannelInfo[]): string | undefined =>
  (numeric(channels).find(({ name }) => !isClockName(name)) ?? numeric(channels)[0])?.id;
const asList = (id: string | undefined): { channels: string[] } | undefined => (id ? { channels: [id] } : undefined);
const asOne = (id: string | undefined): { channel: string } | undefined => (id ? { channel: id } : undefined);

/** Widgets that draw many samples. */
export const SIGNAL_WIDGETS = {
  plot: defineWidget({
    label: 'Time plot',
    summary: 'Channels against time',
    size: { w: 12, h: 6 },
    options: z
      .strictObject({
        title,
        channels: someChannels(LIMITS.channelsPerPlot),
        ...yLimits,
        log: flag('Log scale'),
        steps: flag('Draw as steps'),
        rightChannels: z
          .array(oneChannel())
          .max(LIMITS.channelsPerPlot)
          .optional()
          .meta({ title: 'On the right axis', input: 'channels' }),
        rightMin: limit('Right minimum'),
        rightMax: limit('Right maximum'),
        rightLog: flag('Log scale on the right'),
      })
      .refine(...inOrder('rightMin', 'rightMax')),
    suggest: ([first]) => asList(first?.id),
  }),
  scope: defineWidget({
    label: 'Oscilloscope',
    summary: 'A waveform held still by an edge trigger',
    size: { w: 6, h: 6 },
    options: z.strictObject({
      title,
      channels: someChannels(LIMITS.channelsPerScope),
      trigger: z.enum(['auto', 'normal', 'single']).optional().meta({ title: 'Trigger mode' }),
      triggerChannel: oneChannel('Trigger on').optional().meta({ usual: 'the first' }),
      slope: z.enum(['rising', 'falling']).optional().meta({ title: 'Slope', usual: 'default (rising)' }),
      level: limit('Level'),
      hysteresis: z
        .number()
        .min(0)
        .optional()
        .meta({ title: 'Hysteresis', description: '5% of the swing when empty.' }),
      spanS: positive('Sweep (s)', 'A few hundred samples when empty.'),
      preTrigger: z
        .number()
        .min(0)
        .max(1)
        .optional()
        .meta({ title: 'Part before the trigger', description: 'From 0 to 1; 0.2 when empty.' }),
      ...yLimits,
    }),
    suggest: (channels) => asList(signalIn(channels)),
  }),
  xy: defineWidget({
    label: 'XY plot',
    summary: 'One channel against another',
    size: { w: 4, h: 6 },
    options: z
      .strictObject({
        title,
        xChannel: oneChannel('X'),
        yChannel: oneChannel('Y'),
        lastS,
        dots: flag('Dots only'),
        sameScale: flag('Same scale on both axes'),
        xMin: limit('X minimum'),
        xMax: limit('X maximum'),
        ...yLimits,
      })
      .refine(...inOrder('xMin', 'xMax')),
    suggest(channels) {
      const [xChannel, yChannel] = axesAmong(channels, 2) ?? [];
      return xChannel && yChannel ? { xChannel, yChannel } : undefined;
    },
  }),
  spectrum: defineWidget({
    label: 'Spectrum',
    summary: 'Amplitude against frequency, with its peak',
    size: { w: 6, h: 6 },
    options: z.strictObject({
      title,
      channels: someChannels(LIMITS.channelsPerScope),
      linear: flag('Linear, not dB'),
      logFrequency: flag('Log frequency'),
      ...transform,
      lastS,
      ...yLimits,
    }),
    suggest: (channels) => asList(signalIn(channels)),
  }),
  waterfall: defineWidget({
    label: 'Waterfall',
    summary: 'How a spectrum changes over time',
    size: { w: 6, h: 6 },
    options: z.strictObject({
      title,
      channel: oneChannel(),
      ...transform,
      min: limit('Lowest level (dB)'),
      max: limit('Highest level (dB)'),
    }),
    suggest: (channels) => asOne(signalIn(channels)),
  }),
  histogram: defineWidget({
    label: 'Histogram',
    summary: 'How often each value occurs',
    size: { w: 4, h: 5 },
    options: z.strictObject({
      title,
      channel: oneChannel(),
      bins: z.int().min(1).max(LIMITS.histogramBins).optional().meta({ title: 'Bins', usual: 'auto' }),
      min: limit('Minimum'),
      max: limit('Maximum'),
      log: flag('Log scale'),
      lastS,
    }),
    suggest: (channels) => asOne(signalIn(channels)),
  }),
  heatmap: defineWidget({
    label: 'Heat map',
    summary: 'A grid of channels as colours, row by row',
    size: { w: 4, h: 6 },
    options: z.strictObject({
      title,
      channels: someChannels(LIMITS.channelsPerSource),
      columns: z.int().min(1).max(LIMITS.channelsPerSource).optional().meta({ title: 'Columns', usual: 'auto' }),
      min: limit('Minimum'),
      max: limit('Maximum'),
      smooth: flag('Smooth'),
    }),
    suggest(channels) {
      const grid = gridAmong(channels);
      return grid && { title: 'Heat map', channels: grid };
    },
  }),
  states: defineWidget({
    label: 'State timeline',
    summary: 'Text or whole numbers as bands over time',
    size: { w: 12, h: 3 },
    options: z.strictObject({
      title,
      channels: someChannels(LIMITS.channelsPerPlot),
      stateNames: z
        .string()
        .max(2000)
        .regex(/^\s*-?\d+\s*=[^,=]+(,\s*-?\d+\s*=[^,=]+)*$/, 'Write it like 0=Idle, 1=Running.')
        .optional()
        .meta({ title: 'Names of states', description: 'Such as 0=Idle, 1=Running.' }),
    }),
    suggest: (channels) =>
      asList((channels.find(({ isText, name }) => isText || /state|mode|status/i.test(name)) ?? channels[0])?.id),
  }),
  trace3d: defineWidget({
    label: '3D trace',
    summary: 'Three channels as a path in space',
    size: { w: 4, h: 6 },
    options: z.strictObject({
      title,
      xChannel: oneChannel('X'),
      yChannel: oneChannel('Y'),
      zChannel: oneChannel('Z (up)'),
      lastS,
      dots: flag('Dots only'),
      sameScale: flag('Same scale on all axes'),
    }),
    suggest(channels) {
      const [xChannel, yChannel, zChannel] = axesAmong(channels, 3) ?? [];
      return xChannel && yChannel && zChannel ? { xChannel, yChannel, zChannel } : undefined;
    },
  }),
  map: defineWidget({
    label: 'Map',
    summary: 'A track from latitude and longitude in degrees',
    size: { w: 6, h: 6 },
    options: z.strictObject({
      title,
      latitudeChannel: oneChannel('Latitude'),
      longitudeChannel: oneChannel('Longitude'),
      lastS: positive('Last seconds', 'The whole track so far when empty.'),
      tileUrl: tileAddress.optional().meta({
        title: 'Tile address',
        description: 'OpenStreetMap when empty. Only the user can agree to load it.',
      }),
      attribution: z.string().max(200).optional().meta({ title: 'Credit for the tiles' }),
    }),
    suggest(channels) {
      const position = positionAmong(channels);
      return position && { title: 'Track', latitudeChannel: position[0], longitudeChannel: position[1] };
    },
  }),
};
