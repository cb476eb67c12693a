import { joinBytes } from '../../bytes';
import { textOf } from '../../text';
import type { Line } from '../line';
import { PAUSED } from '../seat';

/** Room for the end mark and a long, coloured prompt after it. */
const TAIL_CHARACTERS = 1024;
/** A small board takes a while over a checksum. */
const SILENCE_MS = 20_000;
/** A tty's line may be as short as 255 bytes, and a board's receive buffer is often 256. */
export const PIECE_CHARACTERS = 160;

/** Says whether some bytes are those that the device took a checksum of. */
export type Checksum = (bytes: Uint8Array) => boolean | Promise<boolean>;

/** The steps of a job on one path. A copy beside it is filled, and then put in its place. */
export interface FileSession {
  open(path: string): Promise<void>;
  list(): Promise<string>;
  /** Nothing, if there is no such file. */
  size(): Promise<number | undefined>;
  isText(): Promise<boolean>;
  checksum(of: 'file' | 'copy'): Promise<Checksum>;
  print(): Promise<string>;
  fillCopy(bytes: Uint8Array, isNew: boolean): Promise<void>;
  replace(): Promise<void>;
  /** Removes the copy, and leaves the console at its prompt. */
  close(): Promise<void>;
}

export function throwIfInterrupted({ interruption }: Line): void {
  if (interruption === 'typing') throw new Error(PAUSED);
  if (interruption)
    throw new Error(interruption === 'closed' ? 'The port was closed or unplugged.' : 'It was stopped.');
}

/** Collects what comes until it ends as wanted. Only a long step gives way to a stop, so that a short one's outcome is known. */
export async function textUntil(
  line: Line,
  end: RegExp,
  { isLong = false, silenceMs = SILENCE_MS } = {},
): Promise<string> {
  const parts: Uint8Array[] = [];
  let tail = '';
  for (let heardMs = performance.now(), mostMs = heardMs + 3 * silenceMs; !end.test(tail);) {
    const bytes = await line.next(heardMs + silenceMs - performance.now());
    if (isLong || line.interruption === 'closed') throwIfInterrupted(line);
    if (performance.now() >= (bytes ? (isLong ? Infinity : mostMs) : heardMs + silenceMs))
      throw new Error('The device stopped answering. Look at the console with console.screen.');
    if (!bytes) continue;
    parts.push(bytes);
    tail = tail.slice(-TAIL_CHARACTERS) + textOf(bytes);
    heardMs = performance.now();
  }
  return textOf(joinBytes(parts));
}

/** Bytes as pieces of a quoted literal. They end with a line where they can, so that masks still see whole settings. */
export function literalsOf(bytes: Uint8Array, isPlain: RegExp): string[] {
  const pieces = [''];
  let lineStart = 0;
  for (const byte of bytes) {
    const character = String.fromCharCode(byte);
    let piece = pieces.pop()!;
    if (piece.length >= PIECE_CHARACTERS) {
      pieces.push(piece.slice(0, lineStart || undefined));
      [piece, lineStart] = [lineStart ? piece.slice(lineStart) : '', 0];
    }
    const isSafe = isPlain.test(character);
    piece += isSafe ? character : `\\${byte.toString(8).padStart(3, '0')}`;
    if (byte === 0x0a) lineStart = piece.length;
    pieces.push(piece);
  }
  // A leading dash would be an option.
  return pieces.filter(Boolean).map((piece) => piece.replace(/^-/, String.raw`\055`));
}

/** A tty turns each line feed into its own line end. The text's first line shows which that is. */
export function afterFirstLine(text: string): string {
  const [first = '', lineEnd = '\n'] = /^[^\r\n]*(\r*\n)/.exec(text) ?? [];
  return text.slice(first.length).replaceAll(lineEnd, '\n');
}
