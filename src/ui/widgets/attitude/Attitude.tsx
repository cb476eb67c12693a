import type { ReactNode } from 'react';
import type { ViewFrame } from '../../../core/engine/api';
import { fixed } from '../../live/format';
import { bearingText, RADIANS_PER_DEGREE, tickPath, useToDegrees } from '../instrument/angles';
import type { Pose } from '../instrument/Dial';
import { Dial } from '../instrument/Dial';
import { freshnessOf, valueOf } from '../instrument/dom';
import type { WidgetProps } from '../view';
import { paintHorizon, RADIUS, UNITS_PER_DEGREE, upright } from './horizon';

const VIEW_BOX = [-100, -100, 200, 200] as const;
const AIRCRAFT = 'M-68 0H-44M44 0H68M-22 9L0 0L22 9';

const angleText = (degrees: number): string => (Number.isNaN(degrees) ? '–' : `${fixed(degrees, 1)}°`);

export default function Attitude({ widget }: WidgetProps<'attitude'>): ReactNode {
  const { rollChannel, pitchChannel, yawChannel, angleUnit } = widget;
  const toDegrees = [
    useToDegrees(rollChannel, angleUnit),
    useToDegrees(pitchChannel, angleUnit),
    useToDegrees(yawChannel, angleUnit),
  ];
  const figures = yawChannel ? (['Roll', 'Pitch', 'Yaw'] as const) : (['Roll', 'Pitch'] as const);

  const pose = ({ readings }: ViewFrame): Pose => {
    const angles = toDegrees.map((factor, i) => valueOf(readings[i]) * factor) as [number, number, number];
    const { roll, pitch } = upright(angles[0], angles[1]);
    return {
      places: [roll * RADIANS_PER_DEGREE * RADIUS, pitch * UNITS_PER_DEGREE],
      paint: (pen, color) => paintHorizon(pen, color, roll, pitch),
      words() {
        const texts = { Roll: angleText(angles[0]), Pitch: angleText(angles[1]), Yaw: bearingText(angles[2]) };
        const summary = figures.map((name) => `${name.toLowerCase()} ${texts[name]}`).join(', ');
        return { texts, summary, freshness: freshnessOf(readings.slice(0, 2)) };
      },
    };
  };

  return (
    <Dial
      name="Attitude"
      viewBox={VIEW_BOX}
      figures={[...figures]}
      readings={[rollChannel, pitchChannel, ...(yawChannel ? [yawChannel] : [])]}
      pose={pose}
    >
      <g stroke="#ffffff" strokeWidth={1.5} strokeLinecap="butt">
        <path d={tickPath([-45, -20, -10, 10, 20, 45], RADIUS - 7, RADIUS)} />
        <path d={tickPath([-60, -30, 0, 30, 60], RADIUS - 13, RADIUS)} />
      </g>
      <path d={AIRCRAFT} stroke="#1a1d23" strokeWidth={6.5} />
      <path d={AIRCRAFT} stroke="#ffd23f" strokeWidth={4} />
    </Dial>
  );
}
