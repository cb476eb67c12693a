import type { ReactNode } from 'react';
import type { AuditEntry } from '../../core/audit/entry';
import { AUDIT_KINDS } from '../../core/audit/entry';

const timeOf = (at: string): string =>
  new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' });

export function AuditRows({ entries }: { entries: AuditEntry[] }): ReactNode {
  return (
    <ol className="audit-rows" aria-label="Entries">
      {entries.map(({ n, at, who, kind, what, detail, hash }) => (
        <li key={n}>
          <details>
            <summary>
              <time dateTime={at}>{timeOf(at)}</time>
              <span className="who">{who}</span>
              <span className={`kind ${kind}`}>{AUDIT_KINDS[kind]}</span>
              <span className="what">
                {what} {detail !== '{}' && <code>{detail}</code>}
              </span>
            </summary>
            <pre>
              {[what, detail !== '{}' && detail, `Entry ${n} · ${who} · ${at}`, `Hash ${hash}`]
                .filter(Boolean)
                .join('\n')}
            </pre>
          </details>
        </li>
      ))}
    </ol>
  );
}
