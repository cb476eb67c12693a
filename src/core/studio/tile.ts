import type { WidgetKind } from '../project/widget';
import type { Dataset, Group } from './groups';

/** How a workspace names each kind of widget. */
export const TYPES = {
  terminal: 0,
  grid: 1,
  multiplot: 2,
  accelerometer: 3,
  gyro: 4,
  map: 5,
  space: 6,
  fft: 7,
  leds: 8,
  plot: 9,
  bar: 10,
  gauge: 11,
  compass: 12,
  meter: 13,
  clock: 14,
  stopwatch: 15,
  web: 16,
  image: 18,
  controls: 19,
  waterfall: 21,
  painter: 22,
  bars: 90,
  extension: 100,
};

/** The types from `image` to `painter` moved up each time that one was added before them. Newest first. */
export const TYPE_SHIFTS = [0, 1, 2, 3, 4];

/** Today's number for a type, in a file whose numbers are lower by `shift`. */
export const shifted = (type: number, shift: number): number =>
  type + shift >= TYPES.image && type + shift <= TYPES.painter ? type + shift : type;

export type Spec = { kind: WidgetKind; title: string } & Record<string, unknown>;

/** One widget of Serial Studio's, which may take several of Sonde's. */
export interface Tile {
  type: number;
  group: Group;
  dataset?: Dataset;
  specs: Spec[];
}

export const channelsOf = (datasets: Dataset[]): string[] => [...new Set(datasets.map(({ channel }) => channel!))];
export const chunks = <Item>(items: Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
