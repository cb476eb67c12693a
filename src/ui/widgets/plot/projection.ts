import type { TimeRange } from '../../../core/series/trace';
import { clamp } from '../../kit/clamp';
import type { Scale } from '../figure/rulers';
import { placeOn } from '../figure/rulers';

/** In the canvas's own pixels. */
export interface PixelBox {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Projection {
  box: PixelBox;
  x: (timeS: number) => number;
  y: (value: number) => number;
}

/** A trace with how to draw it. No line crosses a missing value, or one of `gaps`, when the source was not connected. */
export interface Styled<Kind> {
  trace: Kind;
  /** As `rgb(r, g, b)`. */
  color: string;
  gaps: TimeRange[];
  /** For a trace on a scale of its own. */
  y?: Projection['y'] | undefined;
  /** Each value holds until the next. */
  isStepped?: boolean | undefined;
}

export const LINE_WIDTH = 1.5;
/** A canvas draws nothing at all for a path that goes astronomically far. */
const FARTHEST = 1e6;

export function projection({ fromS, toS }: TimeRange, scale: Scale, box: PixelBox): Projection {
  const place = placeOn(scale);
  const near = (position: number): number => clamp(position, -FARTHEST, FARTHEST);
  return {
    box,
    x: (timeS) => near(box.left + ((timeS - fromS) / (toS - fromS)) * box.width),
    y: (value) => near(box.top + (1 - place(value)) * box.height),
  };
}

/** Returns a function to call with rising times, which says whether a gap lies between this one and the last. */
export function gapDetector(gaps: TimeRange[]): (timeS: number) => boolean {
  let next = 0;
  return (timeS) => {
    const before = next;
    while (next < gaps.length && (gaps[next]!.fromS + gaps[next]!.toS) / 2 <= timeS) next++;
    return next > before;
  };
}
