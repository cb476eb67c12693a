import type { ReactNode } from 'react';
import { Fragment, useEffect, useRef, useState } from 'react';
import { commandOf, lastSaid } from '../../agent/transcript';
import { useAssistant } from '../app';
import { Button } from '../kit/Button';
import { EntryView } from './EntryView';
import { QuestionCard } from './QuestionCard';
import { Starters } from './Starters';
import { Streaming } from './Streaming';
import { ToolCard } from './ToolCard';
import { TurnFoot } from './TurnFoot';

/** Drawing a thousand answers at once would hold up the plots. */
const PAGE_ENTRIES = 40;

export function Transcript(): ReactNode {
  const entries = useAssistant(({ conversation }) => conversation.entries);
  const question = useAssistant(({ phase }) => (phase.kind === 'waiting' ? phase.question : undefined));
  const isWorking = useAssistant(({ phase }) => phase.kind === 'working');
  const scroller = useRef<HTMLDivElement>(null);
  const lastTurn = entries.at(-1)?.turn;
  // Each turn drops the oldest from the page, or every frame would lay out all that was ever said.
  const newest = { turn: lastTurn, start: Math.max(0, entries.length - PAGE_ENTRIES) };
  const [{ turn, start }, setWindow] = useState(newest);
  if (turn !== lastTurn) setWindow(newest);
  const shown = entries.slice(start);
  const results = new Map(shown.flatMap((entry) => (entry.kind === 'result' ? [[entry.call, entry]] : [])));
  const isIdle = !isWorking && !question;

  // The reversed column keeps the view at the end while text streams in. A new turn or card brings it back there.
  useEffect(() => {
    if (lastTurn ?? question) scroller.current!.scrollTop = 0;
  }, [lastTurn, question]);

  return (
    <div ref={scroller} className="transcript" role="log" aria-label="Conversation" aria-busy={isWorking} tabIndex={0}>
      <div>
        {entries.length === 0 && <Starters />}
        {start > 0 && (
          <Button look="quiet" onPress={() => setWindow({ turn, start: Math.max(0, start - PAGE_ENTRIES) })}>
            Show earlier messages
          </Button>
        )}
        {shown.map((entry, i) => (
          // oxlint-disable-next-line react/no-array-index-key -- entries are only appended
          <Fragment key={start + i}>
            <EntryView entry={entry} canRetry={isIdle && entry === lastSaid(entries)} />
            {entry.kind === 'assistant' &&
              entry.calls
                .filter((call) => (results.has(call.id) || !question) && commandOf(call).name !== 'tasks.set')
                .map((call) => <ToolCard key={call.id} call={call} result={results.get(call.id)} />)}
            {shown[i + 1]?.turn !== entry.turn && (isIdle || entry.turn !== lastTurn) && (
              <TurnFoot turn={entry.turn} isLast={entry.turn === lastTurn} />
            )}
          </Fragment>
        ))}
        {isWorking && <Streaming key={entries.length} />}
        {question && (
          <QuestionCard key={'fingerprint' in question ? question.fingerprint : question.kind} question={question} />
        )}
      </div>
    </div>
  );
}
