import type { Answer, StateRun } from '../../../core/engine/probes/api';
import type { TimeRange } from '../../../core/series/trace';
import { clamp } from '../../kit/clamp';
import type { Projection } from '../plot/projection';

/** A state that is narrower is drawn this wide, over its neighbours. */
const LEAST_WIDTH_PX = 2;
const TINT = 0.3;
const PADDING_PX = 5;

export interface LaneStyle {
  colorOf: (run: StateRun) => string;
  nameOf: (run: StateRun) => string;
  text: string;
}

/** One channel's states as bands. Wide ones are tinted and named, and brief ones are solid, so that they stand out. */
export function paintLane(
  ctx: CanvasRenderingContext2D,
  { runs, untilS }: Answer<'states'>,
  outages: TimeRange[],
  { x, box: { left, top, width, height } }: Pick<Projection, 'x' | 'box'>,
  style: LaneStyle,
): void {
  const px = devicePixelRatio;
  const inside = (timeS: number): number => clamp(x(timeS), left, left + width);
  const bands = runs.flatMap((run, i) => {
    const toS = runs[i + 1]?.fromS ?? untilS;
    const isSeen = !Object.is(run.value, NaN) && x(toS) >= left && x(run.fromS) <= left + width;
    return isSeen ? { run, from: inside(run.fromS), to: inside(toS) } : [];
  });
  const isBrief = ({ from, to }: { from: number; to: number }): boolean => to - from < 2 * LEAST_WIDTH_PX * px;
  for (const { run, from, to } of bands.filter((band) => !isBrief(band))) {
    ctx.fillStyle = style.colorOf(run);
    ctx.globalAlpha = run.value === 'mixed' ? 1 : TINT;
    ctx.fillRect(from, top, to - from, height);
    ctx.globalAlpha = 1;
    ctx.fillRect(from, top + height - 2 * px, to - from, 2 * px);
    const name = style.nameOf(run);
    const room = to - from - 2 * PADDING_PX * px;
    if (run.value === 'mixed' || height < 12 * px || room < 5 * px || ctx.measureText(name).width > room) continue;
    ctx.fillStyle = style.text;
    ctx.fillText(name, from + PADDING_PX * px, top + height / 2);
  }
  // Nobody knows what the state was while the source was not connected.
  for (const { fromS, toS } of outages) ctx.clearRect(inside(fromS), top, inside(toS) - inside(fromS), height);
  // The briefest go on top.
  for (const { run, from, to } of bands.filter(isBrief).toSorted((a, b) => b.to - b.from - (a.to - a.from))) {
    const drawnWidth = Math.max(LEAST_WIDTH_PX * px, Math.round(to - from));
    ctx.fillStyle = style.colorOf(run);
    ctx.fillRect(Math.round(Math.min(from, left + width - drawnWidth)), top, drawnWidth, height);
  }
}
