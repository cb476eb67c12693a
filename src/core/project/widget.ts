import * as z from 'zod';
import type { ChannelInfo } from '../engine/api';
import { GRID_COLUMNS, TALLEST_ROWS } from './grid';
import { entityId } from './ids';
import { ANALYSIS_WIDGETS } from './widgets/analysis';
import { CONTROL_WIDGETS } from './widgets/controls';
import type { WidgetDefinition } from './widgets/definition';
import { INSTRUMENT_WIDGETS } from './widgets/instruments';
import { MEDIA_WIDGETS } from './widgets/media';
import { PLANT_WIDGETS } from './widgets/plant';
import { SIGNAL_WIDGETS } from './widgets/signals';

export const box = z
  .strictObject({
    x: z.int().min(0),
    y: z.int().min(0).max(10_000),
    w: z.int().min(1),
    h: z.int().min(1).max(TALLEST_ROWS),
  })
  .refine(({ x, w }) => x + w <= GRID_COLUMNS, `The grid has ${GRID_COLUMNS} columns, so x + w must not pass that.`);
export type Box = z.infer<typeof box>;

export const WIDGET_FAMILIES = {
  Signals: SIGNAL_WIDGETS,
  Instruments: INSTRUMENT_WIDGETS,
  'Text and pictures': MEDIA_WIDGETS,
  Controls: CONTROL_WIDGETS,
  Plant: PLANT_WIDGETS,
  Analysis: ANALYSIS_WIDGETS,
};
export const WIDGET_KINDS = {
  ...SIGNAL_WIDGETS,
  ...INSTRUMENT_WIDGETS,
  ...MEDIA_WIDGETS,
  ...CONTROL_WIDGETS,
  ...PLANT_WIDGETS,
  ...ANALYSIS_WIDGETS,
};

export type WidgetKind = keyof typeof WIDGET_KINDS;
export const WIDGET_KIND_NAMES = Object.keys(WIDGET_KINDS) as WidgetKind[];
export type WidgetOptions<Kind extends WidgetKind> = z.infer<(typeof WIDGET_KINDS)[Kind]['options']>;
export type WidgetSpec = { [Kind in WidgetKind]: { kind: Kind } & WidgetOptions<Kind> }[WidgetKind];
export type Widget = WidgetSpec & { workspace: string; box: Box };

export const definitionOf = (kind: WidgetKind): WidgetDefinition => WIDGET_KINDS[kind];

export function optionsOf(spec: WidgetSpec): Record<string, unknown> {
  const { shape } = definitionOf(spec.kind).options;
  return Object.fromEntries(Object.entries(spec).filter(([key]) => Object.hasOwn(shape, key)));
}

const [firstKind, ...otherKinds] = WIDGET_KIND_NAMES.map((kind) =>
  definitionOf(kind).options.safeExtend({ kind: z.literal(kind), workspace: entityId, box }),
);

export const widget = z
  .discriminatedUnion('kind', [firstKind!, ...otherKinds])
  .refine(({ min, max }) => typeof min !== 'number' || typeof max !== 'number' || min < max, {
    path: ['min'],
    message: 'The minimum must be below the maximum.',
  }) as unknown as z.ZodType<Widget>;

/** A widget of a kind to start from, or nothing if the channels do not suit it. They come in order of preference. */
export function specFor(kind: WidgetKind, channels: ChannelInfo[]): WidgetSpec | undefined {
  const definition = definitionOf(kind);
  const { data } = definition.options.safeParse(definition.suggest(channels));
  return data && ({ kind, ...data } as WidgetSpec);
}
