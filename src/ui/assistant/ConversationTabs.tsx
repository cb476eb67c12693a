import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp, useAssistant } from '../app';

const STATES = { working: 'At work', waiting: 'A card is waiting' };

export function ConversationTabs(): ReactNode {
  const { act, scratch } = useApp();
  const tabs = useAssistant((state) => state.tabs);
  const shown = useAssistant(({ conversation }) => conversation.id);
  if (tabs.length === 1) return <h2 title={tabs[0]!.title}>{tabs[0]!.title || 'Assistant'}</h2>;

  return (
    <nav className="chat-tabs" aria-label="Open conversations">
      {tabs.map(({ id, title, state }) => (
        <div key={id} ref={id === shown ? reveal : undefined} className={id === shown ? 'shown' : undefined}>
          <button
            type="button"
            title={title}
            aria-current={id === shown}
            onClick={() => act('conversation.open', { id })}
          >
            {state !== 'idle' && <span className={`dot ${state}`} role="img" aria-label={STATES[state]} />}
            <span>{title || 'Untitled'}</span>
          </button>
          <button
            type="button"
            aria-label={`Close ${title || 'Untitled'}`}
            onClick={() => {
              act('conversation.close', { id });
              scratch.setState({ focusesMessage: true });
            }}
          >
            <X size={12} aria-hidden />
          </button>
        </div>
      ))}
    </nav>
  );
}

const reveal = (tab: HTMLElement | null): void => tab?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
