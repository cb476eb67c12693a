import type { ProbeKind } from '../../../core/engine/probes/api';
import type { Share, Subscription } from '../../live/liveFeed';
import type { Caption } from '../plot/picture';

/** Half an answer is not drawn over a whole one, unless the rest takes this long. */
const PARTIAL_AFTER_MS = 250;

/** What a figure says about what it has drawn. */
export interface Remarks {
  readout?: string | undefined;
  /** What the picture rests on, and what it leaves out. */
  notes?: (string | false | undefined)[];
  /** Why there is nothing to see. By default, why no probe has an answer. */
  lack?: string | undefined;
  isStale?: boolean;
}

export interface Showing<Kind extends ProbeKind> extends Omit<Subscription<Kind>, 'draw' | 'write'> {
  draw(frame: Share<Kind>): Remarks | undefined;
  /** The title and the key of a saved picture. */
  captions: Caption[];
}

export type Words = Record<'lack' | 'readout' | 'notes', string> & { isStale: boolean };

/** Returns what draws a frame and gives the words that go under it, or nothing if the frame is not drawn. */
export function presenter<Kind extends ProbeKind>(showing: Showing<Kind>): (frame: Share<Kind>) => Words | undefined {
  let pendingSinceMs: number | undefined;
  return (frame) => {
    const { probes } = frame;
    const isPending = probes.some((probed) => probed.isPending);
    pendingSinceMs = isPending ? (pendingSinceMs ?? performance.now()) : undefined;
    const isEarly = pendingSinceMs !== undefined && performance.now() - pendingSinceMs < PARTIAL_AFTER_MS;
    if (isEarly) return undefined;
    const remarks = showing.draw(frame) ?? {};
    const isStale = remarks.isStale ?? probes.some((probed) => probed.isStale);
    const lack = remarks.lack ?? (probes.some(({ answer }) => answer) ? '' : (probes[0]?.lack ?? ''));
    const notes = [isPending && 'Working…', ...(remarks.notes ?? [])].filter(Boolean).join(' · ');
    return lack ? { lack, readout: '', notes: '', isStale } : { lack, readout: remarks.readout ?? '', notes, isStale };
  };
}
