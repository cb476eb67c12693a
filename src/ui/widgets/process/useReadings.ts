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
      intervalMs: 'text',
      draw: ({ readings }) => onReadings((channel) => readings[ids.indexOf(channel)]),
    });
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- subscribing again makes the feed draw again
  }, [feed, key, settings]);
}
