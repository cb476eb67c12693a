// J1939 and NMEA 2000. An id is 3 bits of priority, 18 of PGN and 8 of source address.
import type { CanMatching } from '../project/can';
import type { Dbc, Message, Signal } from './dbc';
import { idKey } from './dbc';

/** Below this PDU format, the PGN's last byte is a destination address (PDU1). */
const FIRST_BROADCAST_FORMAT = 240;
export const EVERYONE = 0xff;
/** What a DBC gives for any address. */
const NO_ADDRESS = 0xfe;
const NMEA_PGNS = { first: 126_208, last: 131_071 };

const isAddressed = (id: number): boolean => ((id >> 16) & 0xff) < FIRST_BROADCAST_FORMAT;
export const pgnOf = (id: number): number => (id >> 8) & (isAddressed(id) ? 0x3_ff_00 : 0x3_ff_ff);
export const senderOf = (id: number): number => id & 0xff;
export const destinationOf = (id: number): number => (isAddressed(id) ? (id >> 8) & 0xff : EVERYONE);

/** The id that a message would have had, if it had fitted in one frame. */
export const idOfPgn = (pgn: number, sender: number, destination: number): number =>
  ((isAddressed(pgn << 8) ? (pgn & 0x3_ff_00) | destination : pgn & 0x3_ff_ff) << 8) | sender;

/** By what the DBC declares, or else by its ids. */
export function matchingOf({ protocol, messages }: Dbc): CanMatching {
  const extended = messages.filter(({ isExtended }) => isExtended);
  const most = (holds: (message: Message) => boolean): boolean => 2 * extended.filter(holds).length > extended.length;
  if (/NMEA/i.test(protocol)) return 'NMEA 2000';
  const isByPgn =
    /J1939|ISO.?11783/i.test(protocol) ||
    most(({ id, format }) => format.startsWith('J1939') || senderOf(id) === NO_ADDRESS);
  if (!isByPgn) return 'exact id';
  return most(({ id }) => pgnOf(id) >= NMEA_PGNS.first && pgnOf(id) <= NMEA_PGNS.last) ? 'NMEA 2000' : 'J1939';
}

/** Finds the message of a frame. */
export class MessageIndex {
  private readonly byId = new Map<number, Message>();
  private readonly byPgn = new Map<number, Message[]>();

  constructor(
    readonly dbc: Dbc,
    readonly matching = matchingOf(dbc),
  ) {
    for (const message of dbc.messages) {
      this.byId.set(idKey(message), message);
      const pgn = pgnOf(message.id);
      if (this.isByPgn(message)) (this.byPgn.get(pgn) ?? this.byPgn.set(pgn, []).get(pgn)!).push(message);
    }
  }

  isByPgn({ isExtended }: { isExtended: boolean }): boolean {
    return isExtended && this.matching !== 'exact id';
  }

  /** Of several for one PGN, the one for this sender is best, and then one for any. */
  find(frame: Pick<Message, 'id' | 'isExtended'>): Message | undefined {
    const exact = this.byId.get(idKey(frame));
    if (exact || !this.isByPgn(frame)) return exact;
    const fit = ({ id }: Message): number =>
      (senderOf(id) === senderOf(frame.id) ? 4 : senderOf(id) >= NO_ADDRESS ? 2 : 0) +
      Number(destinationOf(id) === destinationOf(frame.id));
    return this.byPgn.get(pgnOf(frame.id))?.toSorted((a, b) => fit(b) - fit(a))[0];
  }
}

/** From this stored value up, a signal says "not available", "error" or the like. */
export function firstReserved({ bits, type }: Signal, matching: CanMatching): number {
  if (matching === 'exact id' || type === 'float' || bits < 2) return Infinity;
  if (matching === 'NMEA 2000') return 2 ** (type === 'signed' ? bits - 1 : bits) - (bits >= 8 ? 3 : bits >= 4 ? 2 : 1);
  if (type === 'signed') return Infinity;
  return bits >= 8 ? 0xfb * 2 ** (bits - 8) : 2 ** bits - (bits === 3 ? 1 : 2);
}
