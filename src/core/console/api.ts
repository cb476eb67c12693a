import type { Sender } from '../engine/api';
import type { Dialect } from './dialects';

/** `unclear`: its words do not tell what it will do. Like `dangerous`, it always asks. */
export type Risk = 'reads' | 'changes' | 'unclear' | 'dangerous';

/** A command and a job on a file need a line of their own. A paste is judged whole, and admitted line by line. */
export type Typing = 'command' | 'file' | 'paste';

export interface Judgement {
  risk: Risk;
  /** What allow rules must match, all of them. Nothing, if no pattern may cover it. */
  parts: string[] | undefined;
  /** A block rule that matches any of these stops it. */
  spellings: string[];
}

export interface ConsoleStatus {
  /** Nothing, if the device has not shown itself to be a console. */
  dialect: Dialect | undefined;
  /** Whether the user has agreed to the dialect. The device's text alone never allows anything. */
  isConfirmed: boolean;
  state: 'ready' | 'busy' | 'typed' | 'pager' | 'question' | 'password' | 'unknown';
  /** The prompt, the question or the pager that it waits at. */
  text: string;
  /** `held`: the pause has stopped something. */
  assistant: 'away' | 'here' | 'working' | 'paused' | 'held';
}

export interface Assessment extends Judgement, Pick<ConsoleStatus, 'dialect' | 'isConfirmed' | 'state'> {
  /** What the line already holds. */
  typed: string;
}

export interface Excerpting {
  /** A regular expression for the lines to keep. */
  find?: string | undefined;
  context: number;
  /** How long the text may be, as JSON. */
  characters: number;
  isMasked: boolean;
}

export interface Excerpt {
  output: string;
  lines: number;
  matches?: number;
  /** What was left out, and how to see it. */
  cut?: string;
}

export interface RunRequest {
  /** One line with its ending. */
  keys: string;
  /** Of silence. */
  timeoutS: number;
  limitS: number;
}

export type Ending =
  'prompt' | 'reply' | 'question' | 'password' | 'timeout' | 'limit' | 'stopped' | 'typing' | 'closed';

export interface RunResult extends Excerpt {
  ended: Ending;
  /** The prompt or the question that it ended at. */
  at?: string;
  /** Messages that the device printed meanwhile. */
  logs?: string[];
}

export type FileRequest =
  | { kind: 'list' | 'read'; path: string }
  /** The device's file must still be `before`, or not exist if there is none. */
  | { kind: 'write'; path: string; before: string | undefined; after: string };

/** What the page asks of consoles. `job` names a call, so that `stop` can end it. */
export interface ConsoleApi {
  status(id: string): Promise<ConsoleStatus>;
  /** Rejects if the assistant may not send now. `turn` is its turn. */
  assess(id: string, bytes: Uint8Array | undefined, turn: string, typing: Typing | undefined): Promise<Assessment>;
  /** Confirms the dialect that a card named, if the console still looks like that. */
  agree(id: string, dialect: Dialect): Promise<void>;
  confirm(id: string, dialect: Dialect): Promise<void>;
  resume(id: string): Promise<void>;
  screen(id: string, lines: number, excerpting: Excerpting): Promise<Excerpt>;
  /** Of the last command's whole output, from a line on. */
  output(id: string, line: number | undefined, excerpting: Excerpting): Promise<Excerpt>;
  run(job: string, id: string, request: RunRequest, excerpting: Excerpting, sender: Sender): Promise<RunResult>;
  wait(
    job: string,
    id: string,
    request: { pattern?: string | undefined; timeoutS: number },
    excerpting: Excerpting,
  ): Promise<Excerpt & { isFound: boolean }>;
  /** Resolves to the listing, or to the text that the file now has. */
  file(job: string, id: string, request: FileRequest, sender: Sender): Promise<string>;
  /** A file as it was last read or written on this connection. It sends nothing. */
  knownFile(id: string, path: string): Promise<string | undefined>;
  stop(job: string): Promise<void>;
}
