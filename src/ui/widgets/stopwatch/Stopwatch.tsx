import { Flag, Pause, Play, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRef, useState } from 'react';
import type { Press } from '../../../core/stopwatch';
import { stopwatchAt } from '../../../core/stopwatch';
import { useApp, useAxis, useView } from '../../app';
import { Button, IconButton } from '../../kit/Button';
import { formatSpan } from '../../live/format';
import { setText } from '../instrument/dom';
import { useTimelineTime } from '../instrument/timeline';
import type { WidgetProps } from '../view';
import '../instrument/instrument.css';
import './stopwatch.css';

const TICK_MS = 100;

function elapsedText(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  const two = (each: number, wrap: number): string => String(Math.floor(hundredths / each) % wrap).padStart(2, '0');
  const hours = Math.floor(hundredths / 360_000);
  return `${hours > 0 ? `${hours}:` : ''}${two(6000, 60)}:${two(100, 60)}.${two(1, 100)}`;
}

export default function Stopwatch({ id }: WidgetProps<'stopwatch'>): ReactNode {
  const { act } = useApp();
  const presses = useView(({ stopwatches }) => stopwatches[id]?.presses) ?? [];
  const axisId = useView(({ stopwatches, axis }) => stopwatches[id]?.axis ?? axis);
  const axis = useAxis(axisId);
  const [{ isRunning, lapsS }, setShown] = useState(() => stopwatchAt([], 0));
  const digits = useRef<HTMLElement>(null);
  const spell = (spanS: number): string => (axis.kind === 'samples' ? formatSpan(axis, spanS) : elapsedText(spanS));

  useTimelineTime(axisId, isRunning ? TICK_MS : undefined, (atS) => {
    const reading = stopwatchAt(presses, atS ?? performance.now() / 1000);
    if (digits.current) setText(digits.current, spell(reading.elapsedS));
    if (reading.isRunning !== isRunning || reading.lapsS.join() !== lapsS.join()) setShown(reading);
  });

  const press = (button: Press['button'] | 'reset') => (): void => act('stopwatch.press', { id, button });
  const laps = lapsS.map((lapS, i) => ({ number: i + 1, lapS })).toReversed();
  return (
    <div className={`instrument lap-timer${laps.length > 0 ? ' with-laps' : ''}`}>
      <b ref={digits} role="timer" />
      <div className="buttons">
        <Button icon={isRunning ? Pause : Play} onPress={press(isRunning ? 'stop' : 'start')}>
          {isRunning ? 'Stop' : 'Start'}
        </Button>
        <IconButton icon={Flag} look="plain" label="Lap" isDisabled={!isRunning} onPress={press('lap')} />
        <IconButton
          icon={RotateCcw}
          look="plain"
          label="Reset"
          isDisabled={presses.length === 0}
          onPress={press('reset')}
        />
      </div>
      {laps.length > 0 && (
        <ol aria-label="Laps" tabIndex={0}>
          {laps.map(({ number, lapS }) => (
            <li key={number}>
              <span>Lap {number}</span> {spell(lapS)}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
