import { controlShare, encodingOf } from '../files/encoding';
import { bytesOf, textOf } from '../text';

export interface TextFile {
  /** With its byte order mark and line endings as they are. */
  text: string;
  encoding: string;
}

const SNIFFED_BYTES = 8192;
const MOST_CONTROLS = 0.01;

/** Nothing, if the bytes are not text. */
export function decodeFile(bytes: Uint8Array): TextFile | undefined {
  const asUtf8 = textOf(bytes);
  // Judging the encoding takes longer than all else in a search of many files, and nearly all are plain UTF-8.
  const encoding = (/[\0\uFFFD]/.test(asUtf8) && encodingOf(bytes)?.toLowerCase()) || 'utf-8';
  const text = encoding === 'utf-8' ? asUtf8 : new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const pieces = text.slice(0, SNIFFED_BYTES).split(/\0+/);
  const head = pieces.join('');
  // A logger's card is padded with NUL, and a reset puts one into a log now and then.
  const isBinary = pieces.length - 2 > MOST_CONTROLS * head.length || controlShare(bytesOf(head)) > MOST_CONTROLS;
  return isBinary ? undefined : { text, encoding };
}

export function encodeFile({ text, encoding }: TextFile): Uint8Array<ArrayBuffer> {
  if (encoding === 'utf-8') return bytesOf(text);
  if (encoding.startsWith('utf-16')) {
    const view = new DataView(new ArrayBuffer(2 * text.length));
    for (let i = 0; i < text.length; i++) view.setUint16(2 * i, text.charCodeAt(i), encoding === 'utf-16le');
    return new Uint8Array(view.buffer);
  }
  const codePage = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  return Uint8Array.from(text, (character) => {
    const byte = codePage.indexOf(character);
    if (byte < 0) throw new Error(`The file is in an 8-bit encoding that has no "${character}". Write it in ASCII.`);
    return byte;
  });
}
