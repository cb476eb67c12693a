import { hasAt, viewOf } from '../bytes';
import { LIMITS } from '../limits';

export const PICTURE_TYPES = ['image/jpeg', 'image/png'] as const;

export interface PictureHeader {
  mediaType: (typeof PICTURE_TYPES)[number];
  width: number;
  height: number;
}

export const JPEG_START = Uint8Array.of(0xff, 0xd8, 0xff);
export const PNG_START = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/** Of the JPEG markers C0 to CF, all but three tables begin a frame header. */
export const isFrameHeader = (marker: number): boolean =>
  marker >> 4 === 0xc && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;

function headerOf(bytes: Uint8Array): PictureHeader | undefined {
  const view = viewOf(bytes);
  if (hasAt(bytes, 0, PNG_START) && bytes.length >= 24)
    return { mediaType: 'image/png', width: view.getUint32(16), height: view.getUint32(20) };
  if (!hasAt(bytes, 0, JPEG_START)) return undefined;
  for (let at = 2; at + 9 <= bytes.length && bytes[at] === 0xff;) {
    if (isFrameHeader(bytes[at + 1]!))
      return { mediaType: 'image/jpeg', width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
    at += bytes[at + 1] === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
  return undefined;
}

/** Asked before decoding, because a few bytes can claim gigabytes of pixels. */
export function checkPicture(bytes: Uint8Array): PictureHeader {
  const header = headerOf(bytes);
  if (!header) throw new Error('That is not a JPEG or PNG picture.');
  const { width, height } = header;
  if (width * height > LIMITS.picturePixels)
    throw new Error(`The picture is ${width} by ${height}, over ${LIMITS.picturePixels / 1e6} million pixels.`);
  return header;
}
