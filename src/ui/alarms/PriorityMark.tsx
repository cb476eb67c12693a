import type { ReactNode } from 'react';
import type { AlarmState } from '../../core/alarms/api';
import type { Priority } from '../../core/alarms/kinds';
import { PRIORITIES } from '../../core/alarms/kinds';
import './priorityMark.css';

/** Each priority has a shape and a number as well as a colour. `y` is the number's baseline. */
const SHAPES: Record<Priority, { path: string; y: number }> = {
  critical: { path: 'M2 2h16v16H2z', y: 14 },
  high: { path: 'M10 1l9.3 17H.7z', y: 16 },
  medium: { path: 'M10 .5l9.5 9.5-9.5 9.5L.5 10z', y: 14 },
  low: { path: 'M10 1.5a8.5 8.5 0 110 17 8.5 8.5 0 010-17z', y: 14 },
};

interface Props {
  priority: Priority;
  /** It is filled while the condition lasts, and blinks until that is acknowledged. */
  state?: AlarmState;
  size?: number;
  x?: number;
  y?: number;
}

export function PriorityMark({ priority, state = 'acknowledged', size = 18, ...place }: Props): ReactNode {
  const { path, y } = SHAPES[priority];
  return (
    <svg
      {...place}
      className="priority-mark"
      data-priority={priority}
      data-state={state}
      width={size}
      height={size}
      viewBox="0 0 20 20"
      role="img"
      aria-label={`${priority} priority`}
    >
      <path d={path} />
      <text x={10} y={y}>
        {PRIORITIES.indexOf(priority) + 1}
      </text>
    </svg>
  );
}
