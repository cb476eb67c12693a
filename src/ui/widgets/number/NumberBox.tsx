import type { ReactNode } from 'react';
import { useState } from 'react';
import { ControlFrame } from '../control/ControlFrame';
import { EntryForm } from '../control/EntryForm';
import { useControl } from '../control/useControl';
import type { WidgetProps } from '../view';

export default function NumberBox({ id, widget }: WidgetProps<'number'>): ReactNode {
  const { min, max, step = 'any', unit } = widget;
  const operating = useControl(id, widget);
  const [text, setText] = useState('');
  const typed = text === '' ? undefined : Number(text);
  const last = operating.value as number | undefined;
  return (
    <ControlFrame operating={operating} shown={typed ?? last ?? min ?? Math.min(0, max ?? 0)}>
      <EntryForm
        type="number"
        {...{ operating, typed, min, max, step, unit }}
        placeholder={String(last ?? (min !== undefined && max !== undefined ? `${min} to ${max}` : ''))}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </ControlFrame>
  );
}
