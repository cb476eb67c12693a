// What passes between the engine and a script's worker.

export interface DecodeRequest {
  bytes: Uint8Array;
  /** Where `bytes` begin in the stream. */
  offset: number;
  /** Where each read ends, in `bytes`. */
  ends: number[];
  /** When each read ended. */
  endsS: number[];
  /** What was sent to the device, each before the read of that number. */
  sends?: { beforeRead: number; bytes: Uint8Array }[] | undefined;
  /** What follows these bytes. `reopened` also starts the script afresh. */
  after?: 'damaged' | 'reopened' | 'end' | undefined;
}

export interface TransformRequest {
  times: Float64Array;
  values: Float64Array;
}

/** In place of a shape's number. `threw` is followed by the index of its message, and its line in the script. */
export const ROW_CODES = {
  nothing: -1,
  threw: -2,
  tooLong: -3,
  cutOff: -4,
  badChecksum: -5,
  refused: -6,
  outOfTurn: -7,
} as const;

/** One with a key is named exactly so. Any other may have its unit in its name. */
export interface ShapeField {
  name: string;
  isText: boolean;
  key?: string;
  unit?: string | undefined;
}

export interface DecodeReply {
  /**
   * For each frame its start and end in the stream and its count of rows, or a code in place of the count. Each row is the
   * number of its shape, then its values. A text's value is its index in `texts`.
   */
  frames: Float64Array;
  /** The shapes that are new, numbered on from the earlier ones. An array's items have no names. */
  shapes: ShapeField[][];
  texts: string[];
  printed: string[];
  /** The first error of an imported transform, whose channel then has the raw value. */
  complaint?: string | undefined;
}

export interface FailureReply {
  failure: string;
  line: number | undefined;
}

/** A channel as a painter gets it. The arrays cover the time window, thinned to a few hundred points. */
export interface PaintedChannel {
  id: string;
  name: string;
  unit: string;
  color: string;
  /** NaN where there is none. */
  value: number;
  /** The value as the other widgets write it. */
  text: string;
  isStale: boolean;
  min: number;
  max: number;
  times: Float64Array;
  values: Float64Array;
}

export interface PaintRequest {
  /** In CSS pixels. */
  width: number;
  height: number;
  pixelRatio: number;
  data: {
    channels: PaintedChannel[];
    values: number[];
    colors: Record<string, string>;
    fromS: number;
    toS: number;
    timeS: number;
  };
}

/** A painter that only threw is tried again with the next data. One that is stopped is not. */
export type PaintReply<Picture> =
  { picture: Picture } | { problem: string; line: number | undefined; isStopped: boolean };
