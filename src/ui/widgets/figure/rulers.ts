import type { Extent } from '../../../core/series/series';
import type { Ticks } from '../scale';
import { drawableRange, multiplesIn, ticksFor, ticksIn } from '../scale';

export interface Scale extends Extent {
  isLog?: boolean | undefined;
}

/** An axis of a chart. */
export interface Ruler {
  scale: Scale;
  ticks: Ticks;
}

export type FixedEnds = Partial<Record<keyof Extent, number | undefined>>;

const MARGIN = 0.08;
/** An automatic range holds still until the data leaves it, or fills less than this much of it. */
const LEAST_FILL = 0.55;
const LABEL_PX = { upright: 24, level: 64, character: 6.4, gap: 14 };

/** From a value to its place along a scale, from 0 to 1. A log scale has no place for 0 and below. */
export function placeOn({ min, max, isLog }: Scale): (value: number) => number {
  if (!isLog) return (value) => (value - min) / (max - min);
  const [low, high] = [Math.log10(min), Math.log10(max)];
  return (value) => (value <= 0 ? -Infinity : (Math.log10(value) - low) / (high - low));
}

export const valueOn = ({ min, max, isLog }: Scale, place: number): number =>
  isLog ? min * (max / min) ** place : min + place * (max - min);

/** The extremes of the finite values; infinite where there is none. */
export function extentOfValues(...lists: Iterable<number>[]): Extent {
  const extent = { min: Infinity, max: -Infinity };
  for (const values of lists) {
    for (const value of values) {
      if (!Number.isFinite(value)) continue;
      if (value < extent.min) extent.min = value;
      if (value > extent.max) extent.max = value;
    }
  }
  return extent;
}

/** A scale that follows the data without twitching. */
export class SteadyScale {
  /** In logarithms, if the scale is. */
  private held: Extent | undefined;
  private readonly fixed: Partial<Extent> = {};

  constructor(
    { min, max }: FixedEnds,
    private readonly isLog = false,
    private readonly margin = MARGIN,
  ) {
    // An end that the scale cannot have follows the data.
    const [low, high] = [this.inward(min ?? NaN), this.inward(max ?? NaN)];
    if (Number.isFinite(low)) this.fixed.min = low;
    if (Number.isFinite(high) && !(high <= low)) this.fixed.max = high;
  }

  /** For a log scale the data's minimum is its least positive value. */
  follow(data: Extent): Scale {
    const { held, fixed, isLog } = this;
    const hasData = data.min <= data.max;
    const { min, max } = drawableRange(
      hasData ? { min: this.inward(data.min), max: this.inward(data.max) } : data,
      fixed,
    );
    const isStillGood =
      held && (!hasData || (min >= held.min && max <= held.max && max - min >= (held.max - held.min) * LEAST_FILL));
    const margin = (max - min) * this.margin;
    const next = isStillGood ? held : { min: fixed.min ?? min - margin, max: fixed.max ?? max + margin };
    this.held = next;
    return isLog ? { min: 10 ** Math.max(-307, next.min), max: 10 ** Math.min(308, next.max), isLog } : next;
  }

  private inward(value: number): number {
    // Logarithms that are any closer would come back as one value.
    return this.isLog ? Number(Math.log10(value).toFixed(12)) : value;
  }
}

/** Powers of ten, with 2 and 5 between while they fit. Nothing, if too few of them fall in the range. */
function logTicks({ min, max }: Extent, most: number): Ticks | undefined {
  const powers = { min: Math.floor(Math.log10(min)), max: Math.log10(max) };
  const decades = powers.max - Math.log10(min);
  const factors = decades * 3.4 <= most ? [1, 2, 5] : [1];
  const values = multiplesIn(powers, Math.max(1, Math.ceil(decades / most)))
    .flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)))
    .filter((value) => value >= min * (1 - 1e-9) && value <= max * (1 + 1e-9));
  const label = (value: number): string =>
    value >= 1e-4 && value < 1e6 ? String(value) : value.toExponential().replace('e+', 'e');
  return values.length > 1 || decades > 2 ? { values, labels: values.map(label) } : undefined;
}

export const uprightRuler = (scale: Scale, heightPx: number): Ruler => ({
  scale,
  ticks: (scale.isLog && logTicks(scale, Math.max(2, heightPx / LABEL_PX.upright))) || ticksIn(scale, heightPx),
});

/** `name` writes a label from its value, where the bare number will not do. */
export function levelRuler(scale: Scale, widthPx: number, name?: (value: number) => string): Ruler {
  const named = (most: number): Ticks => {
    const { values, labels } = (scale.isLog && logTicks(scale, most)) || ticksFor(scale, most);
    return { values, labels: name ? values.map(name) : labels };
  };
  const roomy = named(Math.max(2, widthPx / LABEL_PX.level));
  const labelPx = LABEL_PX.gap + LABEL_PX.character * Math.max(...roomy.labels.map(({ length }) => length));
  return { scale, ticks: labelPx > LABEL_PX.level ? named(Math.max(2, widthPx / labelPx)) : roomy };
}
