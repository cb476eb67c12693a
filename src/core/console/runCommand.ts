import { LIMITS } from '../limits';
import type { Ending, RunRequest } from './api';
import type { Dialect } from './dialects';
import { CTRL_C } from './judge';
import type { Line } from './line';
import type { Waiting } from './prompts';
import { dialectOfPrompt, logStart, RECENT_LINES, waitingAt, withoutPager } from './prompts';
import { Screen } from './screen';

/** Output may pause on something that looks like an end. The less sure that is, the longer the quiet has to last. */
const QUIET_MS = { sure: 10, likely: 50, unsure: 500 };
const QUIET_BYTES = 4;
const AFTER_INTERRUPT_MS = 1500;
const MOST_LOGS = 10;
const FINAL_RESULT = /^(?:OK|ERROR|FAIL|NO CARRIER|BUSY|\+CM[ES] ERROR:.*)$/;
/** The output of these is log lines. */
const SHOWS_LOGS = /log|dmesg|journal|messages|\b(?:cat|tail|head|grep)\b/i;

interface Before {
  prompt: string | undefined;
  dialect: Dialect | undefined;
}

interface Outcome {
  ended: Ending;
  at: string | undefined;
  lines: string[];
  logs: string[];
  /** Lines at the start that were too many to keep. */
  lost: number;
}

/** Sends one line, and then nothing but a pager's key or Ctrl-C. */
export class CommandRun {
  private readonly screen = new Screen();
  private readonly command: string;
  private readonly instrument: 'scpi' | 'at' | undefined;
  private readonly pagerRows = new Set<number>();
  private waiting: Waiting = { kind: 'nothing' };
  private keptBytes = 0;
  /** Without a prompt, an echo or a pager it may be a device that streams, and never falls silent. */
  private isConsole: boolean;

  constructor(
    private readonly line: Line,
    private readonly request: RunRequest,
    private readonly before: Before,
  ) {
    this.command = request.keys.trim();
    const { dialect, prompt } = before;
    this.isConsole = prompt !== undefined;
    if (dialect === 'scpi' || dialect === 'at') this.instrument = dialect;
    else if (!prompt)
      this.instrument = /^AT(?:[+&I]|$)/i.test(this.command)
        ? 'at'
        : /^[*:]|^[a-z]+:[a-z]/i.test(this.command)
          ? 'scpi'
          : undefined;
  }

  async run(): Promise<Outcome> {
    const { line, request } = this;
    await line.write(request.keys);
    const silenceMs = 1000 * request.timeoutS + request.keys.length * line.byteMs;
    const ended = await this.follow(silenceMs, 1000 * request.limitS);
    const isCutShort = ended === 'timeout' || ended === 'stopped' || (ended === 'limit' && this.isConsole);
    const isRunning = this.waiting.kind === 'nothing' || this.waiting.kind === 'pager';
    if (isCutShort && isRunning && !this.instrument) {
      await line.write(CTRL_C);
      if (ended !== 'stopped') await this.follow(AFTER_INTERRUPT_MS, AFTER_INTERRUPT_MS);
    }
    return this.outcome(ended);
  }

  private async follow(silenceMs: number, limitMs: number): Promise<Ending> {
    const { line } = this;
    const startMs = performance.now();
    let [activeMs, heardMs] = [startMs, startMs];
    for (;;) {
      const step = this.nextStep();
      const stepMs = step ? heardMs + Math.max(step.quietMs, QUIET_BYTES * line.byteMs) : Infinity;
      const lastMs = (): number => startMs + (this.isConsole ? limitMs : Math.min(limitMs, 2 * silenceMs));
      const endMs = Math.min(activeMs + silenceMs, lastMs());
      const bytes = await line.next(Math.min(stepMs, endMs) - performance.now());
      const nowMs = performance.now();
      if (bytes) {
        heardMs = nowMs;
        if (this.hear(bytes)) activeMs = nowMs;
      }
      if (line.interruption) return line.interruption;
      // A device that logs all the time is never quiet.
      const isDue = bytes
        ? step !== undefined && this.nextStep() !== undefined && nowMs - activeMs > QUIET_MS.unsure
        : nowMs >= stepMs;
      const due = isDue ? this.nextStep() : undefined;
      if (due?.ending) return due.ending;
      if (due) await this.turnPage();
      else if (nowMs >= activeMs + silenceMs) return this.nextStep()?.ending ?? 'timeout';
      else if (nowMs >= lastMs()) return 'limit';
    }
  }

