import { Flag, Locate, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { LIVE_AXIS } from '../../core/engine/api';
import { channelsOf } from '../../core/project/references';
import type { TimeRange } from '../../core/series/trace';
import { useApp, useAxis, useProject, useStatus, useView } from '../app';
import { useColorResolver } from '../kit/colors';
import { Item, Menu } from '../kit/Menu';
import { formatSpan, formatTime, wallClock } from '../live/format';
import { SendList } from './SendList';
import type { Outline } from './strip';
import { Strip } from './strip';
import './timeline.css';

const MOST_FLAGS = 100;

/** The whole of the axis in use, with its markers and the part that the plots show. */
export default function Timeline(): ReactNode {
  const app = useApp();
  const axis = useView((view) => view.axis);
  const guide = useStatus(({ widgets, labels }) => {
    const plotted = Object.values(widgets).flatMap((widget) => (widget.kind === 'plot' ? channelsOf(widget) : []));
    return [...plotted, ...Object.keys(labels)].find((channel) => labels[channel]?.axis === axis);
  });
  const resolveColor = useColorResolver();
  const element = useRef<HTMLDivElement>(null);
  const [outline, setOutline] = useState<Outline>();
  const [strip, setStrip] = useState<Strip>();

  useEffect(() => {
    const made = new Strip(app, element.current!, { axis, guide }, resolveColor, setOutline);
    setStrip(made);
    return () => made.destroy();
  }, [app, axis, guide, resolveColor]);

  return (
    <section className="timeline" aria-label="Timeline">
      <div className="flags">
        {outline?.markers.slice(-MOST_FLAGS).map(({ source, timeS, text }, i) => (
          <Menu
            // oxlint-disable-next-line react/no-array-index-key -- two markers may be alike in everything
            key={i}
            trigger={
              <AriaButton aria-label={`Marker: ${text}`} style={{ left: percentOf(timeS, outline.range) }}>
                <Flag size={12} aria-hidden />
              </AriaButton>
            }
          >
            <Item icon={Locate} label="Go to marker" description={text} onAction={() => strip?.centreOn(timeS)} />
            <Item icon={Trash2} label="Remove marker" onAction={() => app.act('marker.remove', { source, timeS })} />
          </Menu>
        ))}
      </div>
      <div
        ref={element}
        className="strip"
        tabIndex={0}
        role="application"
        aria-label="Whole capture. Drag to choose a range. Arrow keys pan, and Home and End go to its ends."
      />
      <div className="timeline-foot">
        <AxisSelect />
        {outline && <Ends axis={axis} range={outline.range} />}
        {outline && outline.sentTo.length > 0 && (
          <SendList axis={axis} sources={outline.sentTo} onChoose={(timeS) => strip?.centreOn(timeS)} />
        )}
      </div>
    </section>
  );
}

const percentOf = (timeS: number, { fromS, toS }: TimeRange): string => `${(100 * (timeS - fromS)) / (toS - fromS)}%`;

function Ends({ axis: axisId, range: { fromS, toS } }: { axis: string; range: TimeRange }): ReactNode {
  const axis = useAxis(axisId);
  const widthS = toS - fromS;
  const stepS = axis.kind === 'clock' && widthS > 1 ? 1 : widthS / 100;
  const dateOf = (timeS: number): string => (axis.kind === 'clock' ? `${wallClock(axis, timeS, 0).date} ` : '');
  const zone = axis.kind === 'clock' && axis.zone === 'UTC' ? ' UTC' : '';
  const timeOf = (timeS: number): string => formatTime(axis, timeS, stepS, Math.max(Math.abs(fromS), Math.abs(toS)));
  return (
    <>
      <span>{dateOf(fromS) + timeOf(fromS) + zone}</span>
      <span className="span">{formatSpan(axis, axis.kind === 'samples' ? widthS + 1 : widthS)} in all</span>
      <span>{(dateOf(toS) === dateOf(fromS) ? '' : dateOf(toS)) + timeOf(toS)}</span>
    </>
  );
}

function AxisSelect(): ReactNode {
  const { act } = useApp();
  const axis = useView((view) => view.axis);
  const configs = useProject(({ project }) => project.sources);
  const axes = [...new Set([...useStatus((status) => status.sources).map((source) => source.axis), axis])];
  return (
    axes.length > 1 && (
      <select aria-label="Timeline of" value={axis} onChange={({ target }) => act('view.show', { axis: target.value })}>
        {axes.map((each) => (
          <option key={each} value={each}>
            {each === LIVE_AXIS ? 'Live sources' : configs[each]?.name}
          </option>
        ))}
      </select>
    )
  );
}
