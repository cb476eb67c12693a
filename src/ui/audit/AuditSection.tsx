import { keepPreviousData, useInfiniteQuery, useMutation } from '@tanstack/react-query';
import { Download, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDeferredValue, useState } from 'react';
import type { AuditVerdict } from '../../commands/services/auditService';
import type { AuditKind } from '../../core/audit/entry';
import { AUDIT_KINDS } from '../../core/audit/entry';
import { grouped, messageOf } from '../../core/text';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { CopyButton } from '../kit/CopyButton';
import { SearchInput } from '../kit/SearchInput';
import { AuditRows } from './AuditRows';
import './audit.css';

const instantOf = (day: string, time: string): string | undefined =>
  /^\d{4}-/.test(day) ? new Date(`${day}T${time}`).toISOString() : undefined;

export default function AuditSection(): ReactNode {
  const { run, act } = useApp();
  const [form, setForm] = useState({ text: '', kind: '', from: '', to: '' });
  const [known, setKnown] = useState('');
  const { text, kind, from, to } = useDeferredValue(form);
  const filter = {
    text,
    kind: (kind || undefined) as AuditKind | undefined,
    from: instantOf(from, '00:00:00'),
    to: instantOf(to, '23:59:59.999'),
  };
  const log = useInfiniteQuery({
    queryKey: ['audit', filter],
    queryFn: ({ pageParam }) => run('audit.list', { ...filter, before: pageParam }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ entries, hasMore }) => (hasMore ? entries.at(-1)!.n : undefined),
    placeholderData: keepPreviousData,
  });
  const verifying = useMutation({
    mutationFn: () => run('audit.verify', { head: known.trim() || undefined }),
  });
  const bound = (
    key: keyof typeof form,
  ): { value: string; onChange: (event: { target: { value: string } }) => void } => ({
    value: form[key],
    onChange: ({ target }) => setForm({ ...form, [key]: target.value }),
  });
  const entries = log.data?.pages.flatMap((page) => page.entries);
  const total = log.data?.pages[0]?.total ?? 0;
  const error = log.error ?? verifying.error;

  return (
    <>
      <div className="library-head">
        <h2>Audit log</h2>
        <span className="spacer" />
        <Button icon={ShieldCheck} isPending={verifying.isPending} onPress={() => verifying.mutate()}>
          Verify
        </Button>
        <Button icon={Download} isDisabled={total === 0} onPress={() => act('export.audit', filter)}>
          Export
        </Button>
      </div>
      <p className="hint">
        Who did what, and when{total > 0 && `, in ${grouped(total)} ${total === 1 ? 'entry' : 'entries'}`}. Verify
        checks that none has been changed or removed.
      </p>
      {verifying.data && (
        <Verdict verdict={verifying.data}>
          <input
            aria-label="A hash noted earlier"
            placeholder="Paste a hash noted earlier, and verify again"
            value={known}
            onChange={({ target }) => setKnown(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && verifying.mutate()}
          />
        </Verdict>
      )}
      {error && (
        <p role="alert" className="error-text">
          {messageOf(error)}
        </p>
      )}
      <div className="audit-filter" role="search">
        <SearchInput
          label="Search the log"
          placeholder="Search"
          value={form.text}
          onChange={(typed) => setForm({ ...form, text: typed })}
        />
        <select aria-label="Kind" {...bound('kind')}>
          <option value="">All kinds</option>
          {Object.entries(AUDIT_KINDS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <label>
          From <input type="date" {...bound('from')} />
        </label>
        <label>
          To <input type="date" {...bound('to')} />
        </label>
      </div>
      {entries?.length === 0 && (
        <p className="empty">
          {total > 0
            ? 'No entry matches. Widen the filter.'
            : 'Nothing has happened yet. Messages, approvals and writes to devices appear here.'}
        </p>
      )}
      {entries && entries.length > 0 && <AuditRows entries={entries} />}
      {log.hasNextPage && (
        <Button look="quiet" isPending={log.isFetching} onPress={() => void log.fetchNextPage()}>
          Show older
        </Button>
      )}
    </>
  );
}

function Verdict({ verdict, children }: { verdict: AuditVerdict; children: ReactNode }): ReactNode {
  const { isIntact, entries, head, problem } = verdict;
  return (
    <div role="status" className={`notice audit-verdict ${isIntact ? '' : 'error'}`}>
      <p>
        <strong>{isIntact ? `All ${grouped(entries)} entries are intact.` : problem}</strong>
        {isIntact && ' Keep the newest hash somewhere else, to prove later that nothing was cut off.'}
      </p>
      {isIntact && head && (
        <p className="row">
          <code>{head}</code>
          <CopyButton text={head} label="Copy the hash" />
        </p>
      )}
      {children}
    </div>
  );
}
