// A USB device, and the kernel's side of usbfs for it. usb.c sends the requests.
import { constants } from 'node:os';
import { SocketDevice, writeRecord } from './udev.mjs';
import { cdcAcm, descriptorsOf, PACKET_BYTES } from './usbDescriptors.mjs';

const { EBUSY, ENOENT, EPIPE } = constants.errno;
const [SUBMIT, DISCARD, CLAIM, RELEASE, CLEAR_HALT, SET_INTERFACE] = [0, 1, 2, 3, 4, 5];
const HEADER_BYTES = 24;

function answer({ socket, urb = 0n }, errno = 0, bytes = Buffer.alloc(0), transferred = bytes.length) {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeBigUInt64LE(urb);
  header.writeInt32LE(errno, 8);
  header.writeInt32LE(transferred, 16);
  header.writeInt32LE(bytes.length, 20);
  socket.write(Buffer.concat([header, bytes]));
}

export class UsbDevice extends SocketDevice {
  /** Interfaces that a driver of the system holds. */
  held = new Set(this.info.held);
  #claims = new Map();
  #reads = [];
  #packets = [];
  #halted = new Set();
  #history = [];

  get #interfaces() {
    return this.info.interfaces ?? cdcAcm();
  }

  describe(folder, node) {
    const { name: product, serialNumber: serial } = this.info;
    this.#history = [];
    this.#packets = [];
    writeRecord(
      folder,
      {
        SUBSYSTEM: 'usb',
        DEVNAME: node,
        manufacturer: 'Rig',
        product,
        serial,
        bConfigurationValue: 1,
        busnum: 1,
        devnum: 2,
      },
      { descriptors: descriptorsOf({ ...this.info, interfaces: this.#interfaces }) },
    );
  }

  /** Sends packets on an IN endpoint. As with much firmware, no empty packet follows a last one that is full. */
  write(data, endpoint = 1) {
    const bytes = Buffer.from(data);
    for (let at = 0; at < bytes.length; at += PACKET_BYTES)
      this.#packets.push({ address: 0x80 + endpoint, bytes: bytes.subarray(at, at + PACKET_BYTES) });
    this.#deliver();
  }

  /** Halts the endpoint with this address, until the browser clears it. */
  stall(address) {
    this.#halted.add(address);
    this.#deliver();
  }

  /** Control requests as { request, value, index, data }, and { cleared } or { alternate }, since the last plug. */
  history() {
    return this.#history;
  }

  take(bytes, socket) {
    const end = bytes.length < HEADER_BYTES ? Infinity : HEADER_BYTES + bytes.readInt32LE(20);
    if (end > bytes.length) return 0;
    const [code, argument, wanted] = [8, 12, 16].map((at) => bytes.readInt32LE(at));
    const request = { socket, urb: bytes.readBigUInt64LE(), address: argument, wanted, parts: [] };
    if (code === SUBMIT) this.#submit(request, bytes.subarray(HEADER_BYTES, end));
    else if (code === DISCARD) this.#finishReads(({ urb }) => urb === request.urb, ENOENT);
    else answer(request, this.#change(code, request));
    return end;
  }

  #change(code, { socket, address: argument, wanted }) {
    if (code === CLAIM) {
      const owner = this.#claims.get(argument);
      if (this.held.has(argument) || (owner && owner !== socket && !owner.readableEnded && !owner.destroyed))
        return EBUSY;
      this.#claims.set(argument, socket);
    } else if (code === RELEASE) {
      this.#claims.delete(argument);
      const own = this.#interfaces.filter(({ number }) => number === argument);
      this.#finishReads(({ address }) => own.some(({ endpoints }) => address in endpoints), ENOENT);
    } else if (code === CLEAR_HALT) {
      this.#halted.delete(argument);
      this.#history.push({ cleared: argument });
    } else if (code === SET_INTERFACE) this.#history.push({ alternate: wanted });
    return 0;
  }

  #submit(request, bytes) {
    if (request.address & 0x80) {
      this.#reads.push(request);
      return this.#deliver();
    }
    if (request.address === 0) {
      const [code, value, index] = [bytes[1], bytes.readUInt16LE(2), bytes.readUInt16LE(4)];
      if (bytes[0] & 0x80) return answer(request, EPIPE);
      this.#history.push({ request: code, value, index, data: [...bytes.subarray(8)] });
      return answer(request, 0, undefined, bytes.length - 8);
    }
    if (this.#halted.has(request.address)) return answer(request, EPIPE);
    this.fromBrowser.write(bytes);
    answer(request, 0, undefined, bytes.length);
  }

  /** A transfer ends when it is full or a packet is short. */
  #deliver() {
    this.#reads = this.#reads.filter(({ socket }) => !socket.destroyed);
    this.#finishReads(({ address }) => this.#halted.has(address), EPIPE);
    this.#packets = this.#packets.filter(({ address, bytes }) => {
      const read = this.#reads.find((each) => each.address === address);
      if (!read) return true;
      if (read.parts.push(bytes) * PACKET_BYTES >= read.wanted || bytes.length < PACKET_BYTES)
        this.#finishReads((each) => each === read, 0);
      return false;
    });
  }

  #finishReads(isMeant, errno) {
    for (const read of this.#reads.filter(isMeant)) answer(read, errno, Buffer.concat(read.parts));
    this.#reads = this.#reads.filter((read) => !isMeant(read));
  }
}
