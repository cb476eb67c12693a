import type { ReactNode } from 'react';
import type { DiffLine } from '../../core/project/describeChange';
import { visible } from '../../core/text';

const VERBS = { add: 'Add', remove: 'Remove', change: 'Change' };

export function Diff({ lines }: { lines: DiffLine[] }): ReactNode {
  return (
    <ul className="diff">
      {lines.map(({ kind, subject, details }, i) => (
        // oxlint-disable-next-line react/no-array-index-key -- a diff never changes
        <li key={i}>
          <span className={`verb ${kind}`}>{VERBS[kind]}</span>{' '}
          <div>
            {visible(subject)}
            <p className="hint">{visible(details.filter((detail) => !detail.includes('\n')).join(' · '))}</p>
            {details
              .filter((detail) => detail.includes('\n'))
              .map((code) => (
                <pre key={code} style={{ whiteSpace: 'pre-wrap' }}>
                  {code.split('\n').map(visible).join('\n')}
                </pre>
              ))}
          </div>
        </li>
      ))}
    </ul>
  );
}
