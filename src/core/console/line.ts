export type Interruption = 'stopped' | 'typing' | 'closed';

/** A source's line, held by one command or one file. */
export interface Line {
  /** How long a byte takes at the port's baud rate. */
  readonly byteMs: number;
  readonly interruption: Interruption | undefined;
  write(keys: string): Promise<void>;
  /** What has come since the last call. It waits up to `timeoutMs` for some, and less if the line is interrupted. */
  next(timeoutMs: number): Promise<Uint8Array | undefined>;
}
