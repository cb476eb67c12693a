import { LIMITS } from '../limits';
import { FrameEnds } from './frameEnds';

/** `text` is for people, `waiting` may yet prove to be data, and `rejected` looked like data but is unsafe to plot. */
export type Fate = 'plotted' | 'header' | 'text' | 'waiting' | 'rejected';

export interface FramePlace {
  /** The frame's bytes are [start, end) of the source's stream. */
  start: number;
  end: number;
  timeS: number;
  /** Its line's number, in a file. */
  line?: number | undefined;
}

export interface FrameRecord extends FramePlace {
  fate: Fate;
  reason: string;
  /** The frame's beginning. Frames plotted at once have none, and are quoted from the raw bytes. */
  quote?: string;
  /** Its bytes have been decoded again, so it no longer counts. */
  isForgotten?: boolean;
}

const SIZE = LIMITS.framesLogged;

/** The fate of recent frames. Those not plotted are kept apart, so that a flood of good ones cannot flush them. */
export class FrameLog {
  readonly counts: Record<Fate, number> = { plotted: 0, header: 0, text: 0, waiting: 0, rejected: 0 };
  readonly ends = new FrameEnds();
  private readonly places = new Float64Array(SIZE * 3);
  private readonly reasons = Array.from({ length: SIZE }, () => '');
  private nextPlotted = 0;
  private readonly setAside: FrameRecord[] = [];
  private nextSetAside = 0;

  get total(): number {
    return this.counts.plotted + this.counts.header + this.unplotted;
  }

  /** Headers are left out: they did their job. */
  get unplotted(): number {
    return this.counts.text + this.counts.waiting + this.counts.rejected;
  }

  /** Called for every frame of a flood, so it allocates nothing. */
  plotted(start: number, end: number, timeS: number, reason: string): void {
    const slot = this.nextPlotted;
    this.nextPlotted = (slot + 1) % SIZE;
    this.places[slot * 3] = start;
    this.places[slot * 3 + 1] = end;
    this.places[slot * 3 + 2] = timeS;
    this.reasons[slot] = reason;
    this.ends.note(++this.counts.plotted, end);
  }

  note(record: FrameRecord): void {
    this.setAside[this.nextSetAside] = record;
    this.nextSetAside = (this.nextSetAside + 1) % SIZE;
    this.counts[record.fate]++;
  }

  revise(record: FrameRecord, fate: Fate, reason: string): void {
    if (!record.isForgotten) {
      this.counts[record.fate]--;
      this.counts[fate]++;
      if (fate === 'plotted') this.ends.note(this.counts.plotted, record.end);
    }
    record.fate = fate;
    record.reason = reason;
  }

  /** Takes back the frames that end after this place in the stream, as far as they are still logged. */
  forgetFrom(position: number): void {
    for (const record of this.setAside) {
      if (record.end <= position || record.isForgotten) continue;
      record.isForgotten = true;
      this.counts[record.fate]--;
    }
    for (const [slot, reason] of this.reasons.entries()) {
      if (!reason || this.places[slot * 3 + 1]! <= position) continue;
      this.reasons[slot] = '';
      this.counts.plotted--;
    }
  }

  /** A file has ended, so what still waits will never repeat. */
  stopWaiting(): void {
    for (const record of this.setAside)
      if (record.fate === 'waiting') this.revise(record, 'text', 'Too few lines like it came for it to be data.');
    this.counts.text += this.counts.waiting;
    this.counts.waiting = 0;
  }

  /** The newest `limit` records, oldest first. */
  recent(limit: number, which: 'all' | 'unplotted'): FrameRecord[] {
    const records = this.setAside.filter(
      ({ fate, isForgotten }) => !isForgotten && (which === 'all' || fate !== 'plotted'),
    );
    for (const [slot, reason] of which === 'all' ? this.reasons.entries() : []) {
      if (!reason) continue;
      const [start = 0, end = 0, timeS = 0] = this.places.subarray(slot * 3, slot * 3 + 3);
      records.push({ start, end, timeS, fate: 'plotted', reason });
    }
    return records
      .toSorted((a, b) => a.start - b.start)
      .slice(-limit)
      .map((record) => (record.line ? { ...record, reason: `Line ${record.line}: ${record.reason}` } : record));
  }
}
