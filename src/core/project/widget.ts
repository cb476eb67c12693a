import * as z from 'zod';
import type { ChannelInfo } from '../engine/api';
import { entityId } from './ids';
import { CONTROL_WIDGETS } from './widgets/controls';
import { INSTRUMENT_WIDGETS } from './widgets/instruments';
import { MEDIA_WIDGETS } from './widgets/media';
import { PLANT_WIDGETS } from './widgets/plant';
import { SIGNAL_WIDGETS } from './widgets/signals';

export const GRID_COLUMNS = 12;
/** The rows that fill the dashboard's height. More scroll. */
export const GRID_ROWS = 12;

export const box = z
  .strictObject({ x: z.int().min(0), y: z.int().min(0).max(10_000), w: z.int().min(1), h: z.int().min(1).max(100) })
  .refine(({ x, w }) => x + w <= GRID_COLUMNS, `The grid has ${GRID_COLUMNS} columns, so x + w must not pass that.`);
export type Box = z.infer<typeof box>;

export const WIDGET_FAMILIES = {
  Signals: SIGNAL_WIDGETS,
  Instruments: INSTRUMENT_WIDGETS,
  'Text and pictures': MEDIA_WIDGETS,
  Controls: CONTROL_WIDGETS,
  Plant: PLANT_WIDGETS,
};
export const WIDGET_KINDS = {
  ...SIGNAL_WIDGETS,
  ...INSTRUMENT_WIDGETS,
  ...MEDIA_WIDGETS,
  ...CONTROL_WIDGETS,
  ...PLANT_WIDGETS,
};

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

/** A widget of a kind to start from, or nothing if the channels do not suit it. They come in order of preference. */
export function specFor(kind: WidgetKind, channels: ChannelInfo[]): WidgetSpec | undefined {
  const { options, suggest } = WIDGET_KINDS[kind];
  const suggested = suggest(channels);
  return suggested && ({ kind, ...options.parse(suggested) } as WidgetSpec);
}
