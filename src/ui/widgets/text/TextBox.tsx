import type { ReactNode } from 'react';
import { useState } from 'react';
import { ControlFrame } from '../control/ControlFrame';
import { EntryForm } from '../control/EntryForm';
import { useControl } from '../control/useControl';
import type { WidgetProps } from '../view';

export default function TextBox({ id, widget }: WidgetProps<'text'>): ReactNode {
  const operating = useControl(id, widget);
  const [text, setText] = useState('');
  return (
    <ControlFrame operating={operating} shown={text}>
      <EntryForm operating={operating} typed={text} value={text} onChange={({ target }) => setText(target.value)} />
    </ControlFrame>
  );
}
