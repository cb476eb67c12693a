import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ControlValue } from '../../../core/send/api';
import { Button } from '../../kit/Button';
import { ControlFrame } from '../control/ControlFrame';
import { useControl } from '../control/useControl';
import type { WidgetProps } from '../view';

const isAlike = (a: ControlValue, b: ControlValue): boolean => String(a).toLowerCase() === String(b).toLowerCase();

function stateOf(actual: ControlValue, { on = 1, off = 0 }: WidgetProps<'toggle'>['widget']): boolean | undefined {
  if (isAlike(actual, on) || isAlike(actual, off)) return isAlike(actual, on);
  return typeof actual === 'number' ? actual !== 0 : undefined;
}

/** Each side is its own button, so that Off can be sent while the device's state is unknown. */
export default function Toggle({ id, widget }: WidgetProps<'toggle'>): ReactNode {
  const operating = useControl(id, widget);
  const { actual, value, isConnected } = operating;
  const [near, setNear] = useState(true);
  const isOn = widget.stateChannel ? (actual === undefined ? undefined : stateOf(actual, widget)) : value;
  return (
    <ControlFrame operating={operating} shown={near} actualName={isOn === undefined ? undefined : isOn ? 'on' : 'off'}>
      <div role="group" aria-label={operating.name} className="control-sides">
        {[false, true].map((side) => (
          <Button
            key={String(side)}
            aria-pressed={isOn === side}
            isDisabled={!isConnected}
            onHoverStart={() => setNear(side)}
            onFocus={() => setNear(side)}
            onPress={() => void operating.set(side)}
          >
            {side ? 'On' : 'Off'}
          </Button>
        ))}
      </div>
    </ControlFrame>
  );
}
