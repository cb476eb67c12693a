import type { ReactNode } from 'react';
import { countOf } from '../../core/text';
import './senders.css';

/** Bytes as text, where they are text, and as hex. */
export function Bytes({ text, hex, caption }: { text: string; hex: string; caption?: string | undefined }): ReactNode {
  return (
    <div className="send-bytes">
      <span className="hint">{[caption, countOf((hex.length + 1) / 3, 'byte')].filter(Boolean).join(' · ')}</span>
      <code>{text}</code>
      {text !== hex && <code className="hint">{hex}</code>}
    </div>
  );
}
