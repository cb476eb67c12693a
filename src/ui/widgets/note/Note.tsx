import type { ReactNode } from 'react';
import { Markdown } from '../../kit/Markdown';
import type { WidgetProps } from '../view';
import '../instrument/instrument.css';
import './note.css';

export default function Note({ widget: { text } }: WidgetProps<'note'>): ReactNode {
  return (
    <div className="instrument note-text" tabIndex={0} role="note">
      {text?.trim() ? <Markdown text={text} /> : <p className="empty">Write the note in the widget's settings.</p>}
    </div>
  );
}