  /** Returns whether it was output, as against a log message. */
  private hear(bytes: Uint8Array): boolean {
    const { screen } = this;
    const firstRow = screen.row;
    screen.write(bytes);
    const isOutput = screen.lines.slice(firstRow).some((each) => each !== '' && logStart(each) < 0);
    this.keptBytes += bytes.length;
    if (this.keptBytes > LIMITS.consoleOutputBytes) {
      screen.forget(screen.lines.length >> 2);
      this.keptBytes *= 0.75;
    }
    // The first line is the echo, which may look like anything.
    const lines = screen.recent(RECENT_LINES);
    const isEcho = screen.row < RECENT_LINES && screen.forgotten === 0 && this.isEcho(lines[0]!);
    this.waiting = waitingAt(lines.slice(Number(isEcho)), this.before.prompt, screen.isAtStatusLine);
    this.isConsole ||=
      this.waiting.kind === 'pager' || (this.command !== '' && lines.some((each) => each.endsWith(this.command)));
    return isOutput || screen.row === firstRow || SHOWS_LOGS.test(this.command);
  }

  private isEcho(line: string): boolean {
    const { prompt = '' } = this.before;
    const shown = (line.startsWith(prompt) ? line.slice(prompt.length) : line).trim();
    return shown !== '' && (this.command.startsWith(shown) || shown.endsWith(this.command));
  }

  /** What to do if the device now stays quiet: end, or else turn the page. */
  private nextStep(): { quietMs: number; ending?: Ending } | undefined {
    const { waiting, screen, before, instrument, command } = this;
    if (waiting.kind === 'pager')
      return this.pagerRows.has(this.rowOf(waiting))
        ? undefined
        : { quietMs: withoutPager(waiting.text) === '' || waiting.key === 'q' ? QUIET_MS.sure : QUIET_MS.unsure };
    if (waiting.kind === 'prompt') {
      const isSame = waiting.text === before.prompt;
      const isLikely =
        waiting.dialect !== 'other' && (!before.prompt || waiting.dialect === dialectOfPrompt(before.prompt));
      const sureness = screen.row === 0 ? 'unsure' : isSame ? 'sure' : isLikely ? 'likely' : 'unsure';
      return { quietMs: QUIET_MS[sureness], ending: 'prompt' };
    }
    if (waiting.kind !== 'nothing') return { quietMs: QUIET_MS.unsure, ending: waiting.kind };
    if (!instrument) return undefined;
    const replies = screen
      .recent(RECENT_LINES)
      .slice(0, -1)
      .filter((each) => each.trim() && !this.isEcho(each));
    if (instrument === 'at' ? replies.some((each) => FINAL_RESULT.test(each)) : replies.length > 0)
      return { quietMs: QUIET_MS.sure, ending: 'reply' };
    return instrument === 'scpi' && !command.includes('?') ? { quietMs: QUIET_MS.unsure, ending: 'reply' } : undefined;
  }

  private rowOf({ back }: { back: number }): number {
    return this.screen.forgotten + this.screen.row - back;
  }

  private async turnPage(): Promise<void> {
    const { waiting } = this;
    if (waiting.kind !== 'pager') return;
    this.pagerRows.add(this.rowOf(waiting));
    await this.line.write(waiting.key);
  }

  private outcome(ended: Ending): Outcome {
    const { screen, waiting, pagerRows, command } = this;
    const all = screen.lines.flatMap((line, row) => {
      const rest = pagerRows.has(screen.forgotten + row) ? withoutPager(line) : line;
      return rest === '' && line !== '' ? [] : rest;
    });
    const at = 'text' in waiting && waiting.kind !== 'pager' ? waiting.text : undefined;
    const promptRow = waiting.kind === 'prompt' ? all.findLastIndex((line) => line.includes(at!)) : -1;
    if (promptRow >= 0) all[promptRow] = all[promptRow]!.replace(at!, '');
    const lines = all.slice(screen.forgotten > 0 ? 0 : this.echoRows(all)).map((line) => line.trimEnd());

    const logs = lines.filter((line) => logStart(line) === 0);
    const isApart = logs.length <= MOST_LOGS && !SHOWS_LOGS.test(command);
    // A message begins by ending the line that the cursor was on.
    const kept = isApart ? lines.filter((line, i) => logStart(line || (lines[i + 1] ?? '')) !== 0) : lines;
    return {
      ended,
      at: at?.trim(),
      lines: kept.slice(Math.max(0, kept.findIndex(Boolean)), kept.findLastIndex(Boolean) + 1),
      logs: isApart ? logs : [],
      lost: screen.forgotten,
    };
  }

  /** A line editor wraps a long echo, or scrolls it sideways and marks that with a $. */
  private echoRows(lines: string[]): number {
    const squeezed = (text: string): string => text.replaceAll(' ', '');
    const command = squeezed(this.command);
    // After output that looked like a password prompt, the capture has stars for it.
    if (lines[0] === '*'.repeat(this.command.length)) return 1;
    let shown = '';
    for (const [row, line] of lines.slice(0, RECENT_LINES).entries()) {
      shown += squeezed(line);
      if (shown.endsWith(command)) return row + 1;
      if (!command.startsWith(shown)) break;
    }
    const part = squeezed(lines[0] ?? '').replace(/^[$<]|\$$/g, '');
    return Number(
      part.length >= 8 &&
        (command.includes(part) || command.endsWith(part.slice(0, 8)) || part.includes(command.slice(-8))),
    );
  }
}
