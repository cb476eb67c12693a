import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { useApp, useAssistant, useHasModel, useStatus } from '../app';
import { Button } from '../kit/Button';
import type { Status } from '../live/statusMonitor';

/** The scripted demo understands only the first two for a channel. */
function startersFor({ widgets, labels, sources }: Status, hasModel: boolean): string[] {
  const plotted = Object.values(widgets).find((widget) => widget.kind === 'plot')?.channels[0];
  const name = (labels[plotted ?? ''] ?? Object.values(labels)[0])?.name;
  const simple = name ? [`Add a gauge and a smoothed trace for ${name}`, `Measure ${name}`] : [];
  if (!hasModel) return simple;
  if (sources.length === 0)
    return ['What can Sonde plot?', 'Write an Arduino sketch that prints two sensors for Sonde'];
  const troubles = sources.flatMap(({ id, frames, rejected, notices, state }) => {
    if (notices.some(({ code }) => code === 'garbled' || code === 'undecoded'))
      return `Work out what ${id} is sending, and plot it`;
    if (frames === 0 && state !== 'connecting') return `Why is nothing plotting from ${id}?`;
    return rejected > Math.max(20, frames / 10) ? `Why are lines from ${id} not plotted?` : [];
  });
  const isLive = sources.some(({ state }) => state === 'connected');
  const more = name
    ? [
        'Build a dashboard for this data',
        isLive ? `Alarm when ${name} leaves its usual range` : 'Summarise this recording',
      ]
    : [];
  return [...troubles.slice(0, 2), ...simple, ...more];
}

export function Starters(): ReactNode {
  const { act } = useApp();
  const hasModel = useHasModel();
  const starters = useStatus(useShallow((status) => startersFor(status, hasModel)));
  const hasSources = useStatus(({ sources }) => sources.length > 0);
  if (!useAssistant(({ settings }) => settings.isOn)) return undefined;
  return (
    <div className="starters">
      <p>
        {hasSources
          ? 'Ask for a change or a measurement. You can undo a turn in one click.'
          : 'Connect a device or try a demo, then ask for what you want to see.'}
      </p>
      {starters.map((text) => (
        <Button key={text} onPress={() => act('assistant.send', { text })}>
          {text}
        </Button>
      ))}
    </div>
  );
}
