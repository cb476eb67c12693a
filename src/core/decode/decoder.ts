import type { DecoderConfig } from '../project/decoding';
import type { ChannelSet } from '../series/channelSet';
import type { Clock } from '../series/clock';
import type { FrameLog } from './frameLog';

/** One read: its bytes, where they start in the source's stream, and the time that they spanned. */
export interface Arrival {
  bytes: Uint8Array;
  offset: number;
  fromS: number;
  toS: number;
}

/** `reopened`: the next byte may be anywhere in a frame. `damaged`: bytes were lost at this point. */
export type Interruption = 'reopened' | 'damaged';

export interface DecoderOutput {
  channels: ChannelSet;
  frames: FrameLog;
  clock: Clock;
}

export interface Finding {
  label: string;
  value: string;
}

/** A part of a frame: the bytes [start, end) of it, and what they say, with its unit. */
export interface FieldSpan {
  start: number;
  end: number;
  name: string;
  value: string;
}

export interface ScriptReport {
  /** Its newest lines of console output. */
  printed: string[];
  /** What stopped it, or the last error that it threw. It may quote the device. */
  problem: { message: string; line: number | undefined } | undefined;
  /** It went down with another script, and has to read the capture again. */
  mustRestart: boolean;
}

/** Turns a source's bytes into samples. Values and fates must not depend on how the bytes are split into reads. */
export interface Decoder {
  /** What it has recognised so far, in words. */
  readonly format: string;
  /** Limits that were reached, each with its way out. Never quotes the device. */
  readonly notices: ReadonlySet<string>;
  /** True while the channels are a best guess from the first few frames, which later ones may replace. */
  readonly isGuessing: boolean;
  /** What a new decoder of this kind needs to carry on without the earlier bytes, as JSON. */
  readonly learned: unknown;
  /** What it made of the input, for the user to check: separator, header line, time column, a preamble's entries. */
  readonly understood: Finding[];
  push(arrival: Arrival): void;
  /** A file has ended, so whatever is held back is decided now. */
  finish(): void;
  interrupt(interruption: Interruption): void;
  /** Applies other settings from the next frame on, and keeps the channels. */
  retune(config: DecoderConfig): void;
  /** The parts of one of its frames, for the Hex tab. It changes no state. */
  explain?(frame: Uint8Array, start: number): FieldSpan[];
  /** Only a decoder of replies reads what was sent, too, and knows a poll's queries. */
  sent?(bytes: Uint8Array, timeS: number): void;
  isPolled?(sent: Uint8Array): boolean;
  /** Only a script has the rest, since it alone answers later. `pending` resolves once all that was pushed is written. */
  readonly script?: ScriptReport;
  readonly backlogBytes?: number;
  readonly pending?: Promise<void>;
  close?(): void;
}
