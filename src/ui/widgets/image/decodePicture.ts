import { checkPicture } from '../../../core/pictures/header';

/** A bitmap needs no address, so the page's policy can go on refusing every image but the app's own. */
export async function decodePicture(bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytes], { type: checkPicture(bytes).mediaType }));
}
