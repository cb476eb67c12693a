import type { TimeRange } from '../../series/trace';
import type { Shown } from '../liveRange';
import type { Probe, Probed, ProbeKind } from './api';
import { histogram } from './histogram';
import { Memo } from './memo';
import { nearest } from './nearest';
import { path } from './path';
import type { Prober, Subject } from './probe';
import { scope } from './scope';
import { spectrum } from './spectrum';
import { states } from './states';
import { waterfall } from './waterfall';

const PROBERS: { [Kind in ProbeKind]: Prober<Kind> } = { nearest, scope, path, spectrum, waterfall, histogram, states };

/** A probe that is not asked for this long gives back its memory. */
const FORGET_AFTER_MS = 10_000;

export interface Setting extends Pick<Subject, 'trace' | 'axisEndS'> {
  inputs: (Shown | undefined)[];
  range: TimeRange;
  isStale: boolean;
  budgetMs: number;
  /** Changes when a channel's samples are replaced, calibrated or moved. */
  identity: string;
}

/** Answers probes, each within its share of a frame, and remembers their work from one frame to the next. */
export class Probes {
  private readonly memos = new Map<string, { memo: Memo; usedMs: number }>();
  private partialAnswers = 0;

  /** `probed` is left out where the stamp is the one `seen`. */
  answer(probe: Probe, seen: string | undefined, setting: Setting): { stamp: string; probed?: Probed } {
    const { isStale, identity, trace, axisEndS } = setting;
    const prober = PROBERS[probe.kind] as Prober<ProbeKind>;
    const lack = lackOf(probe, prober, setting.inputs);
    if (lack) return { stamp: lack, probed: { lack, isStale: false, isPending: false } };

    const inputs = setting.inputs as Subject['inputs'];
    const { toS } = setting.range;
    const range = probe.lastS ? { fromS: toS - probe.lastS, toS } : setting.range;
    const spans = inputs.map(({ channel, source }) => channel.series.range(range.fromS, toS, source.shiftS));
    const stampOf = (state: unknown): string => JSON.stringify([probe, identity, isStale, state]);
    let stamp = stampOf([spans, prober.scrolls && range]);
    if (stamp === seen) return { stamp };

    const memo = this.memoFor(JSON.stringify([{ ...probe, pixels: 0 }, identity]));
    memo.begin(setting.budgetMs);
    const [start, end] = spans[0]!;
    const answer = prober.answer(probe, { inputs, range, start, end, memo, trace, axisEndS });
    const { isPending } = memo;
    if (isPending) stamp = `partial ${this.partialAnswers++}`;
    if (typeof answer === 'string')
      return { stamp, probed: { lack: isPending ? 'Working…' : answer, isStale, isPending } };
    if (prober.identify) stamp = stampOf(prober.identify(answer));
    return stamp === seen ? { stamp } : { stamp, probed: { answer, isStale, isPending } };
  }

  forgetUnused(): void {
    const oldestMs = performance.now() - FORGET_AFTER_MS;
    for (const [key, { usedMs }] of this.memos) if (usedMs < oldestMs) this.memos.delete(key);
  }

  private memoFor(key: string): Memo {
    const memo = this.memos.get(key)?.memo ?? new Memo();
    this.memos.set(key, { memo, usedMs: performance.now() });
    return memo;
  }
}

function lackOf({ channels }: Probe, { takesText }: Prober<ProbeKind>, inputs: Setting['inputs']): string | undefined {
  for (const [i, input] of inputs.entries()) {
    if (!input || input.channel.series.count === input.channel.series.start)
      return `No samples of ${channels[i]} yet. Connect its source, or choose another channel.`;
    if (input.channel.texts && !takesText) return `${channels[i]} holds text. Choose a channel of numbers.`;
  }
  return undefined;
}
