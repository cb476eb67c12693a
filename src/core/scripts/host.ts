import type { DecodeReply, DecodeRequest } from './messages';
import type { Program } from './program';

/** A script has stopped. An innocent one went down with another, and can be started again. */
export class ScriptFailure extends Error {
  constructor(
    message: string,
    readonly isInnocent: boolean,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** A script's `transform(value, timeS)`, with its state. Calls are made one at a time. */
export interface TransformSession {
  /** Rejects with a ScriptFailure, after which the session is of no more use. It copies what it is given before it returns. */
  run(times: Float64Array, values: Float64Array): Promise<Float64Array>;
  close(): void;
}

/** A script's `parse(line)` or `parseBytes(bytes)`, with its state. Replies come in order. */
export interface DecodeSession {
  /** Rejects with a ScriptFailure, after which the session is of no more use. */
  run(request: DecodeRequest): Promise<DecodeReply>;
  close(): void;
}

/** A script with a runtime of the caller's own. Its replies are whatever the script has made of them. */
export interface ScriptSession {
  /** Rejects with a ScriptFailure, after which the session is of no more use. */
  run(request: object): Promise<unknown>;
  close(): void;
}

/** Runs scripts where they can reach nothing. */
export interface ScriptHost {
  /** Without a program, the code is plain JavaScript. */
  transform(code: string, program?: Program): TransformSession;
  decode(code: string, program?: Program): DecodeSession;
  open(code: string, program: Program): ScriptSession;
}
