import type { Terminal as Xterm } from '@xterm/xterm';
import { Pacer } from '../../core/pacer';
import { pause } from '../../core/pause';
import type { TailPlace, TerminalTail } from '../../core/terminal/api';
import type { Display } from '../../core/terminal/screenText';
import { ScreenText } from '../../core/terminal/screenText';
import { localClock } from '../live/format';

const INTERVAL_MS = 50;
/** While someone types, the echo has to feel immediate. */
const TYPING = { intervalMs: 8, lastsMs: 1000 };
const BACKLOG_BYTES = 512 * 1024;
/** In a flood nobody can read the lines, so the terminal shows a glimpse now and then and leaves the time to the plots. */
const FLOOD = { bytes: 4096, intervalMs: 250, bytesPerMs: 300, leastBytes: 65_536 };
/** xterm.js lets the page run only between writes. */
const WRITE_CHARACTERS = 512;
/** A device that asked something longer ago than this has stopped waiting, and would take the answer for keys. */
const LIVE_MS = 1000;

const clockOf = (atMs: number): string => localClock(atMs, 3).time;

/** Pulls new bytes only once the last ones are on screen, and skips ahead when it falls behind. */
export class Follower {
  screenText: ScreenText;
  private typedMs = -Infinity;
  private nextKey: AbortController | undefined;

  constructor(
    private readonly xterm: Xterm,
    private readonly tail: (place: TailPlace, most: number) => Promise<TerminalTail>,
    private readonly display: Display,
    public place: TailPlace = { capture: undefined, offset: 0, note: 0 },
  ) {
    this.screenText = new ScreenText(display, clockOf, place.offset);
  }

  hurry(): void {
    this.typedMs = performance.now();
    this.nextKey?.abort();
  }

  async run(signal: AbortSignal): Promise<void> {
    let most = BACKLOG_BYTES;
    for (let pulledMs = -Infinity; ;) {
      // The source may have just been removed.
      const tail = await this.tail(this.place, most).catch(() => undefined);
      if (!tail || signal.aborted) return;
      const count = tail.next.offset - this.place.offset;
      const isAnother = tail.next.capture !== this.place.capture || count < 0;
      if (isAnother) {
        this.xterm.reset();
        this.screenText = new ScreenText(this.display, clockOf, 0);
      }
      const sinceMs = performance.now() - pulledMs;
      pulledMs = performance.now();
      this.place = tail.next;
      await this.write(this.screenText.piecesOf(tail, tail.isConnected && !isAnother && sinceMs < LIVE_MS), signal);
      // A full-screen program draws on what it drew before, so a glimpse of it would be wrong.
      const isFlooded: boolean =
        !this.screenText.isFullScreen && count > Math.max(FLOOD.leastBytes, sinceMs * FLOOD.bytesPerMs);
      most = isFlooded ? FLOOD.bytes : BACKLOG_BYTES;
      const isTyping = performance.now() - this.typedMs < TYPING.lastsMs;
      this.nextKey = new AbortController();
      if (isFlooded) await pause(FLOOD.intervalMs);
      else await pause(isTyping ? TYPING.intervalMs : INTERVAL_MS, this.nextKey.signal);
    }
  }

  private async write(pieces: Iterable<string>, signal: AbortSignal): Promise<void> {
    const pacer = new Pacer();
    let text = '';
    for (const piece of pieces) {
      text += piece;
      if (pacer.isDue) await pacer.breathe();
      if (signal.aborted) return;
    }
    if (!text) return;
    for (let at = 0; at < text.length; at += WRITE_CHARACTERS) this.xterm.write(text.slice(at, at + WRITE_CHARACTERS));
    await new Promise<void>((resolve) => this.xterm.write('', resolve));
  }
}
