import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { useRef } from 'react';
import { ControlFrame } from '../control/ControlFrame';
import { useControl } from '../control/useControl';
import { useDial } from '../control/useDial';
import type { WidgetProps } from '../view';

const SWEEP_DEGREES = 270;
const ARC = 'M -31.1 31.1 A 44 44 0 1 1 31.1 31.1';
/** A drag of this length covers the range. It is relative, so that touching the knob makes nothing jump. */
const RANGE_PX = 200;
const KEY_STEPS: Record<string, number> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 10,
  PageDown: -10,
  Home: -Infinity,
  End: Infinity,
};

export default function Knob({ id, widget }: WidgetProps<'knob'>): ReactNode {
  const { min, max, unit } = widget;
  const operating = useControl(id, widget);
  const { isConnected } = operating;
  const { step, position, share, text, move, release } = useDial(operating, widget);
  const grip = useRef<{ alongPx: number; position: number }>(undefined);

  const take = (event: PointerEvent): void => {
    if (event.button !== 0 || !isConnected) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    grip.current = { alongPx: event.clientX - event.clientY, position };
  };
  const turn = ({ clientX, clientY }: PointerEvent): void => {
    if (grip.current)
      move(grip.current.position + ((clientX - clientY - grip.current.alongPx) / RANGE_PX) * (max - min));
  };
  const letGo = (): void => {
    grip.current = undefined;
    release();
  };
  const press = (event: KeyboardEvent): void => {
    const steps = KEY_STEPS[event.key];
    if (!steps || !isConnected) return;
    event.preventDefault();
    move(position + steps * step);
  };

  return (
    <ControlFrame operating={operating} shown={position}>
      <svg
        className="control-knob"
        viewBox="-50 -50 100 90"
        role="slider"
        tabIndex={0}
        aria-label={operating.name}
        aria-valuemin={min}
        aria-valuemax={max}
        aria-valuenow={position}
        aria-disabled={!isConnected}
        onPointerDown={take}
        onPointerMove={turn}
        onLostPointerCapture={letGo}
        onKeyDown={press}
        onKeyUp={release}
        onBlur={release}
      >
        <path d={ARC} className="track" />
        <path d={ARC} className="level" pathLength={1} strokeDasharray={`${share} 2`} />
        <circle r={35} />
        <path d="M 0 -32 V -24" className="level" transform={`rotate(${(share - 0.5) * SWEEP_DEGREES})`} />
        <text y={unit ? 3 : 5} fontSize={Math.min(16, 76 / text.length)}>
          {text}
        </text>
        <text y={16} className="unit">
          {unit}
        </text>
      </svg>
    </ControlFrame>
  );
}
