import type { Image, ImageAxis } from '../../data';

/** `applyOperation` has already widened them. */
export const pixelsOf = ({ values }: Image): Float64Array => values as Float64Array;

/** The distance from one pixel to the next. */
export const pitchOf = ({ from, to }: ImageAxis, pixels: number): number =>
  pixels > 1 ? (to - from) / (pixels - 1) : 1;

export const placeOn = (axis: ImageAxis, pixels: number, index: number): number =>
  axis.from + index * pitchOf(axis, pixels);
