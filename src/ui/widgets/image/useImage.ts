import { useEffect, useState } from 'react';
import { useProject } from '../../app';
import { decodePicture } from './decodePicture';

/** One of the project's pictures, ready to draw. Nothing while it loads, and if it is missing or damaged. */
export function useImage(id: string | undefined): ImageBitmap | undefined {
  const base64 = useProject(({ project }) => (id === undefined ? undefined : project.images[id]?.base64));
  const [decoded, setDecoded] = useState<{ base64: string; bitmap: ImageBitmap }>();
  useEffect(() => {
    if (base64 === undefined) return undefined;
    let isWanted = true;
    const decode = async (): Promise<void> => {
      const bitmap = await decodePicture(Uint8Array.fromBase64(base64));
      if (isWanted) setDecoded({ base64, bitmap });
    };
    decode().catch(() => undefined);
    return () => void (isWanted = false);
  }, [base64]);
  return decoded?.base64 === base64 ? decoded?.bitmap : undefined;
}
