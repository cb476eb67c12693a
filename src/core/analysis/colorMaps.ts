import type { ColorMap, Image } from './data';
import { momentsOf } from './numerics/moments';

/** Evenly spaced points along each map, as 0xRRGGBB. */
const STOPS: Record<ColorMap, number[]> = {
  viridis: [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725],
  inferno: [0x000004, 0x210c4a, 0x57106e, 0x8a226a, 0xbc3754, 0xe45a31, 0xf98e09, 0xf9cb35, 0xfcffa4],
  gray: [0x000000, 0xffffff],
  coolWarm: [0x3b4cc0, 0x8db0fe, 0xdddddd, 0xf49a7b, 0xb40426],
};

/** Red, green and blue for a place from 0 to 1. */
export function colorAt(colorMap: ColorMap, place: number): number[] {
  const stops = STOPS[colorMap];
  const along = place * (stops.length - 1);
  const stop = Math.min(stops.length - 2, Math.floor(along));
  return [16, 8, 0].map((shift) => {
    const [from, to] = [(stops[stop]! >> shift) & 255, (stops[stop + 1]! >> shift) & 255];
    return Math.round(from + (to - from) * (along - stop));
  });
}

/** The bytes for an ImageData. Missing pixels are clear. */
export function rgbaOf({ values, colorMap, colorRange }: Image): Uint8ClampedArray<ArrayBuffer> {
  const { min, max } = colorRange ?? momentsOf(Float64Array.from(values));
  const bytes = Uint8Array.from(Array.from({ length: 256 }, (_, i) => [...colorAt(colorMap, i / 255), 255]).flat());
  const colors = new Uint32Array(bytes.buffer);
  const pixels = new Uint32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const place = max > min ? (values[i]! - min) / (max - min) : 0.5;
    if (!Number.isNaN(values[i])) pixels[i] = colors[Math.round(255 * Math.min(1, Math.max(0, place)))]!;
  }
  return new Uint8ClampedArray(pixels.buffer);
}
