import { LIMITS } from '../../../core/limits';
import { PICTURE_TYPES } from '../../../core/pictures/header';

const LONGEST_SIDE_PX = 2048;
const JPEG_QUALITY = 0.85;
const SHRINK = 0.7;

/** A file as a picture that a project can keep. A photo is always encoded anew, which drops where it was taken. */
export async function fitPicture(file: File): Promise<Uint8Array> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that can be read. Choose a JPEG, PNG, WebP or GIF file.`);
  });
  const [jpeg, png] = PICTURE_TYPES;
  for (let scale = Math.min(1, LONGEST_SIDE_PX / Math.max(bitmap.width, bitmap.height)); ; scale *= SHRINK) {
    const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    context.imageSmoothingQuality = 'high';
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    const isOpaque = data.every((byte, i) => i % 4 < 3 || byte === 255);
    for (const type of file.type === jpeg ? [jpeg] : isOpaque ? [png, jpeg] : [png]) {
      const encoded = await canvas.convertToBlob({ type, quality: JPEG_QUALITY });
      if (encoded.size <= LIMITS.imageBytes) return encoded.bytes();
    }
  }
}
