import { joinBytes } from '../bytes';
import { LIMITS } from '../limits';
import { grouped, sizeOf, textOf } from '../text';
import {
  ACK,
  ANSWER_MS,
  cancellingOnFailure,
  checkOf,
  controlReader,
  EOT,
  LONG_BLOCK,
  NAK,
  QUIET_MS,
  SHORT_BLOCK,
  SOH,
  START_MS,
  STX,
  TRIES,
  WANTS_CRC,
} from './blocks';
import type { ReceiveProtocol, TransferFile } from './files';
import { plainName } from './files';
import type { Wire } from './wire';

const REQUEST_MS = 3000;
/** An XMODEM sender that has ignored this many requests for a CRC knows only the checksum. */
const CRC_REQUESTS = 4;
const BYTE_GAP_MS = 2000;

interface Block {
  number: number;
  data: Uint8Array;
}
type Arrival = Block | 'end' | 'damage' | 'silence';

/** Hands over each file as soon as it is whole, so that a later failure does not cost it. */
export function receiveFiles(wire: Wire, protocol: ReceiveProtocol, keep: (file: TransferFile) => void): Promise<void> {
  const receiver = new Receiver(wire, protocol);
  return cancellingOnFailure(wire, async () => {
    if (protocol !== 'ymodem') return keep({ name: '', bytes: await receiver.content(undefined) });
    for (let count = 0, header; (header = await receiver.header()); count++) {
      if (count === LIMITS.transferFiles) throw new Error(`One transfer can bring ${LIMITS.transferFiles} files.`);
      keep({ name: header.name, bytes: await receiver.content(header.size) });
    }
  });
}

class Receiver {
  private usesCrc: boolean;
  private room: number = LIMITS.transferBytes;

  constructor(
    private readonly wire: Wire,
    private readonly protocol: ReceiveProtocol,
  ) {
    this.usesCrc = protocol !== 'xmodem-checksum';
  }

  /** Nothing, at the end of a batch. */
  async header(): Promise<{ name: string; size: number | undefined } | undefined> {
    let first = await this.request();
    // The sender missed the answer to the end of the last file.
    for (let tries = 0; first === 'end' && tries < TRIES; tries++) {
      await this.say(ACK);
      first = await this.request();
    }
    if (first === 'end' || first.number !== 0)
      throw new Error('The device sent no file name, so it is using XMODEM. Receive by that.');
    const [name, facts = ''] = textOf(first.data).split('\0');
    const size = /^\d+/.test(facts) ? parseInt(facts, 10) : undefined;
    this.checkRoom(size ?? 0);
    await this.say(ACK);
    return name ? { name: plainName(name), size } : undefined;
  }

  async content(size: number | undefined): Promise<Uint8Array<ArrayBuffer>> {
    const parts: Uint8Array[] = [];
    let length = 0;
    let arrival: Arrival = await this.request();
    for (let failures = 0, hasEnded = false; !(hasEnded && (arrival === 'end' || arrival === 'silence'));) {
      // Noise can look like the end, so the sender is made to say it twice.
      hasEnded = arrival === 'end';
      let answer = NAK;
      if (typeof arrival === 'object') {
        answer = ACK;
        if (this.isNext(arrival, parts.length)) {
          parts.push(arrival.data);
          this.checkRoom((length += arrival.data.length) - LONG_BLOCK + 1);
          if (size) this.wire.report(Math.min(1, length / size));
          failures = -1;
        }
      }
      if (++failures >= TRIES)
        throw new Error(
          arrival === 'silence'
            ? `The device stopped sending after ${sizeOf(length)}. Check the cable, and start again.`
            : `Block ${grouped(parts.length + 1)} failed ${TRIES} times. Check the protocol, or lower the baud rate.`,
        );
      await this.say(answer);
      // A name that came twice has to be followed by a second request.
      arrival = parts.length === 0 && answer === ACK ? await this.request() : await this.arrival(ANSWER_MS, 'within');
    }
    if (length < (size ?? 0))
      throw new Error(`The device announced ${grouped(size!)} bytes and sent ${grouped(length)}. Start again.`);
    await this.say(ACK);
    this.room -= length;
    return joinBytes(parts).subarray(0, size);
  }

  /** False for the last block again, whose answer the sender missed. */
  private isNext({ number }: Block, count: number): boolean {
    if (number === 0 && count === 0 && this.protocol !== 'ymodem')
      throw new Error('The device sent a file name, so it is using YMODEM. Receive by that.');
    if (number !== count % 256 && number !== (count + 1) % 256)
      throw new Error(`Block ${grouped(count + 1)} went missing. Start again.`);
    return number !== count % 256;
  }

  private async request(): Promise<Block | 'end'> {
    let isHeard = false;
    for (let tries = 0; tries < START_MS / REQUEST_MS; tries++) {
      if (this.protocol === 'xmodem' && tries === CRC_REQUESTS && !isHeard) this.usesCrc = false;
      await this.say(this.usesCrc && !isHeard ? WANTS_CRC : NAK);
      const arrival = await this.arrival(REQUEST_MS, 'before');
      if (arrival !== 'silence' && arrival !== 'damage') return arrival;
      isHeard ||= arrival === 'damage';
    }
    throw new Error(
      isHeard
        ? 'All that the device sent was damaged. Check the protocol and the baud rate.'
        : 'The device sent no file within a minute. Start its sender first, such as sb or sx.',
    );
  }

  /** Before a file, text is the sender's greeting. Within one, it may be a block whose first byte is damaged. */
  private async arrival(timeoutMs: number, place: 'before' | 'within'): Promise<Arrival> {
    const { wire } = this;
    const next = controlReader(wire, timeoutMs);
    let byte = await next();
    if (place === 'before')
      while (byte !== undefined && byte !== SOH && byte !== STX && byte !== EOT) byte = await next();
    if (byte === undefined) return 'silence';
    const block = byte === SOH || byte === STX ? await this.block(byte === SOH ? SHORT_BLOCK : LONG_BLOCK) : undefined;
    if (block) return block;
    const quietMs = QUIET_MS + 64 * wire.byteMs;
    let isAlone = true;
    for (const endMs = wire.nowMs() + ANSWER_MS + LONG_BLOCK * wire.byteMs; wire.nowMs() < endMs; isAlone = false)
      if ((await wire.reader(quietMs)()) === undefined) break;
    return byte === EOT && isAlone ? 'end' : 'damage';
  }

  private async block(size: number): Promise<Block | undefined> {
    const bytes = new Uint8Array(2 + size + (this.usesCrc ? 2 : 1));
    for (let i = 0; i < bytes.length; i++) {
      const byte = await this.wire.reader(BYTE_GAP_MS)();
      if (byte === undefined) return undefined;
      bytes[i] = byte;
    }
    const data = bytes.subarray(2, 2 + size);
    const isIntact = checkOf(data, this.usesCrc).every((byte, i) => byte === bytes[2 + size + i]);
    return isIntact && bytes[1] === 0xff - bytes[0]! ? { number: bytes[0]!, data } : undefined;
  }

  private checkRoom(bytes: number): void {
    if (bytes > this.room) throw new Error(`One transfer can be at most ${LIMITS.transferBytes / 2 ** 20} MiB.`);
  }

  private async say(byte: number): Promise<void> {
    await this.wire.write(Uint8Array.of(byte));
  }
}
