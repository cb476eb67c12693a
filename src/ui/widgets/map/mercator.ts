import { clamp } from '../../kit/clamp';

const EQUATOR_M = 40_075_016.686;
/** Where the square world of web maps ends. */
const LAST_LATITUDE = 85.051_128_78;

/** Positions run from 0 to 1 across the world, from its top left. */
export const acrossOf = (longitude: number): number => longitude / 360 + 0.5;

export function downOf(latitude: number): number {
  const radians = (clamp(latitude, -LAST_LATITUDE, LAST_LATITUDE) * Math.PI) / 180;
  return 0.5 - Math.asinh(Math.tan(radians)) / (2 * Math.PI);
}

/** The metres that the world's width stands for, at a place down it. */
export const worldMetresAt = (down: number): number => EQUATOR_M / Math.cosh((0.5 - down) * 2 * Math.PI);

/** A receiver without a fix often prints 0, 0. */
export const isPlace = (latitude: number, longitude: number): boolean =>
  Math.abs(latitude) <= 90 && Math.abs(longitude) <= 360 && (latitude !== 0 || longitude !== 0);

/** The same meridian, in the copy of the world that is nearest to `near`. */
export const nearestCopy = (across: number, near: number): number => across + Math.round(near - across);

/** A track that goes on past the date line without jumping across the world. What is no place is NaN. */
export function trackOf(latitudes: Float64Array, longitudes: Float64Array): Record<'across' | 'down', Float64Array> {
  let previous = 0.5;
  const across = longitudes.map((longitude, i) =>
    isPlace(latitudes[i]!, longitude) ? (previous = nearestCopy(acrossOf(longitude), previous)) : NaN,
  );
  return { across, down: latitudes.map((latitude, i) => (Number.isNaN(across[i]) ? NaN : downOf(latitude))) };
}
