/** A source's line, held by one paste or transfer. Once that is cancelled or the port closes, reading and pausing reject. */
export interface Wire {
  /** How long a byte takes at the port's baud rate. */
  readonly byteMs: number;
  /** The last bytes that came before the line was taken. */
  readonly before: Uint8Array;
  /** Resolves to whether they answered a password prompt. */
  write(bytes: Uint8Array): Promise<boolean>;
  /** Each call of the result gives the next byte, or nothing once `timeoutMs` has passed since this call. */
  reader(timeoutMs: number): () => Promise<number | undefined>;
  /** Forgets what has come and was not read. */
  discard(): void;
  nowMs(): number;
  pause(durationMs: number): Promise<void>;
  /** From 0 to 1. */
  report(done: number): void;
}

const SLICE_MS = 50;

/** A port takes megabytes at once, and could then not be stopped. So it is given only what the line can carry. */
export async function writeSteadily(wire: Wire, bytes: Uint8Array, onSent?: (count: number) => void): Promise<void> {
  const size = Math.ceil(SLICE_MS / wire.byteMs);
  for (let at = 0; at < bytes.length; at += size) {
    const slice = bytes.subarray(at, at + size);
    await Promise.all([wire.write(slice), wire.pause(slice.length * wire.byteMs)]);
    onSent?.(at + slice.length);
  }
}
