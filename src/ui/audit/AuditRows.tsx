import type { ReactNode } from 'react';
import type { AuditEntry } from '../../core/audit/entry';
import { AUDIT_KINDS } from '../../core/audit/entry';

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' });

/** An entry that has been tampered with may hold anything. */
const timeOf = (at: string): string => (Number.isNaN(Date.parse(at)) ? String(at) : when.format(Date.parse(at)));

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
            <pre>{[what, detail, `Entry ${n} · ${who} · ${at}`, hash].filter(Boolean).join('\n')}</pre>
          </details>
        </li>
      ))}
    </ol>
  );
}
