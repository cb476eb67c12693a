import type { ReactNode } from 'react';
import { useCallback, useState } from 'react';
import type { WidgetOptions } from '../../../core/project/widget';
import type { Showing } from '../figure/showing';
import { Figure } from '../figure/Figure';
import { thinning } from '../figure/numbers';
import { MOST_PATH_POINTS, paintHead, paintPath } from '../figure/paths';
import { pointFormatter } from '../figure/position';
import { extentOfValues, placeOn, SteadyScale } from '../figure/rulers';
import { attachSteering } from '../figure/steering';
import type { Surface } from '../figure/surface';
import { plainSurface } from '../figure/surface';
import { captionsOf } from '../figure/useLines';
import type { Subject } from '../figure/useShow';
import { useShow } from '../figure/useShow';
import type { WidgetProps } from '../view';
import { paintCube } from './cube';
import type { Point3 } from './orbit';
import { Orbit } from './orbit';

type Own = Subject<WidgetOptions<'trace3d'>>;

const INTERVAL_MS = 30;

function showTrace(surface: Surface, subject: Own, orbit: Orbit): Showing<'path'> {
  const { widget, lineOf, axisId, resolveColor, element, signal, feed } = subject;
  const channels = [widget.xChannel, widget.yChannel, widget.zChannel];
  const lines = channels.map(lineOf);
  const [color, ground] = [resolveColor(lines[0]!.color), resolveColor('surface')];
  const colors = {
    grid: resolveColor('line'),
    edge: resolveColor('line-strong'),
    text: resolveColor('text-soft'),
    letter: resolveColor('text'),
  };
  const steady = channels.map(() => new SteadyScale({}));
  const pointText = pointFormatter(lines);
  attachSteering(element, signal, orbit, () => feed.invalidate());
  return {
    captions: captionsOf(widget.title, lines, resolveColor),
    intervalMs: INTERVAL_MS,
    readings: channels,
    probes: () => [{ kind: 'path', channels, axis: axisId, lastS: widget.lastS, mostPoints: MOST_PATH_POINTS }],
    draw({ probes: [probed], readings }) {
      if (!probed?.answer) return undefined;
      const { columns, stride } = probed.answer;
      const own = columns.map((column, i) => steady[i]!.follow(extentOfValues(column)));
      const widest = Math.max(...own.map(({ min, max }) => max - min));
      const scales = own.map(({ min, max }) =>
        widget.sameScale ? { min: (min + max - widest) / 2, max: (min + max + widest) / 2 } : { min, max },
      );
      const inCube = scales.map(placeOn).map((place) => (value: number) => 2 * place(value) - 1);
      const [xs, ys, zs] = columns.map((column, i) => column.map(inCube[i]!)) as [
        Float64Array,
        Float64Array,
        Float64Array,
      ];
      const lens = orbit.lens(surface.width, surface.height);
      const onScreen = (part: typeof lens.x): Float64Array => xs.map((x, i) => part(x, ys[i]!, zs[i]!));
      const ctx = surface.cleared();
      paintCube(ctx, lens, orbit.farSides, scales, colors);
      paintPath(ctx, onScreen(lens.x), onScreen(lens.y), { color, dots: widget.dots });

      // A line down to the floor tells how high the head is, which a flat picture otherwise hides.
      const head = readings.map((reading, i) => inCube[i]!(reading?.value ?? NaN)) as Point3;
      const [left, top] = [lens.x(...head), lens.y(...head)];
      ctx.fillStyle = colors.text;
      ctx.fillRect(left - 0.5, top, 1, lens.y(head[0], head[1], -1) - top);
      paintHead(ctx, left, top, colors.letter, ground);
      return { readout: pointText(readings), notes: [thinning(1 / stride)] };
    },
  };
}

export default function Trace3d({ id, widget }: WidgetProps<'trace3d'>): ReactNode {
  const [orbit] = useState(() => new Orbit());
  const show = useCallback((surface: Surface, subject: Own) => showTrace(surface, subject, orbit), [orbit]);
  return (
    <Figure
      id={id}
      label="3D trace. Arrow keys turn it, plus and minus zoom, and Home puts it back."
      isInteractive
      create={plainSurface}
      show={useShow(id, widget, show)}
    />
  );
}
