import type { Axis, Image, ImageAxis } from '../../data';
import type { Moments } from '../../numerics/moments';
import { momentsOf } from '../../numerics/moments';

/** `applyOperation` has already widened them. */
export const pixelsOf = ({ values }: Image): Float64Array => values as Float64Array;

/** The distance from one pixel to the next. */
export const pitchOf = ({ from, to }: ImageAxis, pixels: number): number =>
  pixels > 1 ? (to - from) / (pixels - 1) : 1;

export const placeOn = (axis: ImageAxis, pixels: number, index: number): number =>
  axis.from + index * pitchOf(axis, pixels);

export const MISSING_NOTE = 'Missing pixels were left out, and stay missing.';

export function knownPixels(image: Image): Moments {
  const moments = momentsOf(pixelsOf(image));
  if (moments.count === 0) throw new Error('Every pixel is missing.');
  return moments;
}

/** The same axes, with values of another kind. */
export function withValues(image: Image, values: Float64Array, valueAxis: Axis): Image {
  const { colorRange: _colorRange, ...rest } = image;
  return { ...rest, values, valueAxis };
}
