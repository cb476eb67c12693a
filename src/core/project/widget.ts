import * as z from 'zod';
import { LIMITS } from '../limits';
import { channelId, displayName, entityId } from './ids';

export const GRID_COLUMNS = 12;
/** The rows that fill the dashboard's height. More scroll. */
export const GRID_ROWS = 12;

export const box = z
  .strictObject({ x: z.int().min(0), y: z.int().min(0).max(10_000), w: z.int().min(1), h: z.int().min(1).max(100) })
  .refine(({ x, w }) => x + w <= GRID_COLUMNS, `The grid has ${GRID_COLUMNS} columns, so x + w must not pass that.`);
export type Box = z.infer<typeof box>;

const title = displayName.optional().meta({ title: 'Title' });
const channel = channelId.meta({ title: 'Channel', input: 'channel' });
const limit = (name: string): z.ZodOptional<z.ZodNumber> =>
  z.number().optional().meta({ title: name, description: 'Follows the data when empty.' });
const decimals = z.int().min(0).max(12).optional().meta({ title: 'Decimals' });

/** One entry for each kind of widget: what can be set, and the size that it starts at. */
export const WIDGET_KINDS = {
  plot: {
    label: 'Time plot',
    size: { w: 12, h: 6 },
    options: z.strictObject({
      title,
      channels: z.array(channelId).min(1).max(LIMITS.channelsPerPlot).meta({ title: 'Channels', input: 'channels' }),
      min: limit('Y minimum'),
      max: limit('Y maximum'),
    }),
  },
  gauge: {
    label: 'Gauge',
    size: { w: 3, h: 4 },
    options: z.strictObject({ title, channel, min: limit('Minimum'), max: limit('Maximum'), decimals }),
  },
  value: { label: 'Value', size: { w: 3, h: 2 }, options: z.strictObject({ title, channel, decimals }) },
} as const;

export type WidgetKind = keyof typeof WIDGET_KINDS;
export const WIDGET_KIND_NAMES = Object.keys(WIDGET_KINDS) as WidgetKind[];
export type WidgetOptions<Kind extends WidgetKind> = z.infer<(typeof WIDGET_KINDS)[Kind]['options']>;
export type WidgetSpec = { [Kind in WidgetKind]: { kind: Kind } & WidgetOptions<Kind> }[WidgetKind];
export type Widget = WidgetSpec & { workspace: string; box: Box };

/** A schema for any kind of widget, with further fields beside its options. */
export function widgetSchemaWith<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<WidgetSpec & z.infer<z.ZodObject<Shape>>, WidgetSpec & z.input<z.ZodObject<Shape>>> {
  const [first, ...rest] = WIDGET_KIND_NAMES.map((kind) =>
    z.strictObject({ kind: z.literal(kind), ...WIDGET_KINDS[kind].options.shape, ...shape }),
  );
  return z.discriminatedUnion('kind', [first!, ...rest]) as never;
}

export const widget = widgetSchemaWith({ workspace: entityId, box }).refine(
  (spec) => !('min' in spec && 'max' in spec) || (spec.min ?? -Infinity) < (spec.max ?? Infinity),
  { path: ['min'], message: 'The minimum must be below the maximum.' },
);

export const channelsOf = (spec: WidgetSpec): string[] => ('channels' in spec ? spec.channels : [spec.channel]);

/** The simplest widget of a kind that shows a channel. */
export const specFor = (kind: WidgetKind, shown: string): WidgetSpec =>
  kind === 'plot' ? { kind, channels: [shown] } : { kind, channel: shown };
