// Tells the members that frame a packet from those that carry its values.
import type { BinaryLayout, Framing, HeaderNumber } from '../../../project/binaryLayout';
import { fieldBytes } from '../placement';
import { checksumNamedIn, constantBytes, hasRole } from './memberHints';
import type { Member, StructRecord } from './record';

export interface Envelope {
  sync: Member[];
  length: Member | undefined;
  checksum: Member[];
  end: Member[];
}

const MOST_MARKER_BYTES = 16;
/** How many members after the sync word may be the length. */
const HEADER_MEMBERS = 4;

export const bytesIn = (members: Member[]): number => members.reduce((sum, { field }) => sum + fieldBytes(field), 0);
export const endOf = ({ field }: Member): number => field.offset + fieldBytes(field);
const namesOf = (members: Member[]): string => members.map(({ field }) => field.name).join(' and ');

function leading(members: Member[], fits: (member: Member) => boolean): Member[] {
  const count = members.findIndex((member) => !fits(member));
  return count < 0 ? members : members.slice(0, count);
}

export function envelopeIn({ members, tail }: StructRecord): Envelope {
  // In `pack('<BH', 0xAA, t)`, a constant has no name to go by.
  const isLiteral = ({ field, values }: Member): boolean => /^field\d+$/.test(field.name) && values !== undefined;
  const sync = leading(members, (member) => hasRole(member, 'sync') || isLiteral(member));
  const rest = members.slice(sync.length);
  const backwards = tail ? [] : rest.toReversed();
  const end = leading(backwards, (member) => hasRole(member, 'end') || isLiteral(member));
  const checksum = leading(backwards.slice(end.length), (member) => hasRole(member, 'checksum'));
  const length = rest
    .slice(0, HEADER_MEMBERS)
    .find((member) => hasRole(member, 'length') && [1, 2, 4].includes(bytesIn([member])));
  return { sync, length, checksum: checksum.toReversed(), end: end.toReversed() };
}

/** The bytes of members that follow one another with no padding, if all are known. */
export function markerOf(members: Member[], isLittle: boolean): string | undefined {
  const parts = members.map((member) => constantBytes(member, isLittle));
  const size = bytesIn(members);
  const isSolid = size > 0 && endOf(members.at(-1)!) - members[0]!.field.offset === size;
  return isSolid && size <= MOST_MARKER_BYTES && !parts.includes(undefined) ? parts.join(' ') : undefined;
}

/** The framing and checksum that a struct shows by itself, where there is no layout to keep. */
export function layoutAround(record: StructRecord, notes: string[]): BinaryLayout {
  const envelope = envelopeIn(record);
  const isLittle = record.byteOrder !== 'big';
  const sync = markerOf(envelope.sync, isLittle);
  if (sync) notes.push(`The sync word is ${sync}, from ${namesOf(envelope.sync)}.`);
  else if (envelope.sync.length > 0)
    notes.push(
      `${namesOf(envelope.sync)} looks like the sync word, but has no value here. Give one in a comment, as in // 0xA55A.`,
    );
  else
    notes.push(
      'The struct has no sync word, so frames are taken to follow each other with nothing between. If the firmware adds framing or a checksum, set those and fill the struct in again.',
    );

  const checksum = checksumIn(envelope, notes);
  const last = envelope.end.at(-1) ?? envelope.checksum.at(-1);
  const marker = markerOf(envelope.end, isLittle);
  const isTrailerKnown = (envelope.end.length === 0 || marker) && (checksum ?? marker);
  const padding = isTrailerKnown ? record.size - endOf(last!) : 0;
  const end = `${marker ?? ''}${' 00'.repeat(padding)}`.trim();
  const isEndUsable = isTrailerKnown && end.length < 3 * MOST_MARKER_BYTES;
  if (padding > 0)
    notes.push(
      `The padding after ${last!.field.name} is expected as zeros. If it is not sent, shorten the end marker.`,
    );

  const markers = { ...(sync && { sync }), ...(isEndUsable && end && { end }) };
  const framing = lengthFraming(record, envelope, notes) ?? { kind: 'fixed' };
  return {
    kind: 'binary',
    framing: { ...framing, ...markers },
    ...(!isLittle && { byteOrder: 'big' }),
    ...(isEndUsable && checksum && { checksum }),
    messages: [{ fields: [] }],
  };
}

function checksumIn({ checksum: members }: Envelope, notes: string[]): BinaryLayout['checksum'] {
  if (members.length === 0) return undefined;
  const found = checksumNamedIn(
    members.map(({ field, comment }) => `${field.name} ${comment}`).join(' '),
    bytesIn(members),
  );
  const kind = found?.kind === 'crc' ? (found.crc as string) : found?.kind;
  if (kind)
    notes.push(
      `${namesOf(members)} is taken as ${kind} of all the bytes before it. If frames are rejected, check its range.`,
    );
  return found;
}

function lengthFraming(
  { size, tail }: StructRecord,
  { length }: Envelope,
  notes: string[],
): Extract<Framing, { kind: 'lengthField' }> | undefined {
  // A struct of one size needs no length, and what it counts would be a guess.
  if (!length || !tail) return undefined;
  notes.push(
    `${length.field.name} is taken as the number of bytes in the array. If it counts more, lower what is added to it.`,
  );
  const field = { offset: length.field.offset, size: bytesIn([length]) as HeaderNumber['size'] };
  return { kind: 'lengthField', field, adjust: size };
}
