import { sha256 } from '../../core/digest';
import type { Change } from '../../core/project/history';
import type { Project } from '../../core/project/project';
import type { ControlSend, ControlValue, SenderApi, SenderStatus } from '../../core/send/api';

/** What a control is set to. A button has none. */
export type Setting = ControlValue | boolean | undefined;

export interface SendState {
  /** Of every sender of the project. */
  senders: Record<string, SenderStatus>;
  /** What each control was last set to. It holds for one connection, because opening a port resets many boards. */
  values: Record<string, { value: Setting; connection: number }>;
}

/** What a card showed, with the fingerprint of the control then. */
export type Described = ControlSend & { content: Uint8Array; fingerprint: string };

export interface SenderService {
  /** The engine's side. Arming goes through the service, and never straight there. */
  readonly desk: Pick<SenderApi, 'encode' | 'forwarded' | 'liveValue' | 'sends' | 'askModbus' | 'modbusReadings'>;
  /** The bytes that the card for a call showed, by the call's input. */
  readonly described: WeakMap<object, Described>;
  state(): Promise<SendState>;
  /** The names of the armed senders that this draft would disarm. */
  disarmedBy(after: Project): Promise<string[]>;
  /** `hash` is that of what the person was shown. */
  arm(id: string, hash: string): Promise<void>;
  /** Without an id it stops everything. */
  disarm(id: string | undefined): Promise<void>;
  /** Follows who wrote each control. To be called for every edit that a command makes, but not for undo or a restore. */
  noteEdit(change: Change, author: 'the user' | 'someone else'): Promise<void>;
  /** Whether the user wrote this control as it is in this project, or has seen its bytes. Answers come in the order asked. */
  isTrusted(project: Project, id: string): Promise<boolean>;
  trust(project: Project, id: string): Promise<void>;
  /** Sends, and notes the control's value once that is done. */
  sendControl(value: Setting, ...send: Parameters<SenderApi['sendControl']>): ReturnType<SenderApi['sendControl']>;
}

export const hashOf = async (fingerprint: string): Promise<string> => (await sha256(fingerprint)).toBase64();
