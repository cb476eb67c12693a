import { viewOf } from '../../bytes';
import { textOf } from '../../text';

export interface WavFormat {
  channelCount: number;
  rateHz: number;
  isFloat: boolean;
  sampleBytes: number;
}

export interface WavHeader extends WavFormat {
  dataStart: number;
  /** Infinite where the writer never filled it in, as when it wrote to a pipe or was stopped. */
  dataBytes: number;
}

const PCM = 1;
const FLOAT = 3;
const EXTENSIBLE = 0xfffe;
/** Programs that stream put a size near the largest signed or unsigned one, rounded down to whole frames. */
const isUnknown = (size: number): boolean => size === 0 || size % 2 ** 31 >= 2 ** 31 - 2 ** 13 || size === 2 ** 31;
const CONVERT = 'Convert it to a PCM or floating-point WAV, as Audacity or sox can.';

export const tagAt = (bytes: Uint8Array, at: number): string => textOf(bytes.subarray(at, at + 4));
export const isWav = (bytes: Uint8Array): boolean =>
  /^(?:RIF[FX]|RF64|BW64)WAVE$/.test(tagAt(bytes, 0) + tagAt(bytes, 8));
export const damagedWav = (cause: string): Error => new Error(`This WAV file is damaged: ${cause}. Export it again.`);

/** Returns nothing if the samples do not begin within `bytes`. Throws if they cannot be read. */
export function readWavHeader(bytes: Uint8Array): WavHeader | undefined {
  if (bytes.length < 12) return undefined;
  if (!isWav(bytes)) throw new Error('This is not a WAV file. Choose another decoder.');
  if (tagAt(bytes, 0) === 'RIFX') throw new Error(`This WAV file is big-endian. ${CONVERT}`);
  const view = viewOf(bytes);
  let format: WavFormat | undefined;
  let longSize: number | undefined;
  for (let at = 12; at + 8 <= bytes.length;) {
    const tag = tagAt(bytes, at);
    const size = view.getUint32(at + 4, true);
    const start = at + 8;
    if (!/^[ -~]{4}$/.test(tag)) throw damagedWav('its header has bytes that are not a chunk');
    if (tag === 'data') {
      if (!format) throw damagedWav('its samples come before their format');
      return { ...format, dataStart: start, dataBytes: longSize || (isUnknown(size) ? Infinity : size) };
    }
    if (start + size + 1 > bytes.length) return undefined;
    if (tag === 'fmt ') format = readFormat(view, start, size);
    if (tag === 'ds64' && size >= 16) longSize = Number(view.getBigUint64(start + 8, true));
    // A chunk of odd size is padded with a zero, which some writers forget.
    at = start + size + (size % 2 === 1 && bytes[start + size] === 0 ? 1 : 0);
  }
  return undefined;
}

function readFormat(view: DataView, at: number, size: number): WavFormat {
  if (size < 16) throw damagedWav('its format chunk is too short');
  const word = (offset: number): number => view.getUint16(at + offset, true);
  const code = word(0) === EXTENSIBLE && size >= 26 ? word(24) : word(0);
  if (code !== PCM && code !== FLOAT) throw new Error(`This WAV file is compressed (format ${code}). ${CONVERT}`);
  const channelCount = word(2);
  const rateHz = view.getUint32(at + 4, true);
  if (channelCount === 0 || rateHz === 0) throw damagedWav('it has no channels or no sample rate');
  // Samples may sit in the top of a wider container.
  const sampleBytes = Math.max(Math.ceil(word(14) / 8), Math.floor(word(12) / channelCount));
  if (!(code === FLOAT ? [4, 8] : [1, 2, 3, 4]).includes(sampleBytes))
    throw new Error(`This WAV file has samples of ${sampleBytes * 8} bits. ${CONVERT}`);
  return { channelCount, rateHz, isFloat: code === FLOAT, sampleBytes };
}
