import type { Picture } from '../commands/command';
import { LIMITS } from '../core/limits';

/** A drawing stays sharp as a PNG. One that is larger than this is a photograph. */
const MOST_PNG_BYTES = 600_000;
const JPEG_QUALITY = 0.85;

/** Draws it again at a size that models take, which also leaves behind a photograph's place and date. */
export async function pictureForModel(source: ImageBitmapSource): Promise<Picture> {
  const bitmap = await createImageBitmap(source).catch((cause: unknown) => {
    throw new Error('This browser cannot read the picture, or it is damaged. Save it as PNG or JPEG.', { cause });
  });
  const scale = Math.min(1, LIMITS.modelPicturePixels / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [
    Math.max(1, Math.round(bitmap.width * scale)),
    Math.max(1, Math.round(bitmap.height * scale)),
  ];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d')!;
  // Black lines on a clear ground would vanish where the model's side fills it with black.
  Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'high' }).fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const png = await canvas.convertToBlob();
  const blob =
    png.size <= MOST_PNG_BYTES ? png : await canvas.convertToBlob({ type: 'image/jpeg', quality: JPEG_QUALITY });
  return { mediaType: blob.type as Picture['mediaType'], base64: (await blob.bytes()).toBase64() };
}
