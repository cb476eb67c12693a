import { pack, unpack } from './packing';

export const PAGE_NUMBERS = 4096;
/** A packed page takes one, and any other two. */
const SLOT_BYTES = 4 * PAGE_NUMBERS;
/** The file grows by this many at once, because a small write costs several times as much for each byte. */
const TAIL_SLOTS = 32;

/** It is read and written in place, without waiting. */
export interface SpillFile {
  read(into: ArrayBufferView, options: { at: number }): number;
  write(from: ArrayBufferView, options: { at: number }): number;
}

/** Where a page is in the file. There is one for each page of the whole history, so it is kept flat and small. */
export interface Place {
  slot: number;
  /** Of a page that is not packed. */
  secondSlot: number | undefined;
  /** 0 if it is not packed. */
  divisor: number;
}

const halvesOf = (numbers: Float64Array): [Uint8Array, Uint8Array] => [
  new Uint8Array(numbers.buffer, numbers.byteOffset, SLOT_BYTES),
  new Uint8Array(numbers.buffer, numbers.byteOffset + SLOT_BYTES, SLOT_BYTES),
];

/** The file that pages go to when memory is short. */
export class Spill {
  file: SpillFile | undefined;
  /** Cleared when the disk is short. Places that come free are still used again. */
  mayGrow = true;
  private slotCount = 0;
  private readonly freeSlots: number[] = [];
  private readonly packed = new Int32Array(PAGE_NUMBERS);
  private readonly packedBytes = new Uint8Array(this.packed.buffer);
  /** The slots from `tailStart` on, which the file does not have yet. */
  private tail: Uint8Array | undefined;
  private tailStart = 0;

  get bytes(): number {
    return this.slotCount * SLOT_BYTES;
  }

  /** Nothing, if there is no room. */
  write(numbers: Float64Array): Place | undefined {
    if (!this.file || (!this.mayGrow && this.freeSlots.length < 2)) return undefined;
    const divisor = pack(numbers, this.packed);
    const slots: number[] = [];
    try {
      for (const part of divisor ? [this.packedBytes] : halvesOf(numbers)) slots.push(this.put(part));
      return { slot: slots[0]!, secondSlot: slots[1], divisor };
    } catch {
      this.mayGrow = false;
      this.freeSlots.push(...slots);
      return undefined;
    }
  }

  read({ slot, secondSlot, divisor }: Place, numbers: Float64Array): void {
    if (secondSlot === undefined) {
      this.get(slot, this.packedBytes);
      return unpack(this.packed, divisor, numbers);
    }
    const [first, second] = halvesOf(numbers);
    this.get(slot, first);
    this.get(secondSlot, second);
  }

  free({ slot, secondSlot }: Place): void {
    this.freeSlots.push(slot);
    if (secondSlot !== undefined) this.freeSlots.push(secondSlot);
  }

  /** Returns the slot that it took. */
  private put(part: Uint8Array): number {
    const slot = this.freeSlots.at(-1) ?? this.slotCount;
    const tail = (this.tail ??= new Uint8Array(TAIL_SLOTS * SLOT_BYTES));
    if (slot === this.tailStart + TAIL_SLOTS) {
      this.store(tail, this.tailStart);
      this.tailStart = slot;
    }
    if (slot < this.tailStart) this.store(part, slot);
    else tail.set(part, (slot - this.tailStart) * SLOT_BYTES);
    return this.freeSlots.pop() ?? this.slotCount++;
  }

  private store(bytes: Uint8Array, slot: number): void {
    if (this.file!.write(bytes, { at: slot * SLOT_BYTES }) < bytes.length) throw new Error('The disk is full.');
  }

  private get(slot: number, into: Uint8Array): void {
    const at = (slot - this.tailStart) * SLOT_BYTES;
    if (at >= 0) into.set(this.tail!.subarray(at, at + SLOT_BYTES));
    else if (this.file!.read(into, { at: slot * SLOT_BYTES }) < SLOT_BYTES)
      throw new Error('The browser removed samples from its storage. Reload the page.');
  }
}
