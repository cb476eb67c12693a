import type { FieldSpan } from '../decoder';
import type { MessageWriter } from '../messageWriter';

/** What `lengthAt` may say in place of a length. */
export const NEEDS_MORE = 0;
export const NOT_A_FRAME = -1;
/** It begins as a frame does, but its length cannot be right. */
export const FALSE_LENGTH = -2;

/** One way of framing bytes, and of reading the frames. Several can share a stream. */
export interface FrameFormat {
  /** As the user knows it: `UBX`. */
  readonly name: string;
  /** The bytes that a frame can begin with. Without them, any can. */
  readonly firstBytes: readonly number[] | undefined;
  /** Whether `isIntact` proves anything. Only then can a later frame show that a length was false. */
  readonly hasChecksum: boolean;
  /** A delimiter ends each frame, so the search goes on after a damaged one and not inside it. */
  readonly isDelimited?: boolean;
  /** A silence this long ends a frame, as the end of the stream does. */
  readonly idleS?: number;
  /**
   * The length of the frame that begins at `at`, which may reach past `end`. It must be bounded, and must not read from `end` on.
   * With `isFinal`, no more bytes belong with these.
   */
  lengthAt(bytes: Uint8Array, at: number, end: number, isFinal?: boolean): number;
  isIntact(bytes: Uint8Array, start: number, end: number): boolean;
  /**
   * Where `isIntact` proves too little, this judges a frame by the bytes after it, or asks for more with undefined.
   * `isInStep` says that it begins where a good frame ended.
   */
  isConfirmed?(bytes: Uint8Array, start: number, end: number, isFinal: boolean, isInStep: boolean): boolean | undefined;
  /** Where to go on after a delimited frame that is not intact: after a line of text in it, at a frame in it, or at its end. */
  resumeAt?(bytes: Uint8Array, start: number, end: number): number;
  /** For a lone format with no `firstBytes`: the first place in [at, limit] that is not quickly ruled out as a frame's. */
  skipTo?(bytes: Uint8Array, at: number, limit: number): number;
  /**
   * Writes an intact frame's values, and returns what the Frames tab says of it: a constant string, such as its type.
   * For a frame with nothing to plot it returns why.
   */
  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted;
  /** The parts of a whole frame, for the Hex tab. It changes no state. */
  explain(frame: Uint8Array): FieldSpan[];
}

/** `header` is a good frame that has no readings. It does not count as rejected. */
export interface Unplotted {
  fate: 'header' | 'text' | 'rejected';
  reason: string;
}

export const CUT_OPENING: Unplotted = {
  fate: 'header',
  reason: 'The end of a frame that began before the port opened.',
};
export const CUT_OFF: Unplotted = { fate: 'rejected', reason: 'Cut off before its end.' };
export const WRONG_CHECKSUM: Unplotted = { fate: 'rejected', reason: 'Its checksum is wrong.' };
