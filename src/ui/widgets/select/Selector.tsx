import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { Item, Menu } from '../../kit/Menu';
import { ControlFrame } from '../control/ControlFrame';
import { useControl } from '../control/useControl';
import type { WidgetProps } from '../view';

/** A menu, because the arrow keys of a plain select would send every choice on the way. */
export default function Selector({ id, widget }: WidgetProps<'select'>): ReactNode {
  const operating = useControl(id, widget);
  const choices = widget.choices.map(({ value, label = String(value) }) => ({ value, label }));
  const state = widget.stateChannel ? operating.actual : operating.value;
  const chosen =
    state === undefined
      ? undefined
      : choices.find(({ value, label }) => [String(value), label].includes(String(state)));
  return (
    <ControlFrame operating={operating} shown={(chosen ?? choices[0]!).value} actualName={chosen?.label}>
      <Menu
        trigger={
          <Button aria-label={`${operating.name}: ${chosen?.label ?? 'Choose'}`} isDisabled={!operating.isConnected}>
            {chosen?.label ?? 'Choose'}
            <ChevronDown size={15} aria-hidden />
          </Button>
        }
      >
        {choices.map((choice, i) => (
          <Item
            // oxlint-disable-next-line react/no-array-index-key -- two choices may be alike
            key={i}
            icon={choice === chosen ? Check : undefined}
            label={choice.label}
            onAction={() => void operating.set(choice.value)}
          />
        ))}
      </Menu>
    </ControlFrame>
  );
}
