import type { CSSProperties, ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { ControlFrame } from '../control/ControlFrame';
import { useControl } from '../control/useControl';
import { useDial } from '../control/useDial';
import type { WidgetProps } from '../view';

export default function Slider({ id, widget }: WidgetProps<'slider'>): ReactNode {
  const operating = useControl(id, widget);
  const { step, position, share, text, move, release } = useDial(operating, widget);
  const input = useRef<HTMLInputElement>(null);
  // React's onChange is the browser's `input`. Its `change` comes when the hand lets go, whatever moved it.
  useEffect(() => {
    const element = input.current!;
    element.addEventListener('change', release);
    return () => element.removeEventListener('change', release);
  });
  return (
    <ControlFrame operating={operating} shown={position}>
      <div className="control-slider">
        <input
          ref={input}
          type="range"
          aria-label={operating.name}
          style={{ '--share': `${100 * share}%` } as CSSProperties}
          min={widget.min}
          max={widget.max}
          step={step}
          value={position}
          disabled={!operating.isConnected}
          onChange={({ target }) => move(target.valueAsNumber)}
          onPointerUp={release}
        />
        <span
          className="control-value"
          style={{ minWidth: `${String(widget.max - step).slice(0, 7).length + (widget.unit?.length ?? 0) + 1}ch` }}
        >
          {text} <span className="unit">{widget.unit}</span>
        </span>
      </div>
    </ControlFrame>
  );
}
