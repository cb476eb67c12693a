import type { Extent } from '../../../core/series/series';
import type { TimeRange } from '../../../core/series/trace';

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
}

export const LINE_WIDTH = 1.5;
/** A canvas draws nothing at all for a path that goes astronomically far. */
const FARTHEST = 1e6;

export function projection({ fromS, toS }: TimeRange, { min, max }: Extent, box: PixelBox): Projection {
  const near = (position: number): number => Math.min(FARTHEST, Math.max(-FARTHEST, position));
  return {
    box,
    x: (timeS) => near(box.left + ((timeS - fromS) / (toS - fromS)) * box.width),
    y: (value) => near(box.top + ((max - value) / (max - min)) * box.height),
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
