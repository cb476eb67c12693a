import { Circle, CircleCheck, CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMemo } from 'react';
import type * as z from 'zod';
import type { Entry } from '../../agent/transcript';
import { commandOf } from '../../agent/transcript';
import { taskList } from '../../commands/assistant';
import { useAssistant } from '../app';

const STATES = {
  todo: { Icon: Circle, word: 'To do' },
  doing: { Icon: CircleDot, word: 'Under way' },
  done: { Icon: CircleCheck, word: 'Done' },
};

function latestPlan(entries: Entry[]): (z.output<typeof taskList> & { turn: string }) | undefined {
  for (const entry of entries.toReversed()) {
    if (entry.kind !== 'assistant') continue;
    const likely = entry.calls.filter((call) => (call.name + call.arguments).includes('tasks'));
    const call = likely.map(commandOf).findLast(({ name }) => name === 'tasks.set');
    const plan = call && taskList.safeParse(call.args).data;
    if (plan) return { ...plan, turn: entry.turn };
  }
  return undefined;
}

/** The model's latest plan, until it is done and another turn has begun. */
export function TaskList(): ReactNode {
  const entries = useAssistant(({ conversation }) => conversation.entries);
  const plan = useMemo(() => latestPlan(entries), [entries]);
  if (!plan) return undefined;
  const { tasks, turn } = plan;
  const done = tasks.filter(({ status }) => status === 'done').length;
  if (tasks.length === 0 || (done === tasks.length && turn !== entries.at(-1)!.turn)) return undefined;

  return (
    <details className="task-list" open>
      <summary>
        Tasks: {done} of {tasks.length} done
      </summary>
      <ul aria-label="Tasks">
        {tasks.map(({ text, status }, i) => {
          const { Icon, word } = STATES[status];
          return (
            // oxlint-disable-next-line react/no-array-index-key -- two tasks may read the same
            <li key={i} className={status}>
              <Icon size={13} role="img" aria-label={word} />
              {text}
            </li>
          );
        })}
      </ul>
    </details>
  );
}
