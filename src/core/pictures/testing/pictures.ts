// Small pictures that cjpeg and ImageMagick wrote: noisy red, blue and green, and a grey thumbnail.
import { readFileSync } from 'node:fs';

const read = (name) => readFileSync(new URL(name, import.meta.url));

/** 48 by 32, with restart markers. */
export const BASELINE = read('baseline.jpg');
/** 40 by 24, in several scans. */
export const PROGRESSIVE = read('progressive.jpg');
/** 16 by 12. */
export const PNG = read('noise.png');

const exif = Buffer.concat([Buffer.from('Exif\0\0'), Buffer.alloc(40), read('thumbnail.jpg')]);
/** BASELINE, with a whole JPEG inside its APP1 segment. */
export const WITH_THUMBNAIL = Buffer.concat([
  Buffer.of(0xff, 0xd8, 0xff, 0xe1, (exif.length + 2) >> 8, (exif.length + 2) & 0xff),
  exif,
  BASELINE.subarray(2),
]);
export const THUMBNAIL_END = 6 + exif.length;

export const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
