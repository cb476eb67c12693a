import type { Marker } from '../capture/entry';
import type { Sender, Written } from '../engine/api';
import type { ModbusApi } from '../modbus/api';
import type { Payload } from '../project/payload';
import type { SenderOf } from '../project/sender';
import type { Message } from './forward';

export type ControlValue = number | string;

export interface SenderStatus {
  /** `waiting` is armed, but has no connection to send on. `paused` was armed, and has not changed since. */
  state: 'disarmed' | 'paused' | 'waiting' | 'running';
  /** Why it is no longer armed, or what it waits for. It never quotes the device. */
  reason?: string | undefined;
  sent: number;
  answered: number;
  /** Sends or queries that were due and got no reading. */
  missed: number;
  /** What last went wrong. This and `printed` may quote the device. */
  problem?: { message: string; line: number | undefined } | undefined;
  printed: string[];
}

export const isArmed = ({ state }: Pick<SenderStatus, 'state'>): boolean => state === 'waiting' || state === 'running';

export interface ControlSend {
  /** The widget's id. */
  control: string;
  source: string;
  /** Of the source, so that another of the same id does not get it. */
  instance: string;
  /** Bytes that a person has seen, or what to make them from when their turn comes. */
  content: Uint8Array | { payload: Payload; value: ControlValue | undefined };
  topic?: string | undefined;
  /** A newer value takes its place while it waits. */
  isReplaceable: boolean;
}

/** Controls and senders, as the page sees them across the worker boundary. */
export interface SenderApi extends ModbusApi {
  /** The bytes that a payload gives now. Nothing is sent. */
  encode(payload: Payload, value: ControlValue | undefined, source: string | undefined): Promise<Uint8Array>;
  /** What a forward would send now. A channel that is not arriving counts as 0. */
  forwarded(sender: SenderOf<'forward'>): Promise<Message[]>;
  /** Resolves once it is sent, or to nothing once a newer value has replaced it. */
  sendControl(send: ControlSend, sender: Sender): Promise<(Written & { sent: number; connection: number }) | undefined>;
  /** Refused unless the engine's own project gives the same fingerprint. */
  arm(id: string, fingerprint: string): Promise<void>;
  /** Without an id, it disarms them all and drops whatever controls still have waiting. */
  disarm(id: string | undefined, reason: string): Promise<void>;
  /** Of the senders that have been armed since the project was opened. */
  status(): Promise<Record<string, SenderStatus>>;
  /** Disarms everything and forgets it, for another project. */
  reset(): Promise<void>;
  /** Nothing, unless the channel is live. */
  liveValue(channel: string): Promise<ControlValue | undefined>;
  /** The newest sends in a range of the source's axis. */
  sends(source: string, query: { from?: number | undefined; to?: number | undefined; last: number }): Promise<Marker[]>;
}
