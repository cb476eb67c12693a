import type { Timing } from '../../analysis/evenSamples';
import type { Bins, Tally } from '../../analysis/histogram';
import type { Edge } from '../../analysis/trigger';
import type { WindowName } from '../../analysis/windows';
import type { Extent } from '../../series/series';
import type { TimeRange, Trace } from '../../series/trace';

/** Settings that may be left to the engine. */
type Optional<Settings> = { [Key in keyof Settings]?: Settings[Key] | undefined };

export interface TransformSettings {
  fftSize: number;
  window: WindowName;
  /** Takes the samples as evenly spaced at this rate, whatever their times say. */
  rateHz: number;
  maxHz: number;
  keepMean: boolean;
}

/** What a spectrum rests on. Without a rate or times, frequencies are in cycles per sample and `rateHz` is 1. */
export interface Basis {
  rateHz: number;
  timing: Timing | 'given';
  fftSize: number;
  /** The segments used, and those left out for a gap or for having another rate. */
  used: number;
  skipped: number;
  isResampled: boolean;
  isBridged: boolean;
  /** The part of the range's samples that the segments cover, up to 1. */
  share: number;
}

export interface ExactSample {
  /** The time that it is the nearest to. */
  wantedS: number;
  timeS: number;
  value: number;
  text: string | undefined;
  /** The times of its neighbours, or its own at an end. */
  previousS: number;
  nextS: number;
}

/** A state lasts until the next begins. NaN is a gap, and `mixed` has more changes than a pixel can show. */
export interface StateRun {
  fromS: number;
  value: number | 'mixed';
  text?: string | undefined;
}

/** For each kind of probe: what a widget asks, and what it gets to draw. */
interface Kinds {
  nearest: { ask: { timesS: number[] }; answer: ExactSample[] };
  /** The first channel triggers, and the rest are drawn. */
  scope: {
    ask: { pixels: number; mode: 'auto' | 'normal' | 'single'; preTrigger: number } & Optional<
      Edge & { spanS: number; armedS: number }
    >;
    answer: {
      state: 'triggered' | 'untriggered' | 'waiting';
      level: number;
      /** The trigger's time, or where it would be in a sweep without one. */
      originS: number;
      range: TimeRange;
      traces: Trace[];
    };
  };
  /** Each sample of the first channel, with the others' of the same moment. NaN breaks the line. */
  path: { ask: { mostPoints: number }; answer: { columns: Float64Array[]; stride: number } };
  spectrum: {
    ask: { pixels: number; logFrequency: boolean } & Optional<TransformSettings>;
    answer: Basis & {
      /** The strongest bin of each pixel. */
      frequenciesHz: Float64Array;
      amplitudes: Float64Array;
      peak: { hz: number; amplitude: number } | undefined;
    };
  };
  waterfall: {
    ask: { pixels: number } & Optional<TransformSettings & Extent>;
    answer: Basis & {
      range: TimeRange;
      /** The outer edges of the lowest and the highest row. */
      hz: Extent;
      decibels: Extent;
      rows: number;
      /** Column by column, from the lowest row up: 0 where there is nothing, and 1 to 255 across `decibels`. */
      levels: Uint8Array;
    };
  };
  histogram: { ask: Optional<Bins>; answer: Tally & { bins: Bins; share: number } };
  states: { ask: { pixels: number }; answer: { runs: StateRun[]; untilS: number } };
}

export type ProbeKind = keyof Kinds;
export type Answer<Kind extends ProbeKind> = Kinds[Kind]['answer'];

/** A question about the samples in the range on show, or in the `lastS` seconds up to its end. */
export type Probe<Kind extends ProbeKind = ProbeKind> = {
  [Each in Kind]: {
    kind: Each;
    channels: string[];
    /** By default, the first channel's. */
    axis?: string;
    lastS?: number | undefined;
  } & Kinds[Each]['ask'];
}[Kind];

export interface Probed<Kind extends ProbeKind = ProbeKind> {
  answer?: Answer<Kind>;
  /** Why there is no answer, for the tile to say. */
  lack?: string;
  /** A channel has stopped coming. */
  isStale: boolean;
  /** The answer is partial. Asking again brings more. */
  isPending: boolean;
}
