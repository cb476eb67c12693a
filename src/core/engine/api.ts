import type { Timing } from '../analysis/evenSamples';
import type { Measurement } from '../analysis/measure';
import type { Marker } from '../capture/entry';
import type { CaptureEvent } from '../capture/format';
import type { FieldSpan, Finding, ScriptReport } from '../decode/decoder';
import type { Fate } from '../decode/frameLog';
import type { DecoderConfig } from '../project/decoding';
import type { Project } from '../project/project';
import type { Points, TimeRange, Trace } from '../series/trace';
import type { Evidence } from './evidence';
import type { Settings } from './periods';
import type { Probe, Probed } from './probes/api';

/** The axis that connected devices share. A file or a stored run has one of its own, named by its source. */
export const LIVE_AXIS = '';

/** The part of the project that the engine follows. */
export type EngineConfig = Pick<Project, 'sources' | 'channels' | 'computed'> &
  Partial<Pick<Project, 'variables' | 'alarms' | 'senders'>>;

export type ConnectionState =
  'disconnected' | 'connecting' | 'connected' | 'unplugged' | 'released' | 'failed' | 'stored';

/** Something that a person should know about a source, with the way out. It never quotes the device. */
export interface Notice {
  code:
    | 'busy'
    | 'pick'
    | 'unsupported'
    | 'unplugged'
    | 'released'
    | 'silent'
    | 'garbled'
    | 'undecoded'
    | 'limit'
    | 'clock'
    | 'capture'
    | 'script'
    | 'allow'
    | 'network'
    | 'password'
    | 'refused';
  message: string;
}

/** A person's leave to contact an address, with its password. */
export interface Grant {
  destination: string;
  secret: string | undefined;
}

export interface Progress {
  /** From 0 to 1. */
  done: number;
  /** The settings whose samples are on show meanwhile. Nothing, while a capture is being opened. */
  before: Settings | undefined;
}

/** What an axis's numbers mean: seconds after a wall-clock time, plain seconds, or sample numbers. */
export type Axis =
  { kind: 'clock'; originMs: number; zone: 'local' | 'UTC' | 'as written' } | { kind: 'seconds' } | { kind: 'samples' };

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
  /** It has no channels, and has shown a console's prompt. */
  isIdleConsole: boolean;
  axis: string;
  /** `unkept` is a demo's, which is only in memory. */
  capture: { id: string; kind: 'recording' | 'unkept' | 'stream' | 'file' } | undefined;
  decoding: Progress | undefined;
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
  isText: boolean;
  /** A protocol's pick for the automatic dashboard: `value`, or the title of a plot. */
  featured?: string | undefined;
  axis: string;
  /** What a computed channel is computed from; the first, if there are several. */
  input?: string;
  /** It does not share its input's scale, so it gets a plot of its own. */
  isApart?: boolean;
  /** Why a computed channel lacks values. */
  problem?: string;
  /** The channel of another run that it is laid over. */
  over?: string | undefined;
}

export interface Snapshot {
  axes: Record<string, Axis>;
  /** Set while a capture cannot be written, or soon will not be. */
  disk: { isFailing: boolean; message: string } | undefined;
  sources: SourceStatus[];
  channels: ChannelInfo[];
}

export interface SourceEvent {
  timeS: number;
  kind: CaptureEvent['kind'] | 'reboot';
  text: string;
}

export interface FrameReport {
  offset: number;
  timeS: number;
  text: string;
  fate: Fate;
  reason: string;
}

export interface HexRow {
  offset: number;
  /** The frame's beginning, or all of it and its line end. */
  bytes: Uint8Array;
  length: number;
  fate: Fate;
  reason: string;
  fields: FieldSpan[];
}

export interface RawTail {
  capture: string | undefined;
  offset: number;
  bytes: Uint8Array;
  /** Where the open connection's bytes begin. */
  connectionOffset: number | undefined;
}

export interface ViewRequest {
  /** The width of the live axis while it follows the newest data. */
  windowS: number | 'auto';
  /** By axis. Without one, the live axis follows and any other is shown whole. */
  ranges: Record<string, TimeRange>;
  /** Across the plots, from 0 to 1. */
  cursor?: number | undefined;
  /** A trace is drawn on its channel's own axis, unless its plot has another. */
  traces: { channel: string; pixels: number; axis?: string }[];
  readings: string[];
  probes?: Probe[];
  /** The channels whose newest samples the live axis follows. By default, those asked about. */
  follows?: string[];
  /** The `revision` of the last answer to this same request. */
  seen?: string | undefined;
  /** The stamps of the traces and probes that the page has already. One that is still good is not sent again. */
  stamps?: Record<'traces' | 'probes', (string | undefined)[]>;
}

