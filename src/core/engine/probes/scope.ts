import type { Edge } from '../../analysis/trigger';
import { EdgeTrigger } from '../../analysis/trigger';
import { roundStep } from '../../roundStep';
import { extentIn } from '../../series/seek';
import type { Series } from '../../series/series';
import type { TimeRange, Trace } from '../../series/trace';
import { readPoints } from '../../series/trace';
import { LIVE_AXIS } from '../api';
import type { Shown } from '../liveRange';
import type { Probe } from './api';
import type { Prober, Subject } from './probe';

/** No usual rate makes a round span of exactly this many, so the span does not flip between two. */
const SWEEP_SAMPLES = 350;
const SAMPLES_FOR_RATE = 4096;
/** In auto mode a lone event stays this long, so that it can be seen. */
const AUTO_HOLD_S = 1;
/** How much of a live signal's past sets the level and the hysteresis, unless they are given. */
const REFERENCE_S = 10;
const HYSTERESIS_SHARE = 0.05;
const LEVEL_STEPS = 10;
const MOST_SAMPLES_PER_PIXEL = 2;

export const scope: Prober<'scope'> = {
  identify: ({ traces, ...sweep }) => [
    sweep,
    traces.map((trace) => (trace.kind === 'points' ? trace.values.length : trace.last.findLastIndex(Number.isFinite))),
  ],
  answer(probe, subject) {
    const [input, ...drawn] = subject.inputs;
    const { series, calibration } = input.channel;
    const { toS } = subject.range;
    const armedS = probe.mode === 'single' ? probe.armedS : undefined;
    // A single sweep must not change once it is caught, so it takes its settings from before it was armed.
    const referenceS = armedS !== undefined && indexAfter(input, armedS) > series.start + 1 ? armedS : toS;
    const spanS = probe.spanS ?? usualSpanS(series, indexAfter(input, referenceS));
    const edge = edgeFor(probe, input, referenceS, spanS);
    const afterS = spanS * (1 - probe.preTrigger);
    const triggerS = triggerFor(probe, subject, new EdgeTrigger(series, calibration, edge), afterS);
    const isWaiting = triggerS === undefined && probe.mode !== 'auto';
    const originS = triggerS ?? (isWaiting ? 0 : Math.min(toS, series.latestS + input.source.shiftS) - afterS);
    const range = { fromS: originS + afterS - spanS, toS: originS + afterS };
    return {
      state: isWaiting ? 'waiting' : triggerS === undefined ? 'untriggered' : 'triggered',
      level: edge.level,
      originS,
      range,
      traces: isWaiting ? [] : drawn.map((shown) => sweepOf(shown, range, probe.pixels, subject)),
    };
  },
};

const indexAfter = ({ channel, source }: Shown, timeS: number): number =>
  channel.series.range(undefined, timeS, source.shiftS)[1];

/** Columns would round each sample's time to a pixel, so exact samples are sent for as long as they can be stroked. */
function sweepOf(shown: Shown, range: TimeRange, pixels: number, { trace }: Subject): Trace {
  const { series, calibration } = shown.channel;
  const { shiftS } = shown.source;
  const [start, end] = series.range(range.fromS, range.toS, shiftS);
  if (end - start > pixels * MOST_SAMPLES_PER_PIXEL) return trace(shown, range, pixels);
  return readPoints(series, Math.max(series.start, start - 1), Math.min(series.count, end + 1), calibration, shiftS);
}

function triggerFor(
  { mode, armedS = -Infinity }: Probe<'scope'>,
  { inputs: [input], range, end }: Subject,
  trigger: EdgeTrigger,
  afterS: number,
): number | undefined {
  const timeOf = (index: number | undefined): number | undefined =>
    index === undefined ? undefined : trigger.crossingS(index) + input.source.shiftS;
  if (mode === 'single') return timeOf(trigger.first(indexAfter(input, armedS), end));
  const recentS = input.source.axis === LIVE_AXIS ? range.toS - afterS - Math.max(AUTO_HOLD_S, afterS) : range.fromS;
  // A whole sweep is better than one that is still filling.
  return [indexAfter(input, range.toS - afterS), end]
    .map((before) => timeOf(trigger.last(before)))
    .find((timeS) => timeS !== undefined && (mode === 'normal' || timeS >= recentS));
}

function usualSpanS(series: Series, wantedEnd: number): number {
  const end = Math.min(series.count, Math.max(wantedEnd, series.start + 2));
  const start = Math.max(series.start, end - SAMPLES_FOR_RATE);
  return roundStep(((series.timeAt(end - 1) - series.timeAt(start)) / (end - 1 - start)) * SWEEP_SAMPLES || 1);
}

function edgeFor(probe: Probe<'scope'>, { channel, source }: Shown, atS: number, spanS: number): Edge {
  const { series, calibration } = channel;
  const [start, end] =
    source.axis === LIVE_AXIS
      ? series.range(Math.min(atS, series.latestS) - Math.max(REFERENCE_S, spanS), atS, source.shiftS)
      : series.range();
  const { min, max } = extentIn(series, start, end, calibration);
  const swing = max > min ? Math.min(max - min, Number.MAX_VALUE) : 0;
  // A round level holds still while the extremes waver.
  const step = roundStep(swing / LEVEL_STEPS);
  const middle = min / 2 + max / 2;
  const usual = [Math.round(middle / step) * step, middle].find(Number.isFinite) ?? 0;
  const { level = Number(usual.toPrecision(15)), slope = 'rising' } = probe;
  const room = Math.max(0, slope === 'rising' ? level - min : max - level);
  return { level, slope, hysteresis: probe.hysteresis ?? Math.min(swing * HYSTERESIS_SHARE, room / 2) };
}
