import * as z from 'zod';
import type { ChannelInfo } from '../../engine/api';
import { LIMITS } from '../../limits';
import { channelSettings } from '../channel';
import { displayName } from '../ids';
import { accelerometerAmong, headingsAmong, named, numeric, sameUnitAsFirst } from './channelGuesses';
import { decimals, defineWidget, limit, oneChannel, someChannels, title } from './definition';

const color = channelSettings.shape.color.unwrap();
const label = displayName.optional().meta({ title: 'Label' });
const scale = { min: limit('Minimum'), max: limit('Maximum'), decimals };
const bands = z
  .array(
    z
      .strictObject({
        from: z.number().optional().meta({ title: 'From' }),
        to: z.number().optional().meta({ title: 'To' }),
        color,
        label,
      })
      .refine(({ from = -Infinity, to = Infinity }) => from < to, { path: ['from'], message: 'It must be below to.' }),
  )
  .max(16)
  .optional()
  .meta({ title: 'Bands', description: 'Coloured ranges. Either end may be left open.' });
export type Band = NonNullable<z.infer<typeof bands>>[number];

const angleUnit = z
  .enum(['degrees', 'radians'])
  .optional()
  .meta({ title: 'Angles in', description: "Degrees, unless the channel's unit is rad." });
const threshold = z.number().optional().meta({ title: 'On from' });

const ids = (channels: ChannelInfo[]): string[] => channels.map(({ id }) => id);
const single = (channels: ChannelInfo[]): { channel: string } | undefined => channels[0] && { channel: channels[0].id };
const percentScale = (first?: ChannelInfo): object => (first?.unit === '%' ? { min: 0, max: 100 } : {});

/** Widgets that show the value of the moment. */
export const INSTRUMENT_WIDGETS = {
  gauge: defineWidget({
    label: 'Gauge',
    summary: 'One value on a dial',
    size: { w: 3, h: 4 },
    options: z.strictObject({ title, channel: oneChannel(), ...scale, bands }),
    suggest: (channels) => single(numeric(channels)),
  }),
  value: defineWidget({
    label: 'Value',
    summary: 'One value as a number',
    size: { w: 3, h: 2 },
    options: z.strictObject({
      title,
      channel: oneChannel(),
      decimals,
      sparkline: z.boolean().optional().meta({ title: 'Sparkline' }),
    }),
    suggest: ([first]) => first && { channel: first.id, ...(!first.isText && { sparkline: true }) },
  }),
  bar: defineWidget({
    label: 'Bars',
    summary: 'Values side by side on one scale',
    size: { w: 4, h: 4 },
    options: z.strictObject({
      title,
      channels: someChannels(LIMITS.channelsPerPlot),
      vertical: z.boolean().optional().meta({ title: 'Vertical' }),
      ...scale,
      bands,
    }),
    suggest(channels) {
      const chosen = sameUnitAsFirst(numeric(channels)).slice(0, 8);
      return chosen[0] && { channels: ids(chosen), ...percentScale(chosen[0]) };
    },
  }),
  compass: defineWidget({
    label: 'Compass',
    summary: 'A heading, clockwise from north',
    size: { w: 3, h: 4 },
    options: z.strictObject({
      title,
      channel: oneChannel('Heading'),
      targetChannel: oneChannel('Target').optional(),
      angleUnit,
    }),
    suggest: (channels) => single([...headingsAmong(channels), ...numeric(channels)]),
  }),
  leds: defineWidget({
    label: 'LED panel',
    summary: 'A light for each channel, or for each bit',
    size: { w: 3, h: 3 },
    options: z.strictObject({
      title,
      channels: someChannels(64),
      threshold: threshold.meta({ title: 'On from', description: 'When empty, anything but 0 is on.' }),
      bits: z.int().min(1).max(32).optional().meta({ title: 'Bits', description: 'A light for each, from bit 0.' }),
      lights: z
        .array(
          z.strictObject({
            label,
            color: color.optional(),
            threshold,
            inverted: z.boolean().optional().meta({ title: 'Inverted' }),
          }),
        )
        .max(256)
        .optional()
        .meta({ title: 'Lights', description: 'Settings for the first light, the second and so on.' }),
    }),
    suggest(channels) {
      const [word] = named(channels, /flags|status|bits|mask|faults/).filter(({ magnitude }) => magnitude > 1);
      const switches = numeric(channels).filter(({ magnitude, unit }) => !unit && [0, 1].includes(magnitude));
      if (word && (word === channels[0] || switches.length === 0))
        return { channels: [word.id], bits: Math.min(32, 8 * Math.ceil(Math.log2(word.magnitude + 1) / 8)) };
      return channels[0] && { channels: ids(switches.length > 0 ? switches.slice(0, 16) : [channels[0]]) };
    },
  }),
  table: defineWidget({
    label: 'Table',
    summary: 'Many values, with their extremes in the time window',
    size: { w: 5, h: 5 },
    options: z.strictObject({ title, channels: someChannels(LIMITS.channelsPerSource), decimals }),
    suggest: (channels) =>
      channels[0] && { title: 'Readings', channels: ids(channels.slice(0, LIMITS.channelsPerSource)) },
  }),
  attitude: defineWidget({
    label: 'Attitude',
    summary: 'Roll and pitch as an artificial horizon',
    size: { w: 3, h: 4 },
    options: z.strictObject({
      title,
      rollChannel: oneChannel('Roll'),
      pitchChannel: oneChannel('Pitch'),
      yawChannel: oneChannel('Yaw').optional(),
      angleUnit,
    }),
    suggest(channels) {
      const [[roll], [pitch], [yaw]] = [
        named(channels, /roll|bank/),
        named(channels, /pitch/),
        headingsAmong(channels),
      ];
      const [first, second] = roll && pitch ? [roll, pitch] : numeric(channels);
      return (
        second && {
          title: 'Attitude',
          rollChannel: first!.id,
          pitchChannel: second.id,
          ...(yaw && { yawChannel: yaw.id }),
        }
      );
    },
  }),
  accelerometer: defineWidget({
    label: 'Accelerometer',
    summary: 'Acceleration as a ball with a trail',
    size: { w: 3, h: 4 },
    options: z.strictObject({
      title,
      xChannel: oneChannel('X, to the right'),
      yChannel: oneChannel('Y, upwards'),
      zChannel: oneChannel('Z').optional(),
      max: z.number().positive().optional().meta({ title: 'Outer ring', description: 'Follows the data when empty.' }),
      decimals,
    }),
    suggest(channels) {
      const [x, y, up] = ids(accelerometerAmong(channels));
      return y === undefined
        ? undefined
        : { title: 'Acceleration', xChannel: x!, yChannel: y, ...(up && { zChannel: up }) };
    },
  }),
};
