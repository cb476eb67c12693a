// oxlint-disable no-control-regex -- keys are control codes
import type { Sender } from '../engine/api';
import { endsLine } from '../terminal/plainText';
import { textOf } from '../text';
import type { Assessment, ConsoleStatus, Typing } from './api';
import { afterEditing } from './danger';
import type { Dialect } from './dialects';
import { showsPrompt } from './dialects';
import { CTRL_C, judge } from './judge';
import { RECENT_LINES, waitingAt } from './prompts';
import { Screen } from './screen';

const LOOKED_AT_BYTES = 4096;
const TYPED_CHARACTERS = 4096;
const TURNS_KEPT = 16;
/** A question may take this long to follow the command that raises it. */
const TYPE_AHEAD_MS = 2000;
/** On an empty line: Ctrl-A, B, D, E, L and Z. */
const LEAVES_NO_TEXT = /^[\x01\x02\x04\x05\x0c\x1a]+/;
const ANSWER = /^\s*(?:y(?:es)?|no?)?\s*$/i;

/** The terminal's own answer to a device's query, which nobody typed. */
const isStatusReport = (keys: string): boolean => /^\x1b\[[\d;?]*[Rnc]$/.test(keys);

export const PAUSED =
  'The user has taken the keyboard, so nothing more is sent until they resume you. Say where you were, and end your turn.';

/** The bytes that a source has received. */
export interface Received {
  end: number;
  read(from: number, to: number): Uint8Array;
}

type Look = Omit<ConsoleStatus, 'assistant'> & { typed: string };

/** Who has the keyboard of one opening of a link, what its line holds, and what the device is waiting for. */
export class Seat {
  /** The last one seen. */
  prompt: string | undefined;
  /** Where the received bytes stood when a line was last entered. What was asked before has been answered. */
  enteredAt: number;
  entered = { line: '', atMs: -Infinity, by: 'armed' };
  private recognised: Dialect | undefined;
  /** The user's word holds while the device looks as it did then, so its text can only take a permission away. */
  private confirmed: { dialect: Dialect; recognised: Dialect | undefined } | undefined;
  private line = { keys: '', isUsers: false, isAnswer: false };
  private turns: string[] = [];
  private pausedTurns: string[] = [];
  private wasHeld = false;

  constructor(
    private readonly received: () => Received,
    openedAt: number,
    private readonly nowMs: () => number,
  ) {
    this.enteredAt = openedAt;
  }

  private get isPaused(): boolean {
    return this.pausedTurns.includes(this.turns.at(-1)!);
  }

  status(isWorking: boolean): ConsoleStatus {
    const { typed: _, ...look } = this.look();
    const presence = isWorking ? 'working' : this.turns.length > 0 ? 'here' : 'away';
    return { ...look, assistant: !this.isPaused ? presence : this.wasHeld ? 'held' : 'paused' };
  }

  confirm(dialect: Dialect): void {
    this.look();
    this.confirmed = { dialect, recognised: this.recognised };
  }

  /** The user sends while a job holds the line. Returns whether that was typing. */
  interject(bytes: Uint8Array, holder: Sender): boolean {
    if (isStatusReport(textOf(bytes))) return false;
    if (holder.kind === 'assistant') this.pause(true);
    return true;
  }

  /** `isHeld` says that the pause has cut something short. */
  private pause(isHeld: boolean): void {
    this.wasHeld = isHeld || (this.isPaused && this.wasHeld);
    this.pausedTurns = this.turns;
  }

  resume(): void {
    this.pausedTurns = [];
  }

  /** A turn that began after the user typed is their word to go on. */
  assess(bytes: Uint8Array | undefined, turn: string, typing: Typing | undefined): Assessment {
    this.turns = [...this.turns.filter((each) => each !== turn), turn].slice(-TURNS_KEPT);
    const { dialect, isConfirmed, state, typed } = this.admit(typing ? undefined : bytes);
    if (typing === 'command' || typing === 'file') this.requireFreeLine();
    return {
      ...judge(typed, bytes ? textOf(bytes) : '', dialect),
      dialect,
      isConfirmed,
      state,
      typed: dialect ? typed : '',
    };
  }

  /** Throws unless the assistant may send now. */
  admit(bytes: Uint8Array | undefined): Look {
    const look = this.look();
    const { state, dialect } = look;
    const keys = bytes && textOf(bytes);
    if (this.isPaused) {
      this.wasHeld = true;
      throw new Error(PAUSED);
    }
    // The question's text is device data, so it is not quoted.
    if (state === 'question' || state === 'password')
      throw new Error(
        'The device is asking a question, which only the user may answer. It is shown above the terminal. Nothing was sent.',
      );
    if (state === 'typed' && this.line.isUsers && (dialect || this.line.isAnswer))
      throw new Error('The line holds what the user typed, so nothing was sent. Ask them to enter it or press Ctrl-C.');
    if (keys === undefined || !dialect || !showsPrompt(dialect) || keys === CTRL_C) return look;
    const isEarly = /[\r\n]/.test(keys) && this.nowMs() - this.entered.atMs < TYPE_AHEAD_MS;
    if (/[\r\n][^]/.test(keys) || (state === 'busy' && keys !== ' ' && (isEarly || ANSWER.test(keys))))
      throw new Error(
        'That could answer a question before it shows, so it was not sent. Send one line at a prompt, with console.run.',
      );
    return look;
  }

  /** Throws unless a command would begin a line of its own. */
  requireFreeLine(): Look {
    const look = this.look();
    if (look.state === 'ready' || look.state === 'unknown') return look;
    const obstacles = {
      busy: 'The last command has not ended. Wait for it, or send Ctrl-C.',
      typed: 'The line already holds characters. Ctrl-C clears it.',
      pager: 'The console is at a pager. Send q.',
      question: 'The device is waiting for the user to answer a question.',
      password: 'The device is waiting for the user to give a password.',
    };
    throw new Error(obstacles[look.state]);
  }

  /** Throws unless a poll may enter this line. It may try for a prompt, but never where it could answer someone's command. */
  admitPoll(line: string): void {
    const { state, dialect } = this.look();
    const isLost = state === 'busy' || state === 'unknown';
    if (!isLost || (line !== '' && this.entered.by === 'armed')) this.requireFreeLine();
    // A prompt so soon may be that of the line before, and Enter alone means yes to many questions.
    const isEarly = line === '' && this.nowMs() - this.entered.atMs < TYPE_AHEAD_MS;
    if ((isLost || isEarly) && this.entered.by !== 'armed')
      throw new Error('It waits for the prompt. Press Enter in the terminal.');
    if (line === '' && dialect === 'uboot') throw new Error('Enter would repeat the last command. Press Ctrl-C there.');
  }

  /** Called before anyone's bytes go out. It throws if they must not. */
  send(bytes: Uint8Array, by: 'user' | 'assistant' | 'armed'): void {
    if (by === 'assistant') this.admit(bytes);
    if (by === 'armed' && !this.prompt && !bytes.some(endsLine)) return;
    const keys = textOf(bytes.subarray(-TYPED_CHARACTERS));
    if (isStatusReport(keys)) return;
    // Senders may write a hundred times a second, and only a person's keys pause anything.
    const { state, dialect } = by === 'armed' ? { state: 'unknown', dialect: undefined } : this.look();
    const isAsked = state === 'question' || state === 'password';
    const isAnswer = this.line.keys ? this.line.isAnswer : isAsked || state === 'pager' || state === 'busy';
    if (by === 'user' && dialect && !isAsked && !(this.line.keys && isAnswer)) this.pause(false);
    // A password is not kept, but it does hold the line.
    const all = this.line.keys + (state === 'password' ? keys.replace(/[^\r\n\x03]/g, '*') : keys);
    const lines = all.split(/(?<!\\|\\\r)\r\n?|(?<!\\|\\\r)\n|\x03/);
    const rest = lines.pop()!.replace(LEAVES_NO_TEXT, '').slice(-TYPED_CHARACTERS);
    const isUsers = by === 'user' || (lines.length === 0 && this.line.isUsers);
    this.line = afterEditing(rest) ? { keys: rest, isUsers, isAnswer } : { keys: '', isUsers: false, isAnswer: false };
    if (lines.length === 0) return;
    this.enteredAt = this.received().end;
    this.entered = { line: lines.at(-1)!.trim(), atMs: this.nowMs(), by };
  }

  private look(): Look {
    const received = this.received();
    // The source has been cleared.
    if (this.enteredAt > received.end) this.enteredAt = 0;
    const from = Math.max(this.enteredAt, received.end - LOOKED_AT_BYTES);
    const screen = new Screen().write(received.read(from, received.end));
    const lines = screen.recent(RECENT_LINES);
    const waiting = waitingAt(lines, this.prompt, screen.isAtStatusLine);
    if (waiting.kind === 'prompt') {
      [this.prompt, this.recognised] = [waiting.text, waiting.dialect];
      // A pager or a question takes a key with no Enter.
      if (this.line.isAnswer) this.line = { keys: '', isUsers: false, isAnswer: false };
    } else if (this.recognised === 'other' && lines.length === RECENT_LINES) {
      // A stream may pause on a stray >.
      this.prompt = this.recognised = undefined;
    } else if (!this.prompt) this.recognised = instrumentOf(this.entered.line, lines) ?? this.recognised;

    const isConfirmed = this.confirmed !== undefined && this.confirmed.recognised === this.recognised;
    const dialect = isConfirmed ? this.confirmed!.dialect : this.recognised;
    const shown = this.prompt && lines.at(-1)!.startsWith(this.prompt) ? lines.at(-1)!.slice(this.prompt.length) : '';
    const isPagerKey = this.line.isAnswer && this.line.keys.trim() === '';
    const typed = isPagerKey ? '' : this.line.keys || (waiting.kind === 'nothing' ? shown.trim() : '');
    const known = { dialect, isConfirmed, typed, text: 'text' in waiting ? waiting.text.trim() : '' };
    if (waiting.kind !== 'prompt' && waiting.kind !== 'nothing') return { ...known, state: waiting.kind };
    if (typed) return { ...known, state: 'typed' };
    if (waiting.kind === 'prompt' || (dialect && !showsPrompt(dialect))) return { ...known, state: 'ready' };
    return { ...known, state: this.prompt ? 'busy' : 'unknown' };
  }
}

/** An instrument or a modem has no prompt, and is known by how it answers. */
function instrumentOf(sent: string, reply: string[]): Dialect | undefined {
  if (/^\*IDN\?$/i.test(sent) && reply.some((line) => line.split(',').length >= 4)) return 'scpi';
  return /^AT/i.test(sent) && reply.includes('OK') ? 'at' : undefined;
}
