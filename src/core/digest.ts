import { bytesOf, hexOf } from './text';

export const sha256 = async (content: string | Uint8Array): Promise<Uint8Array> =>
  new Uint8Array(
    await crypto.subtle.digest('SHA-256', typeof content === 'string' ? bytesOf(content) : content.slice()),
  );

export const digestOf = async (content: string | Uint8Array): Promise<string> =>
  hexOf(await sha256(content)).replaceAll(' ', '');
