import { PictureScanner } from '../pictures/scanner';

/** A phone's photo may have a second picture behind it, such as a depth map. */
const PHOTO_NAME = /\.(?:jpe?g|png|mpo)$/i;

/** Whether a file that begins with a picture goes on to another, as a recording of a camera does. */
export function isCameraStream(name: string, head: Uint8Array): boolean {
  if (PHOTO_NAME.test(name) || ![0xff, 0x89].includes(head[0]!)) return false;
  const scanner = new PictureScanner();
  scanner.push(head);
  const begun = scanner.pictures.length + scanner.damaged + Number(scanner.openStart !== undefined);
  return scanner.pictures[0]?.start === 0 && begun > 1;
}
