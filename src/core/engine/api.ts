import type { Measurement } from '../analysis/measure';
import type { Fate } from '../decode/frameLog';
import type { Project } from '../project/project';
import type { Points, TimeRange, Trace } from '../series/trace';

/** The part of the project that the engine follows. */
export type EngineConfig = Pick<Project, 'sources' | 'channels' | 'computed'>;

export type ConnectionState = 'disconnected' | 'connecting' | 'connected' | 'unplugged' | 'released' | 'failed';

/** Something that a person should know about a source, with the way out. It never quotes the device. */
export interface Notice {
  code:
    'busy' | 'pick' | 'unsupported' | 'unplugged' | 'released' | 'silent' | 'garbled' | 'undecoded' | 'limit' | 'clock';
  message: string;
}

export interface SourceStatus {
  id: string;
  state: ConnectionState;
  /** Counts the times that the link has opened. An approval to write holds for one. */
  connection: number;
  format: string;
  bytes: number;
  /** Lines plotted. */
  frames: number;
  /** Lines not plotted, apart from headers. */
  rejected: number;
  /** Times that the port reported losing bytes. It does not say how many. */
  dropped: number;
  framesPerS: number;
  isGuessing: boolean;
  notices: Notice[];
}

export interface ChannelInfo {
  id: string;
  source: string;
  name: string;
  unit: string;
  color: string;
  /** All samples so far, including any let go from memory. */
  count: number;
  /** Its largest size so far. It is taken ever more rarely, so that a dashboard grouped by it settles. */
  magnitude: number;
  /** Its first samples only went up, as a counter's do. */
  rises: boolean;
  /** What a computed channel is computed from. */
  input?: string;
}

export interface Snapshot {
  /** The wall-clock time at which the shared axis is 0. */
  originMs: number;
  sources: SourceStatus[];
  channels: ChannelInfo[];
}

export interface SourceEvent {
  timeS: number;
  /** A gap lasts from here to the next `connect`. */
  kind: 'connect' | 'gap' | 'error';
  text: string;
}

export interface FrameReport {
  offset: number;
  timeS: number;
  text: string;
  fate: Fate;
  reason: string;
}

export interface RawTail {
  offset: number;
  bytes: Uint8Array;
  /** Where the open connection's bytes begin. */
  connectionOffset: number | undefined;
}

/** A window that follows the newest data, or a fixed range. */
export type ViewSpan = { windowS: number | 'auto' } | TimeRange;

export interface ViewRequest {
  span: ViewSpan;
  cursorS: number | undefined;
  traces: { channel: string; pixels: number }[];
  readings: string[];
  /** The `revision` of the last answer to this same request. */
  seen?: string | undefined;
}

export interface Reading {
  value: number;
  /** The source is not connected, or has stopped sending this channel. */
  isStale: boolean;
}

export interface Marks {
  gaps: TimeRange[];
  errorsS: number[];
}

export interface ViewFrame {
  revision: string;
  range: TimeRange;
  traces: (Trace | undefined)[];
  readings: (Reading | undefined)[];
  marks: Record<string, Marks>;
}

/** What a draft of the project would do with the data at hand. */
export interface Trial {
  range: TimeRange;
  traces: { id: string; name: string; color: string; trace: Trace }[];
  /** `channels` is given for the sources that the draft changes. */
  sources: { id: string; decoded: number; rejected: number; channels: string[] | undefined }[];
}

/** Who wants to write to a device. The assistant needs an approval, which holds for one connection. */
export type Sender = { kind: 'user' } | { kind: 'assistant'; approvedConnection: number | undefined };

export interface InputSignals {
  clearToSend: boolean;
  dataCarrierDetect: boolean;
  dataSetReady: boolean;
  ringIndicator: boolean;
}

export interface SampleQuery {
  id: string;
  from?: number | undefined;
  to?: number | undefined;
  /** Only the newest this many of the range. */
  last?: number | undefined;
  /** Only the last this many seconds, up to the range's newest sample. */
  lastS?: number | undefined;
}

/** The engine, as the page sees it across the worker boundary. */
export interface EngineApi {
  configure(config: EngineConfig): Promise<void>;
  connect(id: string): Promise<void>;
  disconnect(id: string, state: 'disconnected' | 'released'): Promise<void>;
  /** Resolves to when the bytes were handed to the link. */
  write(id: string, bytes: Uint8Array, sender: Sender): Promise<number>;
  sendBreak(id: string, durationMs: number, sender: Sender): Promise<void>;
  signals(id: string): Promise<InputSignals>;
  clear(id: string): Promise<void>;
  snapshot(): Promise<Snapshot>;
  events(id: string): Promise<SourceEvent[]>;
  frames(id: string, limit: number, which: 'all' | 'unplotted'): Promise<FrameReport[]>;
  /** The bytes from `offset` on, or only the newest `most` of them. */
  rawTail(id: string, offset: number, most: number): Promise<RawTail>;
  read(query: SampleQuery): Promise<Points>;
  measure(query: SampleQuery): Promise<Measurement & { unit: string }>;
  /** Nothing, if the answer would be the one already seen. */
  view(request: ViewRequest): Promise<ViewFrame | undefined>;
  tryOut(draft: EngineConfig, sources: string[], channels: string[]): Promise<Trial>;
}
