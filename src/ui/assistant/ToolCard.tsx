import { Ban, Check, CircleAlert, Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { memo, useState } from 'react';
import { dataUrlOf } from '../../agent/providers/wire';
import type { ToolCall, ToolResult } from '../../agent/transcript';
import { argumentsOf, commandOf } from '../../agent/transcript';
import { visible } from '../../core/text';
import { Diff } from '../kit/Diff';
import { MacroCard } from '../macros/MacroCard';
import { FileCard, objectIn, ResultCard } from './analysisCards';
import { Sources } from './Sources';

const STATES = {
  running: { Icon: Ellipsis, word: 'running' },
  ok: { Icon: Check, word: 'done' },
  failed: { Icon: CircleAlert, word: 'failed' },
  refused: { Icon: Ban, word: 'refused' },
  denied: { Icon: Ban, word: 'denied' },
  cancelled: { Icon: Ban, word: 'cancelled' },
};
const MOST_SHOWN = 20_000;
const SUBJECTS = ['operation', 'id', 'path', 'tool', 'query', 'text', 'hex', 'command', 'keys'];

/** One call by the model. Opened, it shows exactly what was asked and what went back. */
export const ToolCard = memo(function ToolCard({
  call,
  result,
}: {
  call: ToolCall;
  result: ToolResult | undefined;
}): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const { Icon, word } = STATES[result?.status ?? 'running'];
  const { name, args } = commandOf(call);
  const subject = SUBJECTS.map((key) => (args as Record<string, unknown> | undefined)?.[key]).filter(
    (part) => typeof part === 'string',
  );
  const whole = argumentsOf(call);
  const isDone = result?.status === 'ok';
  const object = isDone && name.startsWith('analysis.') && !result.pictures && objectIn(result.text);
  return (
    <div className={`tool-card ${word}`}>
      <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
        <summary>
          <Icon size={14} aria-hidden />
          <code>{name.slice(0, 64)}</code>
          <span className="subject">{visible(subject.join(' ').slice(0, 200))}</span>
          <span>{result?.status === 'ok' && result.diff ? 'applied' : word}</span>
        </summary>
        {isOpen && <pre>{(whole ? JSON.stringify(whole, undefined, 1) : call.arguments).slice(0, MOST_SHOWN)}</pre>}
        {isOpen && result && <pre>{result.text}</pre>}
      </details>
      {result?.status === 'ok' && result.diff && <Diff lines={result.diff} />}
      {name === 'macro.run' && result && <MacroCard args={args} result={result} />}
      {result?.webLinks && <Sources links={result.webLinks} />}
      {object && <ResultCard id={object} />}
      {isDone && name === 'file.ask' && <FileCard />}
      {result?.pictures?.[0] && <img src={dataUrlOf(result.pictures[0])} alt="What the model saw" />}
    </div>
  );
});
