import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRef, useState } from 'react';
import type { ConsentQuestion, Question } from '../../agent/chat';
import type { Answer } from '../../commands/services/assistantService';
import { WHAT_IS_SENT } from '../../commands/services/providerService';
import { visible } from '../../core/text';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { Item, Menu } from '../kit/Menu';
import { useIsFresh } from '../kit/useIsFresh';
import { ProposalView } from './ProposalView';

const TITLES = {
  change: 'Apply this change?',
  action: 'Do this?',
  consent: 'Share device data?',
  folder: 'Share the folder?',
  provider: 'Use this provider?',
};

export function QuestionCard({ question }: { question: Question }): ReactNode {
  const { act } = useApp();
  const isFresh = useIsFresh(question);
  const card = useRef<HTMLElement>(null);
  const [reason, setReason] = useState('');
  const answer = (given: Answer): void => {
    // The card is about to go, and would take the keyboard's place with it.
    card.current!.closest<HTMLElement>('.transcript')!.focus({ preventScroll: true });
    act('assistant.answer', given);
  };
  const deny = (scope?: 'always'): void => answer({ approve: false, reason, scope });
  const proposal = 'deeds' in question ? question : undefined;
  const title = proposal?.kind === 'action' && proposal.request ? 'Send this?' : TITLES[question.kind];
  const covered = proposal?.deeds.map(({ label }) => label).join('; ') ?? '';

  return (
    <section ref={card} className="question" aria-label={title}>
      <h3>{title}</h3>
      {'deeds' in question ? <ProposalView proposal={question} /> : <Consent question={question} />}
      {proposal && proposal.others.length > 0 && (
        <div className="others">
          <h4>Next, it wants to</h4>
          {proposal.others.map((other, i) => (
            // oxlint-disable-next-line react/no-array-index-key -- the same call may be made twice
            <ProposalView key={i} proposal={other} />
          ))}
        </div>
      )}
      <div className="answers">
        <Button look="primary" isPending={isFresh} onPress={() => answer({ approve: true })}>
          {proposal ? 'Approve' : 'Allow'}
        </Button>
        {proposal && proposal.others.length > 0 && (
          <Button isPending={isFresh} onPress={() => answer({ approve: true, scope: 'all' })}>
            Approve all {proposal.others.length + 1}
          </Button>
        )}
        <Button onPress={() => deny()}>Deny</Button>
        {proposal && (proposal.canMakeRule || proposal.kind === 'action') && (
          <Menu trigger={<IconButton icon={ChevronDown} label="More answers" isPending={isFresh} />}>
            {proposal.canMakeRule && (
              <>
                <Item
                  label="Allow in this conversation"
                  description={covered}
                  onAction={() => answer({ approve: true, scope: 'conversation' })}
                />
                <Item
                  label="Always allow"
                  description={covered}
                  onAction={() => answer({ approve: true, scope: 'always' })}
                />
              </>
            )}
            {proposal.kind === 'action' && (
              <Item label="Never allow" description={covered} onAction={() => deny('always')} />
            )}
          </Menu>
        )}
      </div>
      {proposal && (
        <input
          aria-label="Reason for denying"
          placeholder="Or say why not, and press Enter"
          maxLength={2000}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
          onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && reason.trim() && deny()}
        />
      )}
    </section>
  );
}

function Consent({ question }: { question: ConsentQuestion }): ReactNode {
  const host = <strong>{question.host}</strong>;
  switch (question.kind) {
    case 'consent':
      return (
        <p>
          Measurements, values, lines and pictures from your devices would go to {host}, for the rest of this
          conversation.
        </p>
      );
    case 'folder':
      return (
        <p>
          The files in <strong>{visible(question.name)}</strong> would go to {host}, until you close the folder or this
          conversation.
        </p>
      );
    case 'provider':
      return (
        <p>
          Nothing has gone to {host} without your consent. {WHAT_IS_SENT}
        </p>
      );
  }
}
