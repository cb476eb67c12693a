// What operations take and give. All of it is plain data that can be cloned to a worker or stored.

export interface Axis {
  name: string;
  unit: string;
}

/**
 * What a signal's x is. `seconds` come from a device's clock, a declared rate or a file, and are believed. `arrival` are
 * seconds too, but bunch up on the way, so only their mean spacing counts. Only those two give frequencies in Hz.
 */
export type Basis = 'seconds' | 'arrival' | 'samples' | 'frequency' | 'other';

/** A result may share its arrays with an input, so neither is ever written to. */
export interface Signal {
  kind: 'signal';
  /** It never decreases. */
  x: Float64Array;
  /** NaN is a gap. */
  y: Float64Array;
  xAxis: Axis;
  yAxis: Axis;
  basis: Basis;
  /** How it is best drawn. Without it, as a line on even axes. */
  look?: 'bars' | 'points' | 'logY' | 'logXY';
}

/** `from` and `to` are the centres of the first and last pixel. */
export interface ImageAxis extends Axis {
  from: number;
  to: number;
}

export const COLOR_MAPS = ['viridis', 'inferno', 'gray', 'coolWarm'] as const;
export type ColorMap = (typeof COLOR_MAPS)[number];

export interface Image {
  kind: 'image';
  width: number;
  height: number;
  /** Row after row, from the top. NaN is a missing pixel. */
  values: Float32Array | Float64Array;
  xAxis: ImageAxis;
  /** `from` is the top row. */
  yAxis: ImageAxis;
  valueAxis: Axis;
  colorMap: ColorMap;
  /** The values at the ends of the colour map. Without it, the image's own extremes. */
  colorRange?: { min: number; max: number };
}

export interface TableColumn extends Axis {
  values: Float64Array | string[];
}

export interface Table {
  kind: 'table';
  columns: TableColumn[];
}

export interface DataByKind {
  signal: Signal;
  image: Image;
  table: Table;
}
export type DataKind = keyof DataByKind;
export type Data = DataByKind[DataKind];

export interface Quantity {
  /** For programs, such as `riseTime`. */
  name: string;
  /** For people, such as "Rise time". */
  label: string;
  /** Never NaN or infinite. */
  value: number | null;
  unit: string;
  /** One standard deviation. */
  uncertainty?: number;
  /** Where on x it was found: at a point, or from `at` to `until`. */
  at?: number;
  until?: number;
  /** Why there is no value. */
  reason?: string;
}

/**
 * A fitted curve as a way from a channel's values (the fit's x) to true ones (its y). A line suits the channel's scale and
 * offset. `expression` suits a computed channel, once each `{x}` in it is replaced with the channel's id.
 */
export interface FittedCalibration {
  unit: string;
  expression: string;
  line?: { scale: number; offset: number };
}

export interface Outcome {
  quantities: Quantity[];
  /** The first is the main one. */
  outputs: Record<string, Data>;
  /** Sentences on the time basis, and on what was done about gaps and uneven sampling. */
  notes: string[];
  calibration?: FittedCalibration;
}

const X_AXES = {
  seconds: { name: 'Time', unit: 's' },
  arrival: { name: 'Time', unit: 's' },
  samples: { name: 'Sample', unit: 'samples' },
  frequency: { name: 'Frequency', unit: 'Hz' },
  other: { name: 'x', unit: '' },
} satisfies Record<Basis, Axis>;

export const signalOf = (
  x: Float64Array,
  y: Float64Array,
  yAxis: Axis = { name: 'Value', unit: '' },
  basis: Basis = 'seconds',
): Signal => ({ kind: 'signal', x, y, xAxis: X_AXES[basis], yAxis, basis });

/** An image whose axes count pixels. */
export const imageOf = (
  width: number,
  height: number,
  values: Image['values'],
  valueAxis: Axis = { name: 'Value', unit: '' },
): Image => ({
  kind: 'image',
  width,
  height,
  values,
  xAxis: { name: 'Column', unit: 'px', from: 0, to: width - 1 },
  yAxis: { name: 'Row', unit: 'px', from: 0, to: height - 1 },
  valueAxis,
  colorMap: 'viridis',
});
