import type { ReactNode } from 'react';
import type { StateRun } from '../../../core/engine/probes/api';
import { COLOR_NAMES } from '../../../core/project/colors';
import type { WidgetOptions } from '../../../core/project/widget';
import { shortened } from '../../live/format';
import { rangeIn } from '../../live/liveFeed';
import type { Chart } from '../figure/chart';
import { timelineChart } from '../figure/chart';
import type { Showing } from '../figure/showing';
import { Figure } from '../figure/Figure';
import { rounded } from '../figure/numbers';
import { fontOf } from '../figure/stage';
import type { Subject } from '../figure/useShow';
import { useShow } from '../figure/useShow';
import { attachGestures } from '../plot/gestures';
import { markColors, paintMarks } from '../plot/marks';
import { projection } from '../plot/projection';
import { alongTime, TIMELINE_KEYS } from '../plot/timeline';
import type { WidgetProps } from '../view';
import type { LaneStyle } from './lane';
import { paintLane } from './lane';

const INTERVAL_MS = 30;
const LANE = { tallestPx: 44, gapPx: 3, leastNamedPx: 11 };

/** From `0=Idle, 1=Running`. */
const namesIn = (list = ''): Map<number, string> =>
  new Map(Array.from(list.matchAll(/(-?\d+)\s*=([^,]+)/g), ([, value, name]) => [Number(value), name!.trim()]));

function showStates(chart: Chart, subject: Subject<WidgetOptions<'states'>>): Showing<'states'> {
  const { app, widget, lines, axis, axisId, element, signal, resolveColor } = subject;
  attachGestures(app, axisId, element, chart.area, signal);
  const names = namesIn(widget.stateNames);
  const palette = COLOR_NAMES.filter((name) => name !== 'grey').map(resolveColor);
  const [grey, text] = ['grey', 'text'].map(resolveColor) as [string, string];
  const nameOf = ({ value, text: own }: Omit<StateRun, 'fromS'>): string =>
    own ?? names.get(Number(value)) ?? rounded(Number(value), 15);
  const style: LaneStyle = {
    text,
    nameOf,
    // A number's 0 is usually off or idle, which needs no colour.
    colorOf({ value, text: own }) {
      if (value === 'mixed' || (value === 0 && own === undefined)) return grey;
      return palette.at((Math.round(value) - (own === undefined ? 1 : 0)) % palette.length) ?? grey;
    },
  };
  const colors = markColors(resolveColor);
  const channels = lines.map(({ channel }) => channel);
  return {
    captions: widget.title ? [{ text: widget.title }] : [],
    intervalMs: INTERVAL_MS,
    readings: channels,
    probes: () =>
      channels.map((channel) => ({ kind: 'states', channels: [channel], axis: axisId, pixels: chart.pixels })),
    draw({ probes, readings, ranges, marks }) {
      const range = rangeIn(ranges, axisId);
      const lanePx = chart.heightPx / lines.length;
      const named = lanePx >= LANE.leastNamedPx ? lines : [];
      const scale = { min: -lines.length, max: 0 };
      chart.draw({
        ...alongTime(range, axis, chart.pixels),
        y: {
          scale,
          ticks: { values: named.map((_, i) => -i - 0.5), labels: named.map(({ title }) => shortened(title, 12)) },
        },
        hasRows: false,
        paint(ctx, box) {
          const project = projection(range, scale, box);
          const height = Math.round(Math.max(1, Math.min(LANE.tallestPx, lanePx - LANE.gapPx)) * devicePixelRatio);
          Object.assign(ctx, { font: fontOf(11 * devicePixelRatio), textAlign: 'left', textBaseline: 'middle' });
          for (const [i, { answer }] of probes.entries()) {
            const lane = { ...box, top: Math.round(project.y(-i - 0.5) - height / 2), height };
            if (answer) paintLane(ctx, answer, marks[lines[i]!.source!]?.gaps ?? [], { ...project, box: lane }, style);
          }
          const sources = new Set(lines.map(({ source }) => source!));
          paintMarks(
            ctx,
            [...sources].flatMap((source) => marks[source] ?? []),
            project,
            colors,
          );
        },
      });
      const isMixed = probes.some(({ answer }) => answer?.runs.some(({ value }) => value === 'mixed'));
      return {
        readout: lines.map(({ title }, i) => `${title}: ${readings[i] ? nameOf(readings[i]) : '–'}`).join(' · '),
        notes: [isMixed && 'Solid grey: too many changes to show'],
        isStale: probes.every(({ isStale }) => isStale),
      };
    },
  };
}

export default function States({ id, widget }: WidgetProps<'states'>): ReactNode {
  const show = useShow(id, widget, showStates);
  return <Figure id={id} label={`State timeline. ${TIMELINE_KEYS}`} isInteractive create={timelineChart} show={show} />;
}
