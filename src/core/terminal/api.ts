import type { Sender, Written } from '../engine/api';
import type { RawNote } from '../engine/rawLog';
import type { Pacing } from '../project/terminal';
import type { ReceiveProtocol, SendProtocol, TransferFile } from '../transfer/files';

/** How far a terminal has read: among the received bytes, and among the notes. */
export interface TailPlace {
  capture: string | undefined;
  offset: number;
  note: number;
}

export interface TerminalTail {
  /** Where `bytes` begin, which is later than was asked for if some were skipped. */
  offset: number;
  bytes: Uint8Array;
  /** Codes that leave the colours and modes as the skipped bytes would have. */
  skippedCodes: string;
  /** By index in `bytes`: when the first came, and each that follows a note or begins the text of a line. */
  timesS: Map<number, number>;
  notes: RawNote[];
  next: TailPlace;
  /** The wall-clock time at which its times are 0. A file has no times. */
  originMs: number | undefined;
  isConnected: boolean;
}

export interface Pattern {
  query: string;
  kind: 'text' | 'regex' | 'hex';
  matchCase: boolean;
}

export interface SearchRequest extends Pattern {
  source?: string | undefined;
  capture?: string | undefined;
  /** Among the received bytes. */
  from: number;
  to?: number | undefined;
  limit: number;
  /** With `last`, the search goes on past the limit, and the earlier hits are only counted. */
  keep: 'first' | 'last';
  /** How many lines to give on each side. */
  context: number;
}

export interface Hit {
  /** Of its line, or of the bytes of a hex search. */
  offset: number;
  timeS?: number;
  /** The line, or the part of a long one that has the match. */
  text: string;
  /** Where in the text the match begins and ends. */
  match: [number, number];
  before?: string[];
  after?: string[];
}

export interface SearchStep {
  hits: Hit[];
  /** How many hits lie before `next`. One in a last line that is unfinished does not, and the next step gives it again. */
  count: number;
  /** Where to go on from. */
  next: number;
  isAtEnd: boolean;
  /** Of the whole capture. */
  bytes: number;
}

export type ResetKind = 'dtr' | 'rts' | 'bootloader';

/** Work that has a source's line to itself. */
export type LineJob =
  | { kind: 'paste'; lines: string[]; pacing: Pacing }
  | { kind: 'send'; protocol: SendProtocol; files: TransferFile[] }
  | { kind: 'receive'; protocol: ReceiveProtocol }
  | { kind: 'reset'; by: ResetKind };

export interface JobOutcome {
  /** Those that came whole, even if a later one failed. */
  files: TransferFile[];
  sentLines: number;
  problem: string | undefined;
}

/** The engine's side of terminals, as the page sees it. */
export interface TerminalApi {
  /** What came after `place`, or only its newest `most` bytes and a scrollback of lines. Another capture is read from its start. */
  tail(id: string, place: TailPlace, most: number): Promise<TerminalTail>;
  /** Searches for a moment. To stream, ask again from `next`; to cancel, do not. */
  search(request: SearchRequest): Promise<SearchStep>;
  /** The user's Ctrl-C first stops a job. */
  type(id: string, bytes: Uint8Array, sender: Sender, topic?: string): Promise<Written>;
  /** Rejects if it cannot begin. */
  run(id: string, job: LineJob, sender: Sender): Promise<JobOutcome>;
  /** From 0 to 1, if known. */
  progress(id: string): Promise<number | undefined>;
  cancel(id: string): Promise<void>;
}
