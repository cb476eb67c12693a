import { judgeBaud } from '../discover/judgeBaud';
import { readableShare } from '../discover/texture';

export interface Looks {
  /** As `judgeBaud` words it. */
  looksLike: string;
  readableShare: number;
  /** Set if they are 7-bit text whose parity bit was read as an eighth data bit. */
  parity: 'even' | 'odd' | undefined;
}

const FEWEST_BYTES = 16;
const NEARLY_ALL = 0.97;
/** Plain text has none. */
const FEWEST_HIGH_BITS = 0.1;

const isOdd = (byte: number): boolean => byte.toString(2).replaceAll('0', '').length % 2 === 1;

/** Nothing, if there are too few to tell. */
export function looksOf(bytes: Uint8Array): Looks | undefined {
  if (bytes.length < FEWEST_BYTES) return undefined;
  const shareOf = (has: (byte: number) => boolean): number => bytes.filter(has).length / bytes.length;
  const isSevenBitText =
    shareOf((byte) => byte > 0x7f) > FEWEST_HIGH_BITS && readableShare(bytes.map((byte) => byte & 0x7f)) > NEARLY_ALL;
  const oddShare = shareOf(isOdd);
  const parity = oddShare > NEARLY_ALL ? 'odd' : oddShare < 1 - NEARLY_ALL ? 'even' : undefined;
  const readable = readableShare(bytes);
  return {
    // The baud finder doubts text that has little variety or no lines, which is no sign of a fault here.
    looksLike: readable > NEARLY_ALL ? 'text' : judgeBaud(bytes, 0).looksLike,
    readableShare: readable,
    parity: isSevenBitText ? parity : undefined,
  };
}
