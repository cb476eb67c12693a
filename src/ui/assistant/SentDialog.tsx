import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { grouped } from '../../core/text';
import { useApp } from '../app';
import { CopyButton } from '../kit/CopyButton';
import { Dialog } from '../kit/Dialog';
import './dialogs.css';

const MOST_SHOWN = 200_000;

/** Indented, with pictures folded. The copy is exact. */
const readable = (body: string): string =>
  JSON.stringify(JSON.parse(body), undefined, 2).replace(
    /([A-Za-z\d+/]{40})[A-Za-z\d+/=]{1000,}/g,
    (all, head: string) => `${head}… (${grouped(all.length)} characters)`,
  );

export default function SentDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { run } = useApp();
  const [chosen, setChosen] = useState<number>();
  const { data: requests } = useQuery({ queryKey: ['requests'], queryFn: () => run('conversation.requests', {}) });
  const atMs = chosen ?? requests?.at(-1)?.atMs;
  const { data: request, error } = useQuery({
    queryKey: ['request', atMs],
    queryFn: () => run('conversation.request', { atMs: atMs! }),
    enabled: atMs !== undefined,
  });
  const text = request ? readable(request.body) : '';

  return (
    <Dialog title="What was sent" isWide onClose={onClose}>
      {requests?.length === 0 && (
        <p className="empty">No request of this conversation is on record. The scripted demo sends none.</p>
      )}
      {error && <p className="error-text">{error.message}</p>}
      {atMs !== undefined && (
        <div className="sent">
          <div className="row">
            <select aria-label="Request" value={atMs} onChange={({ target }) => setChosen(Number(target.value))}>
              {requests?.map((each, i) => (
                <option key={each.atMs} value={each.atMs}>
                  {i + 1}. {new Date(each.atMs).toLocaleString()} · {grouped(each.characters)} characters
                </option>
              ))}
            </select>
            <p className="hint spacer">As it left, but for the key.</p>
            {request && <CopyButton label="Copy the exact body" text={request.body} />}
          </div>
          {request && (
            <pre role="region" aria-label="The request" tabIndex={0}>
              {[
                `POST ${request.url}`,
                ...Object.entries(request.headers).map((header) => header.join(': ')),
                '',
                text.slice(0, MOST_SHOWN),
              ].join('\n')}
              {text.length > MOST_SHOWN && '\n… Copy it to see the rest.'}
            </pre>
          )}
        </div>
      )}
    </Dialog>
  );
}
