import type { InputSignals, Notice } from '../core/engine/api';
import type { LineError } from '../core/engine/intake';
import type { LinkConfig } from '../core/project/source';

/** Times are milliseconds since the epoch, so that a link may run on either thread. */
export const nowMs = (): number => performance.timeOrigin + performance.now();

export interface LinkListener {
  /** The link reads no more until this settles. */
  data(bytes: Uint8Array, atMs: number): void | Promise<void>;
  /** Whether each message must be a read of its own. */
  wantsMessagesApart?(): boolean;
  lineError(error: LineError, atMs: number): void | Promise<void>;
  /** The device went away, and the link has closed itself. Without a notice, it was unplugged. */
  lost(atMs: number, notice?: Notice): void | Promise<void>;
}

/** One try at an address. */
export interface Attempt {
  secret: string | undefined;
  /** Aborts if the user no longer wants it. */
  signal: AbortSignal;
}

/** How bytes get to and from one source's device. It can be opened again after it closes. */
export interface Link {
  /** Resolves to what went wrong, if anything did. */
  open(config: LinkConfig, listener: LinkListener, attempt?: Attempt): Promise<Notice | undefined>;
  close(): Promise<void>;
  /** Applies new settings without closing, and says whether it could. */
  adjust(config: LinkConfig): Promise<boolean>;
  write(bytes: Uint8Array): Promise<void>;
  /** A link with topics that lacks this is written the message's record. */
  publish?(topic: string, bytes: Uint8Array): Promise<void>;
  /** After a loss: why opening is not worth a try yet. It may take long, since nothing waits for it. */
  obstacle?(): Promise<Notice | undefined>;
  /** Only a link with a serial line has these two. */
  sendBreak?(durationMs: number): Promise<void>;
  signals?(): Promise<InputSignals>;
}
