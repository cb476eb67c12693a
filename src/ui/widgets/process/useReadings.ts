import { useEffect, useEffectEvent } from 'react';
import type { Reading } from '../../../core/engine/api';
import { useApp } from '../../app';

/** Calls `draw` outside React, as often as text is worth changing, and again whenever `settings` change. */
export function useReadings(
  channels: (string | undefined)[],
  settings: unknown,
  draw: (read: (channel: string) => Reading | undefined) => void,
): void {
  const { feed } = useApp();
  const key = channels.filter(Boolean).join(' ');
  const onReadings = useEffectEvent(draw);
  useEffect(() => {
    if (!key) return onReadings(() => undefined);
    const ids = key.split(' ');
    return feed.subscribe({
      readings: ids,
      draw({ readings }, isTextDue) {
        if (isTextDue) onReadings((channel) => readings[ids.indexOf(channel)]);
      },
    });
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- subscribing again makes the feed draw again
  }, [feed, key, settings]);
}

/** Setting an attribute repaints even if it is the same. */
export function setAttribute(element: Element | null, name: string, value: string): void {
  if (element && element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export function setText(element: Element | null, text: string): void {
  if (element && element.textContent !== text) element.textContent = text;
}
