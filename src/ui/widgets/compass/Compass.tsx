import type { ReactNode } from 'react';
import type { ViewFrame } from '../../../core/engine/api';
import { useStatus } from '../../app';
import {
  asBearing,
  bearingText,
  everyDegrees,
  pointAt,
  RADIANS_PER_DEGREE,
  tickPath,
  useToDegrees,
} from '../instrument/angles';
import type { Pose } from '../instrument/Dial';
import { Dial } from '../instrument/Dial';
import { freshnessOf, valueOf } from '../instrument/dom';
import { fillDisc, fillShape } from '../instrument/useSurface';
import type { WidgetProps } from '../view';
import './compass.css';

const VIEW_BOX = [-100, -100, 200, 200] as const;
const RADIUS = 96;
const POINTS = 'N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW'.split(' ');

const pointOf = (degrees: number): string => POINTS[Math.round(asBearing(degrees) / 22.5) % POINTS.length] ?? '–';

export default function Compass({ widget: { channel, targetChannel, angleUnit } }: WidgetProps<'compass'>): ReactNode {
  const { title = channel, color = 'grey' } = useStatus(({ labels }) => labels[channel]) ?? {};
  const toDegrees = [useToDegrees(channel, angleUnit), useToDegrees(targetChannel, angleUnit)];

  const pose = ({ readings }: ViewFrame): Pose => {
    const [heading, target] = toDegrees.map((factor, i) => asBearing(valueOf(readings[i]) * factor)) as [
      number,
      number,
    ];
    return {
      places: [heading, target].map((degrees) => degrees * RADIANS_PER_DEGREE * RADIUS),
      paint(pen, resolve) {
        const turned = (degrees: number, draw: () => void): void => {
          if (Number.isNaN(degrees)) return;
          pen.save();
          pen.rotate(degrees * RADIANS_PER_DEGREE);
          draw();
          pen.restore();
        };
        // prettier-ignore
        turned(target, () => fillShape(pen, [[-8, -RADIUS], [8, -RADIUS], [0, 15 - RADIUS]], resolve('text')));
        // prettier-ignore
        turned(heading, () => {
          fillShape(pen, [[-9, 0], [9, 0], [0, 52]], resolve('line-strong'));
          fillShape(pen, [[-9, 0], [9, 0], [0, -82]], resolve(color));
          fillDisc(pen, 0, 0, 9, resolve(color));
          fillDisc(pen, 0, 0, 4, resolve('surface'));
        });
      },
      words() {
        const texts = { Heading: bearingText(heading), Point: pointOf(heading), Target: bearingText(target) };
        const summary = `${texts.Heading} ${texts.Point}${targetChannel ? `, target ${texts.Target}` : ''}`;
        return { texts, summary, freshness: freshnessOf(readings.slice(0, 1)) };
      },
    };
  };

  return (
    <Dial
      name={title}
      viewBox={VIEW_BOX}
      figures={targetChannel ? ['Heading', 'Point', 'Target'] : ['Heading', 'Point']}
      readings={targetChannel ? [channel, targetChannel] : [channel]}
      pose={pose}
    >
      <g className="compass-face">
        <circle className="ticks" r={RADIUS} />
        <path className="ticks detail" d={tickPath(everyDegrees(5), RADIUS - 4, RADIUS)} />
        <path className="ticks" d={tickPath(everyDegrees(10), RADIUS - 7, RADIUS)} />
        <path className="major" d={tickPath(everyDegrees(30), RADIUS - 11, RADIUS)} />
        {everyDegrees(30).map((degrees) => (
          <text key={degrees} {...pointAt(degrees, RADIUS - 26)} className={degrees % 90 ? 'detail' : 'cardinal'}>
            {degrees % 90 ? degrees : pointOf(degrees)}
          </text>
        ))}
      </g>
    </Dial>
  );
}
