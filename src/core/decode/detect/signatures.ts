// What proves that a stream carries a protocol. Noise passes any one of these about once in 2^32 bytes, or less often.
import { CR, hasAt, viewOf } from '../../bytes';
import type { CanConfig } from '../../project/can';
import type { ProtocolConfig } from '../../project/protocols';
import { createClock } from '../../series/clocks';
import type { FrameFormat } from '../frames/frameFormat';
import { NEEDS_MORE } from '../frames/frameFormat';
import { afterLineEnd, byteTable, isCapital, isLetter, textAt } from '../protocols/ascii';
import { Cbor } from '../protocols/cbor';
import { Dsmr } from '../protocols/dsmr';
import type { ItemReader } from '../protocols/itemTree';
import { ItemTree } from '../protocols/itemTree';
import { isTailAt, LONGEST_FRAME, TAIL_BYTES } from '../protocols/justFloat';
import { Mavlink } from '../protocols/mavlink';
import { MessagePack } from '../protocols/messagePack';
import { Nmea } from '../protocols/nmea';
import { OwnTime } from '../protocols/ownTime';
import { Rtcm } from '../protocols/rtcm';
import { Ubx } from '../protocols/ubx';
import { CHECKSUM_LABEL, isVictronLabel, LONGEST_BLOCK, VeDirect } from '../protocols/veDirect';
import { isDigit } from '../text/numberBytes';
import { canSignatures } from './canSignatures';

/** The bytes [start, end) are frames. It is known as soon as they have come, or one byte later. */
export interface Proof {
  start: number;
  end: number;
}

export type Verdict = Proof | 'undecided' | undefined;

export interface Signature {
  config: ProtocolConfig | CanConfig;
  /** Bytes that every proof has, and that text has few of. */
  triggers: readonly number[];
  /** Rules out most triggers in text by the byte before them, which is quicker than judging. */
  mayFollow?: (previous: number) => boolean;
  /** The same by the byte after. */
  mayPrecede?: (next: number, trigger: number) => boolean;
  /** Looks around a trigger. */
  judge: (bytes: Uint8Array, at: number, isFinal: boolean) => Verdict;
  /** The lines of a protocol of text, which are no readings of their own when their frame is cut or damaged. */
  ownLine?: RegExp;
}

type Check = (bytes: Uint8Array, start: number, end: number) => boolean;

/** One frame with a good checksum. */
function byChecksum(format: FrameFormat, isTelling: Check = () => true): Pick<Signature, 'triggers' | 'judge'> {
  return {
    triggers: format.firstBytes!.filter((byte) => byte !== 0),
    judge: (bytes, start, isFinal) => {
      const length = format.lengthAt(bytes, start, bytes.length, isFinal);
      const end = start + length;
      if (length === NEEDS_MORE || end > bytes.length) return 'undecided';
      return length > 0 && format.isIntact(bytes, start, end) && isTelling(bytes, start, end)
        ? { start, end }
        : undefined;
    },
  };
}

/** Rows such as `$SENSOR1,20,21*3A` stay with the text decoder, which plots them. */
const hasNmeaAddress: Check = (bytes, start, end) => /^.[A-Z]{4,6},/.test(textAt(bytes, start, end));

const NEXT_BLOCK = /^\r\n(?:PID\t0x|H1\t[-\d])/;
const NEXT_BLOCK_BYTES = 8;

/** Its sum has only 8 bits, so the labels have to be Victron's as well. */
function veDirectBlock(format: VeDirect): Signature['judge'] {
  return (bytes, at) => {
    const label = at - 'Chec'.length;
    if (bytes[label] !== CHECKSUM_LABEL[0]) return undefined;
    const end = label + CHECKSUM_LABEL.length + 1;
    if (end > bytes.length) return 'undecided';
    if (!hasAt(bytes, label, CHECKSUM_LABEL)) return undefined;
    for (let start = label - 2; start >= Math.max(0, end - LONGEST_BLOCK); start--) {
      if (bytes[start] !== CR) continue;
      if (format.lengthAt(bytes, start, end) !== end - start) break;
      const isKnown = ({ name }: { name: string }): boolean => isVictronLabel(name);
      if (format.addsUp(bytes, start, end) && format.explain(bytes.subarray(start, end)).filter(isKnown).length >= 2)
        return { start, end };
    }
    // The next block's first label proves it too, before the text decoder has seen any label twice.
    if (end + NEXT_BLOCK_BYTES > bytes.length) return 'undecided';
    return NEXT_BLOCK.test(textAt(bytes, end, end + NEXT_BLOCK_BYTES))
      ? { start: end, end: end + NEXT_BLOCK_BYTES }
      : undefined;
  };
}

