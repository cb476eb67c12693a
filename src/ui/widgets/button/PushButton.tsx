import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { ControlFrame } from '../control/ControlFrame';
import { useControl } from '../control/useControl';
import type { WidgetProps } from '../view';

export default function PushButton({ id, widget }: WidgetProps<'button'>): ReactNode {
  const operating = useControl(id, widget);
  return (
    <ControlFrame operating={operating} shown={undefined}>
      <Button isDisabled={!operating.isConnected} onPress={() => void operating.set(undefined)}>
        {widget.title ?? 'Send'}
      </Button>
    </ControlFrame>
  );
}
