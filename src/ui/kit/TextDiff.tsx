import type { ReactNode } from 'react';
import { useMemo } from 'react';
import { grouped } from '../../core/text';
import { diffRows } from './diffRows';
import './textDiff.css';

const SIGNS = { added: '+', removed: '−', same: '', skipped: '' };

/** Every changed line of a file, with a few around it. Nothing is before a new one. */
export default function TextDiff({ before, after }: { before: string | undefined; after: string }): ReactNode {
  const rows = useMemo(() => diffRows(before ?? '', after), [before, after]);
  const count = (kind: string): string => grouped(rows.filter((row) => row.kind === kind).length);
  return (
    <div className="text-diff">
      <p className="hint">
        {before === undefined
          ? `A new file. Lines: ${count('added')}`
          : `Lines added: ${count('added')} · removed: ${count('removed')}`}
      </p>
      <div role="group" aria-label="Changed lines" tabIndex={0}>
        {rows.map(({ kind, line, text }, i) => {
          const Text = kind === 'added' ? 'ins' : kind === 'removed' ? 'del' : 'span';
          return (
            // oxlint-disable-next-line react/no-array-index-key -- a diff never changes
            <div key={i} className={kind}>
              <span>{line}</span>
              <span>{SIGNS[kind]}</span>
              <Text>{text}</Text>
            </div>
          );
        })}
      </div>
    </div>
  );
}
