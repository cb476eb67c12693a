import type { ReactNode } from 'react';
import { useRef } from 'react';
import type { Point } from '../../../core/process/geometry';
import type { LaidPipe } from '../../../core/process/layout';
import type { ProcessSymbol, Screen } from '../../../core/process/screen';
import { conditionOf, flowOf } from '../../../core/process/state';
import type { AlarmRow } from '../../alarms/rows';
import { setAttribute } from '../instrument/dom';
import { pipeName } from './parts';
import { AlarmMark } from './SymbolView';
import { useReadings } from './useReadings';

const BEND_RADIUS = 10;
/** A pipe runs on under its symbol, whose outline may be inside its box. */
const TUCK = 7;
const SHORTEST_RUN_WITH_ARROW = 36;

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const toward = (from: Point, to: Point, length: number): Point => {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
};
const spelled = ({ x, y }: Point): string => `${x} ${y}`;

export function pathThrough(points: Point[], tucks = [0, 0]): string {
  const steps = points.map((point, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    if (!before || !after)
      return `${before ? 'L' : 'M'}${spelled(toward(point, before ?? after ?? point, -tucks[before ? 1 : 0]!))}`;
    const radius = Math.min(BEND_RADIUS, distance(before, point) / 2, distance(point, after) / 2);
    return `L${spelled(toward(point, before, radius))}Q${spelled(point)} ${spelled(toward(point, after, radius))}`;
  });
  return steps.join('');
}

interface Props {
  laid: LaidPipe;
  /** Those at its ends. */
  symbols: Screen['symbols'];
  gates: ProcessSymbol[];
  alarm: AlarmRow | undefined;
}

export function PipeView({ laid: { pipe, points, isSignal }, symbols, gates, alarm }: Props): ReactNode {
  const group = useRef<SVGGElement>(null);
  const deciders = pipe.channel ? [pipe] : gates;
  const channels = deciders.map(({ channel }) => channel);
  const name = pipeName(pipe, symbols);
  useReadings(channels, JSON.stringify([name, isSignal, deciders.map(({ above }) => above)]), (read) => {
    if (!group.current) return;
    const flow = flowOf(pipe, gates, read);
    const isUnknown = pipe.channel && ['stale', 'missing'].includes(conditionOf(pipe, read));
    const state = isUnknown ? 'no data' : flow === 0 ? 'still' : flow > 0 ? 'flowing' : 'flowing back';
    setAttribute(group.current, 'data-flow', state);
    setAttribute(group.current, 'aria-label', deciders.length > 0 ? `${name}: ${state}` : name);
  });

  const tucks = [pipe.from, pipe.to].map((id) => (['label', 'image'].includes(symbols[id]!.kind) ? 0 : TUCK));
  const path = pathThrough(points, tucks);
  if (isSignal) return <path className="signal" d={path} />;
  const runs = points.map((to, i) => ({ from: points[i - 1] ?? to, to }));
  const { from, to } = runs.reduce((a, b) => (distance(b.from, b.to) > distance(a.from, a.to) ? b : a));
  const middle = toward(from, to, distance(from, to) / 2);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <g ref={group} className="pipe" role="img" data-priority={alarm?.priority}>
      <path className="wall" d={path} />
      <path className="bore" d={path} />
      <path className="flow" d={path} />
      {distance(from, to) >= SHORTEST_RUN_WITH_ARROW && (
        <g transform={`translate(${spelled(middle)}) rotate(${angle})`}>
          <path className="arrow" d="M-6-7.5L7 0-6 7.5z" />
        </g>
      )}
      {alarm && <AlarmMark alarm={alarm} at={middle} />}
    </g>
  );
}