export interface Reading {
  value: number;
  text: string | undefined;
  /** The source is not connected, or has stopped sending this channel. */
  isStale: boolean;
}

export interface Marks {
  gaps: TimeRange[];
  errorsS: number[];
  sendsS: number[];
  markers: Marker[];
}

export interface ViewFrame {
  revision: string;
  /** The part of it that changes with the data and the project, and not with time. */
  dataRevision: string;
  /** By axis. */
  ranges: Record<string, TimeRange>;
  traces: (Trace | undefined)[];
  readings: (Reading | undefined)[];
  probes: (Probed | undefined)[];
  stamps: Record<'traces' | 'probes', string[]>;
  marks: Record<string, Marks>;
}

export interface Overview {
  range: TimeRange;
  trace: Trace | undefined;
  /** By source. */
  marks: Record<string, Marks>;
}

/** `texts` stands in for the values of a channel of text. */
export type Samples = Points & { texts: (string | null)[] | undefined; timing: Timing };

export interface TrialDetails extends Pick<ScriptReport, 'printed' | 'problem'> {
  /** How many were tried. */
  bytes: number;
  format: string;
  notices: string[];
  latest: { id: string; name: string; unit: string; value: number | string }[];
  unplotted: FrameReport[];
}

/** What was heard at one baud rate. */
export interface Hearing {
  bytes: Uint8Array;
  lineErrors: number;
}

/** What a draft of the project would do with the data at hand. */
export interface Trial {
  /** For each source that the draft changes. It is device data. */
  details: Record<string, TrialDetails>;
  range: TimeRange;
  traces: { id: string; name: string; color: string; problem?: string; trace: Trace }[];
  /** `channels` is given for the sources that the draft changes. */
  sources: { id: string; decoded: number; rejected: number; channels: string[] | undefined }[];
}

/** Who wants to write to a device. The assistant needs an approval, which holds for one connection. */
export type Sender = ({ kind: 'user' } | { kind: 'assistant'; approvedConnection: number | undefined }) & {
  /** These two are for the audit log. */
  name?: string | undefined;
  control?: string;
};

export interface Written {
  /** When the bytes were handed to the link, on the axis of the source's samples. */
  timeS: number;
  /** They answered a password prompt, and are not in the capture. */
  isWithheld?: true;
}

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
  /** A network link opens only with a grant for its present destination. */
  connect(id: string, grant?: Grant): Promise<void>;
  disconnect(id: string, state: 'disconnected' | 'released'): Promise<void>;
  write(id: string, bytes: Uint8Array, sender: Sender, topic?: string): Promise<Written>;
  sendBreak(id: string, durationMs: number, sender: Sender): Promise<void>;
  signals(id: string): Promise<InputSignals>;
  clear(id: string): Promise<void>;
  snapshot(): Promise<Snapshot>;
  evidence(id: string): Promise<Evidence>;
  events(id: string): Promise<SourceEvent[]>;
  frames(id: string, limit: number, which: 'all' | 'unplotted'): Promise<FrameReport[]>;
  /** The bytes from `offset` on, or only the newest `most` of them. */
  rawTail(id: string, offset: number, most: number): Promise<RawTail>;
  hex(id: string, limit: number): Promise<HexRow[]>;
  /** Why a decoder cannot work, if it cannot. */
  problemWith(decoder: DecoderConfig): Promise<string | undefined>;
  /** Listens for a moment at another baud rate, outside the capture. It leaves the source disconnected. */
  listen(id: string, baudRate: number): Promise<Hearing>;
  understood(id: string): Promise<Finding[]>;
  /** Resolves once one source, or all, have decoded and computed all that they have. Rejects if that one failed to. */
  settled(id?: string): Promise<void>;
  read(query: SampleQuery): Promise<Samples>;
  measure(query: SampleQuery): Promise<Measurement & { unit: string }>;
  /** Nothing, if the answer would be the one already seen. */
  view(request: ViewRequest): Promise<ViewFrame | undefined>;
  overview(axis: string, channel: string | undefined, pixels: number): Promise<Overview>;
  /** Resolves to its time, which is now unless given. */
  addMarker(id: string, text: string, timeS: number | undefined): Promise<number>;
  removeMarker(id: string, timeS: number): Promise<void>;
  tryOut(draft: EngineConfig, sources: string[], channels: string[]): Promise<Trial>;
}
