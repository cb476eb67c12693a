import { Paperclip, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { memo } from 'react';
import type { Entry } from '../../agent/transcript';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { Answer, Reasoning } from './Answer';
import { Searches, Sources } from './Sources';
import { formatTokens } from './spendingText';

export const EntryView = memo(function EntryView({ entry, canRetry }: { entry: Entry; canRetry: boolean }): ReactNode {
  const { act } = useApp();
  switch (entry.kind) {
    case 'user':
      return (
        <div className="said">
          {entry.attached?.items.map(({ id, name }) => (
            <p key={id} className="row hint">
              <Paperclip size={12} aria-hidden />
              {name}
            </p>
          ))}
          <p>{entry.text}</p>
        </div>
      );
    case 'assistant':
      return (
        <>
          {entry.reasoning && <Reasoning text={entry.reasoning} />}
          {entry.searches && <Searches subjects={entry.searches} />}
          {entry.text && <Answer text={entry.text} />}
          {entry.webLinks && <Sources links={entry.webLinks} />}
        </>
      );
    case 'result':
      return undefined;
    case 'compaction':
      return (
        <details className="aside">
          <summary>
            Shortened for the model, from {formatTokens(entry.tokens.before)} to {formatTokens(entry.tokens.after)}{' '}
            tokens
          </summary>
          <p>{entry.text || 'Old results were trimmed.'}</p>
        </details>
      );
    case 'notice':
      return (
        <div className={entry.tone === 'info' && !entry.canRetry ? 'hint' : `notice ${entry.tone}`}>
          <p>{entry.text}</p>
          {entry.canRetry && canRetry && (
            <Button icon={RotateCw} onPress={() => act('assistant.retry', {})}>
              Retry
            </Button>
          )}
        </div>
      );
  }
});
