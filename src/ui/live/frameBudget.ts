import { clamp } from '../kit/clamp';

const BUDGET_MS = { least: 1.5, most: 8 };
/** Between one frame of a 60 Hz screen and two. */
const LATE_MS = 25;
/** A pause longer than this was not caused by drawing. */
const INTERRUPTED_MS = 250;
/** These two settle where about one frame in twenty is late. */
const SHRINK = 0.85;
const GROWTH = 1.008;
/** Where frames are slow whatever is drawn, tiles still get this much of the time by which they overrun. */
const SHARE_OF_OVERRUN = 0.2;
const FRAME_MS = 1000 / 60;
const SMOOTHING = 0.1;
/** Nothing on screen waits longer, whatever the frame costs. */
const LONGEST_WAIT_MS = 400;

interface Candidate {
  costMs: number;
  askedMs: number;
}

/**
 * Shares out the time that a frame has for drawing. Most of a drawing's cost comes after its code has run, where it cannot
 * be timed, so the budget follows whether frames come on time.
 */
export class FrameBudget {
  private budgetMs = BUDGET_MS.most;
  private overrunMs = 0;

  /** Takes the length of a frame in which something was drawn. */
  observe(frameMs: number): void {
    if (frameMs > INTERRUPTED_MS) return;
    this.overrunMs += (frameMs - FRAME_MS - this.overrunMs) * SMOOTHING;
    const wantedMs = this.budgetMs * (frameMs > LATE_MS ? SHRINK : GROWTH);
    this.budgetMs = clamp(wantedMs, BUDGET_MS.least, BUDGET_MS.most);
  }

  /** Those to draw next. When not all fit, one that costs four times as much is drawn half as often. */
  choose<Each extends Candidate>(candidates: Each[], nowMs: number): Each[] {
    const waitMs = ({ askedMs }: Each): number => Math.min(nowMs - askedMs, 2 * LONGEST_WAIT_MS);
    const claim = (each: Each): number => (waitMs(each) + 1) / Math.sqrt(each.costMs + 1e-6);
    const roomMs = Math.max(this.budgetMs, this.overrunMs * SHARE_OF_OVERRUN);
    let spentMs = 0;
    return candidates
      .toSorted((a, b) => claim(b) - claim(a))
      .filter((each) => {
        if (spentMs >= roomMs && waitMs(each) < LONGEST_WAIT_MS) return false;
        spentMs += each.costMs;
        return true;
      });
  }
}
