import { useEffect, useState } from 'react';
import type { ViewFrame } from '../../../core/engine/api';
import { roundStep } from '../../../core/roundStep';
import type { Extent } from '../../../core/series/series';
import { useApp } from '../../app';
import { clamp } from '../../kit/clamp';
import { drawableRange } from '../scale';
import { oneAtATime } from './oneAtATime';

const LEAST_FILL = 0.1;

/** Tells the channels' extremes in the time window and the readings that go with them, as often as text is written. */
export function useExtents(
  channels: string[],
  show: (extents: Extent[], readings: ViewFrame['readings']) => void,
): void {
  const { feed, instruments } = useApp();
  // It subscribes again after each render, so that whatever was rendered gets its numbers.
  useEffect(() => {
    if (channels.length === 0) return undefined;
    let isWanted = true;
    const ask = oneAtATime(async ({ ranges, readings }: ViewFrame) => {
      const extents = await instruments.extents(channels, ranges);
      await feed.nextBeat();
      if (isWanted) show(extents, readings);
    });
    const unsubscribe = feed.subscribe({ readings: channels, intervalMs: 'text', draw: ask });
    return () => {
      isWanted = false;
      unsubscribe();
    };
  });
}

/** Round ends around the data. They hold until it leaves them, or shrinks to a sliver. */
function scaleFor(data: Extent, fixed: Partial<Extent>, current: Extent): Extent {
  const { min, max } = drawableRange(data.min <= data.max ? data : current, fixed);
  const isStillGood = min >= current.min && max <= current.max && max - min >= (current.max - current.min) * LEAST_FILL;
  if (isStillGood && (fixed.min ?? current.min) === current.min && (fixed.max ?? current.max) === current.max)
    return current;
  const step = roundStep((max - min) / 10);
  return { min: fixed.min ?? Math.floor(min / step) * step, max: fixed.max ?? Math.ceil(max / step) * step };
}

/** One scale for the channels. An end that is not fixed follows their data in the time window, and any `anchor`. */
export function useScale(channels: string[], fixed: Partial<Extent>, anchor?: number): Extent {
  const [found, setFound] = useState<Extent>({ min: 0, max: 1 });
  const scale = scaleFor({ min: Infinity, max: -Infinity }, fixed, found);
  useExtents(fixed.min === undefined || fixed.max === undefined ? channels : [], (extents) => {
    if (extents.every(({ min, max }) => min > max)) return;
    const min = Math.min(anchor ?? Infinity, ...extents.map((extent) => extent.min));
    const max = Math.max(anchor ?? -Infinity, ...extents.map((extent) => extent.max));
    const next = scaleFor({ min, max }, fixed, scale);
    if (next.min !== found.min || next.max !== found.max) setFound(next);
  });
  return scale;
}

/** Where a value lies on a scale, from 0 to 1. */
export const shareOf = (value: number, { min, max }: Extent): number => clamp((value - min) / (max - min), 0, 1);