const isLikelyReading = (value: number): boolean =>
  !(Math.abs(value) > 1e15) && !(value !== 0 && Math.abs(value) < 1e-20);

/** A frame of likely floats between two tails, after a third tail or the stream's start at the same distance or less. */
function justFloatFrames(bytes: Uint8Array, at: number): Verdict {
  const end = at + 1;
  if (!isTailAt(bytes, end - TAIL_BYTES)) return undefined;
  const view = viewOf(bytes);
  for (let start = end - 2 * TAIL_BYTES; start >= Math.max(TAIL_BYTES, end - LONGEST_FRAME); start -= 4) {
    if (!isLikelyReading(view.getFloat32(start, true))) return undefined;
    if (!isTailAt(bytes, start - TAIL_BYTES)) continue;
    const before = 2 * start - end;
    return before === 0 || isTailAt(bytes, before - TAIL_BYTES) ? { start: before, end } : undefined;
  }
  return undefined;
}

const MAPS_TO_PROVE = 3;
const LONGEST_MAP = 2048;

/** Three maps back to back, each starting with a word for a key, and two of them with the same one. */
function mapsInARow(reader: ItemReader): Omit<Signature, 'config'> {
  const tree = new ItemTree(reader);
  const wordBytes = byteTable(reader.wordBytes);
  return {
    triggers: reader.mapBytes,
    // In UTF-8 text, these lead signs such as ° and accented letters.
    mayFollow: (previous) => previous !== 0xc2 && previous !== 0xc3,
    // After the one-byte head of a small map comes the head of a word.
    mayPrecede: (next, trigger) => trigger >= 0xb8 || wordBytes[next] === 1,
    judge: (bytes, start) => {
      let keys: Set<string> | undefined;
      let end = start;
      for (let count = 0; count < MAPS_TO_PROVE; count++) {
        end = afterLineEnd(bytes, end);
        const limit = Math.min(bytes.length, end + LONGEST_MAP);
        const length = tree.wordMapLengthAt(bytes, end, limit);
        if (length <= 0) return length === NEEDS_MORE && limit < end + LONGEST_MAP ? 'undecided' : undefined;
        (keys ??= new Set()).add(textAt(bytes, end + 1, end + 3));
        end += length;
      }
      return keys!.size < MAPS_TO_PROVE ? { start, end } : undefined;
    },
  };
}

export function createSignatures(): Signature[] {
  const time = new OwnTime({ clock: createClock({ kind: 'arrival' }, 'live') });
  const mavlink = new Mavlink(time);
  return [
    { config: { kind: 'gnss' }, ...byChecksum(new Nmea(time), hasNmeaAddress) },
    { config: { kind: 'gnss' }, ...byChecksum(new Ubx(time)) },
    { config: { kind: 'gnss' }, ...byChecksum(new Rtcm()) },
    {
      config: { kind: 'mavlink' },
      ...byChecksum(mavlink, (bytes, start) => mavlink.isBeyondChance(bytes, start)),
    },
    {
      config: { kind: 'dsmr' },
      ...byChecksum(new Dsmr(time)),
      mayFollow: (previous) => !isLetter(previous) && !isDigit(previous),
      mayPrecede: isCapital,
      ownLine: /^[!/]|\([\w*.:-]*\)\s*$/,
    },
    {
      config: { kind: 'vedirect' },
      triggers: [0x6b],
      mayFollow: (previous) => previous === 0x63,
      mayPrecede: (next) => next === 0x73,
      judge: veDirectBlock(new VeDirect()),
      ownLine: /\t/,
    },
    { config: { kind: 'justfloat' }, triggers: [0x7f], judge: justFloatFrames },
    { config: { kind: 'msgpack' }, ...mapsInARow(new MessagePack()) },
    { config: { kind: 'cbor' }, ...mapsInARow(new Cbor()) },
    ...canSignatures(),
  ];
}
