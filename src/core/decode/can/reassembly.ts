// Messages that take several frames.
import { destinationOf, idOfPgn, pgnOf, senderOf } from '../../can/pgn';

const PART_BYTES = 7;
/** Whether a frame ended a message, belongs to one that goes on, or follows a frame that was missed. */
export type Progress = 'whole' | 'part' | 'broken';

class Assembly {
  readonly data: Uint8Array;
  length = 0;
  /** The number of the part that is due, or -1. */
  protected due = -1;
  private filled = 0;

  constructor(mostBytes: number) {
    this.data = new Uint8Array(mostBytes);
  }

  protected begin(length: number): void {
    this.length = length;
    this.filled = 0;
    this.due = length <= this.data.length ? 1 : -1;
  }

  protected fill(frame: Uint8Array, from: number, frameLength: number): Progress {
    const wanted = Math.min(8 - from, this.length - this.filled);
    if (from + wanted > frameLength) return this.abandon();
    for (let i = 0; i < wanted; i++) this.data[this.filled++] = frame[from + i]!;
    if (this.filled < this.length) return 'part';
    this.due = -1;
    return 'whole';
  }

  abandon(): Progress {
    this.due = -1;
    return 'broken';
  }
}

/** NMEA 2000: each frame begins with 3 bits of sequence and 5 of its number, and the first goes on with the length. */
export class FastPacket extends Assembly {
  private sequence = 0;

  constructor() {
    super(6 + 31 * PART_BYTES);
  }

  add(frame: Uint8Array, length: number): Progress {
    const [sequence, number] = [frame[0]! >> 5, frame[0]! & 0x1f];
    if (number === 0 && length >= 2) {
      this.begin(frame[1]!);
      this.sequence = sequence;
      return this.due < 0 ? 'broken' : this.fill(frame, 2, length);
    }
    return number === this.due++ && sequence === this.sequence ? this.fill(frame, 1, length) : this.abandon();
  }
}

const [CONNECTION_PGN, DATA_PGN] = [0xec_00, 0xeb_00];
const [REQUEST_TO_SEND, BROADCAST] = [16, 32];

export const isTransport = (id: number): boolean => pgnOf(id) === CONNECTION_PGN || pgnOf(id) === DATA_PGN;

/** J1939's transport protocol between two addresses: an announcement with the length and the PGN, then numbered parts. */
export class Transfer extends Assembly {
  /** Of the message inside. */
  id = 0;

  constructor() {
    super(255 * PART_BYTES);
  }

  add(id: number, frame: Uint8Array, length: number): Progress {
    if (pgnOf(id) === DATA_PGN) {
      // A receiver may ask for parts again.
      if (frame[0]! > 0 && frame[0]! < this.due) return 'part';
      return frame[0] === this.due++ ? this.fill(frame, 1, length) : this.abandon();
    }
    if (length === 8 && (frame[0] === REQUEST_TO_SEND || frame[0] === BROADCAST)) {
      this.begin(frame[1]! | (frame[2]! << 8));
      this.id = idOfPgn(frame[5]! | (frame[6]! << 8) | (frame[7]! << 16), senderOf(id), destinationOf(id));
    }
    return 'part';
  }
}
