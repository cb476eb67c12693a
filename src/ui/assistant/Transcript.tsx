import { RotateCw, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Fragment, memo, useEffect, useRef, useState } from 'react';
import remend from 'remend';
import type { Entry, Reply } from '../../agent/transcript';
import { stateOfTurn } from '../../core/project/history';
import { useApp, useAssistant, useProject, useStatus } from '../app';
import { Button } from '../kit/Button';
import { Markdown } from '../kit/Markdown';
import { QuestionCard } from './QuestionCard';
import { ToolCard } from './ToolCard';

export function Transcript(): ReactNode {
  const entries = useAssistant(({ conversation }) => conversation.entries);
  const question = useAssistant(({ phase }) => (phase.kind === 'waiting' ? phase.question : undefined));
  const isWorking = useAssistant(({ phase }) => phase.kind === 'working');
  const scroller = useRef<HTMLDivElement>(null);
  const results = new Map(entries.flatMap((entry) => (entry.kind === 'result' ? [[entry.call, entry]] : [])));
  const lastTurn = entries.at(-1)?.turn;
  const isIdle = !isWorking && !question;

  // The reversed column keeps the view at the end while text streams in. A new turn or card brings it back there.
  useEffect(() => {
    if (lastTurn ?? question) scroller.current!.scrollTop = 0;
  }, [lastTurn, question]);

  return (
    <div ref={scroller} className="transcript" role="log" aria-label="Conversation" aria-busy={isWorking} tabIndex={0}>
      <div>
        {entries.length === 0 && <Starters />}
        {entries.map((entry, i) => (
          // oxlint-disable-next-line react/no-array-index-key -- entries are only appended
          <Fragment key={`${entry.turn} ${i}`}>
            <EntryView entry={entry} canRetry={isIdle && i === entries.length - 1} />
            {entry.kind === 'assistant' &&
              entry.calls.map(
                (call) =>
                  (results.has(call.id) || !question) && (
                    <ToolCard key={call.id} call={call} result={results.get(call.id)} />
                  ),
              )}
            {entries[i + 1]?.turn !== entry.turn && (isIdle || entry.turn !== lastTurn) && (
              <UndoTurn turn={entry.turn} />
            )}
          </Fragment>
        ))}
        {isWorking && <Streaming key={entries.length} />}
        {question && <QuestionCard question={question} />}
      </div>
    </div>
  );
}

const EntryView = memo(function EntryView({ entry, canRetry }: { entry: Entry; canRetry: boolean }): ReactNode {
  const { act } = useApp();
  if (entry.kind === 'user') return <p className="said">{entry.text}</p>;
  if (entry.kind === 'assistant') return <Answer text={entry.text} reasoning={entry.reasoning} />;
  if (entry.kind === 'result') return undefined;
  return (
    <div className={entry.tone === 'error' ? 'notice error' : 'hint'}>
      <p>{entry.text}</p>
      {entry.canRetry && canRetry && (
        <Button icon={RotateCw} onPress={() => act('assistant.retry', {})}>
          Retry
        </Button>
      )}
    </div>
  );
});

function Answer({ text, reasoning }: Omit<Reply, 'calls'>): ReactNode {
  return (
    <>
      {reasoning && (
        <details className="reasoning">
          <summary>Reasoning</summary>
          <p>{reasoning}</p>
        </details>
      )}
      {text && <Markdown text={text} />}
    </>
  );
}

/** Markdown is parsed afresh each time, so a longer answer is redrawn less often and the plots keep their frames. */
function Streaming(): ReactNode {
  const { assistant } = useApp();
  const [partial, setPartial] = useState<Omit<Reply, 'calls'>>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const pull = (): void => {
      const { phase } = assistant.getState();
      const latest = phase.kind === 'working' ? phase.partial : undefined;
      setPartial(latest);
      timer = setTimeout(pull, 50 + (latest?.text.length ?? 0) / 40);
    };
    pull();
    return () => clearTimeout(timer);
  }, [assistant]);
  return (
    <>
      {partial && <Answer text={remend(partial.text)} reasoning={partial.reasoning} />}
      {!partial?.text && <p className="hint">Working…</p>}
    </>
  );
}

function UndoTurn({ turn }: { turn: string }): ReactNode {
  const { act } = useApp();
  const state = useProject((history) => stateOfTurn(history, turn));
  if (state !== 'applied') return state === 'undone' && <p className="hint">Undone.</p>;
  return (
    <div>
      <Button icon={Undo2} onPress={() => act('project.undo', { turn })}>
        Undo this turn
      </Button>
    </div>
  );
}

function Starters(): ReactNode {
  const { act } = useApp();
  const name = useStatus(
    ({ widgets, labels }) =>
      labels[Object.values(widgets).find((widget) => widget.kind === 'plot')?.channels[0] ?? '']?.name,
  );
  return (
    <div className="starters">
      <p>
        {name
          ? 'Ask for a change or a measurement. You approve every change first, and can undo it in one click.'
          : 'Connect a device or try a demo, then ask for what you want to see.'}
      </p>
      {name &&
        [`Add a gauge and a smoothed trace for ${name}`, `Measure ${name}`].map((text) => (
          <Button key={text} onPress={() => act('assistant.send', { text })}>
            {text}
          </Button>
        ))}
    </div>
  );
}
