import { Flag, Maximize2, Pause, Play, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { LIVE_AXIS } from '../../core/engine/api';
import { usePermitted } from '../admin/useAdmin';
import { useApp, useAxis, useScratch, useStatus, useView } from '../app';
import { Button, IconButton } from '../kit/Button';
import { NameDialog } from '../kit/NameDialog';
import { formatDuration, formatTime } from '../live/format';
import { togglePause, zoom, ZOOM_STEP } from './navigation';

const WINDOWS_S = [0.01, 0.1, 1, 2, 5, 10, 30, 60, 300, 900, 3600];
const SPEEDS = [0.001, 0.01, 0.1, 0.25, 0.5, 1, 2, 5, 10, 60, 600, 3600];

/** The toolbar's part for the axis in use: live data, or a recording. */
export function TimeControls(): ReactNode {
  const app = useApp();
  const axis = useView((view) => view.axis);
  const isOperating = usePermitted() !== undefined;
  return (
    <>
      {axis === LIVE_AXIS ? <LiveControls /> : <ReplayControls axis={axis} />}
      <IconButton icon={ZoomIn} label="Zoom in" onPress={() => zoom(app, axis, 1 / ZOOM_STEP)} />
      <IconButton icon={ZoomOut} label="Zoom out" onPress={() => zoom(app, axis, ZOOM_STEP)} />
      {axis !== LIVE_AXIS && <IconButton icon={Maximize2} label="Show all" onPress={() => app.act('view.live', {})} />}
      {!isOperating && <MarkerButton axis={axis} />}
    </>
  );
}

function LiveControls(): ReactNode {
  const app = useApp();
  const windowS = useView((view) => view.windowS);
  const range = useView(({ ranges }) => ranges[LIVE_AXIS]);
  const current = range ? Number((range.toS - range.fromS).toPrecision(6)) : windowS;
  const choices = current === 'auto' ? WINDOWS_S : [...new Set([...WINDOWS_S, current])].toSorted((a, b) => a - b);
  const choose = (choice: string): void => {
    if (range && choice !== 'auto') app.act('view.range', { from: range.toS - Number(choice), to: range.toS });
    else app.act('view.live', { windowS: choice === 'auto' ? choice : Number(choice) });
  };
  return (
    <>
      <Button
        aria-label={range ? 'Go live' : 'Pause'}
        icon={range ? Play : Pause}
        look={range ? 'primary' : 'plain'}
        onPress={() => togglePause(app, LIVE_AXIS)}
      >
        <span className="wide-only">{range ? 'Go live' : 'Pause'}</span>
      </Button>
      <select aria-label="Time window" value={current} onChange={({ target }) => choose(target.value)}>
        <option value="auto">Auto window</option>
        {choices.map((seconds) => (
          <option key={seconds} value={seconds}>
            {formatDuration(seconds)}
          </option>
        ))}
      </select>
    </>
  );
}

function ReplayControls({ axis }: { axis: string }): ReactNode {
  const app = useApp();
  const playing = useView(({ replay }) => (replay?.axis === axis ? replay.speed : undefined));
  const chosen = useScratch(({ replaySpeed }) => replaySpeed);
  const isCounted = useAxis(axis).kind === 'samples';
  const [isAsking, setIsAsking] = useState(false);
  const speed = playing ?? chosen;
  const choose = async (replaySpeed: number | undefined): Promise<void> => {
    if (replaySpeed !== undefined && !(replaySpeed >= 1e-9 && replaySpeed <= 1e9))
      throw new Error('Give a number above 0, such as 0.5 or 100.');
    app.scratch.setState({ replaySpeed });
    if (playing) app.act('view.replay', { axis, speed: replaySpeed });
  };
  return (
    <>
      <Button
        aria-label={playing ? 'Pause' : 'Replay'}
        icon={playing ? Pause : Play}
        onPress={() => togglePause(app, axis)}
      >
        <span className="wide-only">{playing ? 'Pause' : 'Replay'}</span>
      </Button>
      <select
        aria-label="Replay speed"
        value={speed ?? ''}
        onChange={({ target }) =>
          target.value === 'other' ? setIsAsking(true) : void choose(Number(target.value) || undefined)
        }
      >
        <option value="">Auto speed</option>
        {[...new Set([...SPEEDS, speed ?? 1])]
          .toSorted((a, b) => a - b)
          .map((each) => (
            <option key={each} value={each}>
              {isCounted ? `${each} a second` : `${each}×`}
            </option>
          ))}
        <option value="other">Other…</option>
      </select>
      {isAsking && (
        <NameDialog
          title="Replay speed"
          label="Speed"
          initial={String(speed ?? 1)}
          onClose={() => setIsAsking(false)}
          onSubmit={(text) => choose(Number(text))}
        />
      )}
    </>
  );
}

/** It marks the moment of the click, not that at which its text is done. */
function MarkerButton({ axis: axisId }: { axis: string }): ReactNode {
  const { run, view, feed } = useApp();
  const axis = useAxis(axisId);
  const source = useStatus(({ sources }) => {
    const marked = sources.filter((each) => each.axis === axisId && each.capture);
    return (marked.find(({ state }) => state === 'connected') ?? marked[0])?.id;
  });
  const [moment, setMoment] = useState<{ timeS: number; hint: string }>();
  const begin = (): void => {
    const { ranges, replay } = view.getState();
    const { fromS, toS } = feed.rangeOf(axisId);
    const isMoving = axisId === LIVE_AXIS ? !ranges[axisId] : replay?.axis === axisId;
    const timeS = isMoving ? toS : (fromS + toS) / 2;
    const at = formatTime(axis, timeS, Math.min(1, (toS - fromS) / 100));
    setMoment({ timeS, hint: isMoving ? `At ${at}.` : `At ${at}, the middle of the plots.` });
  };
  return (
    <>
      <IconButton icon={Flag} label="Add marker" isDisabled={!source} onPress={begin} />
      {moment && source && (
        <NameDialog
          title="Add marker"
          label="Text"
          hint={moment.hint}
          submitLabel="Add"
          initial=""
          onClose={() => setMoment(undefined)}
          onSubmit={(text) => run('marker.add', { source, text, timeS: moment.timeS })}
        />
      )}
    </>
  );
}
