import { Circle, CircleCheck, CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMemo } from 'react';
import { commandOf } from '../../agent/transcript';
import { taskList } from '../../commands/assistant';
import { useAssistant } from '../app';

const STATES = {
  todo: { Icon: Circle, word: 'To do' },
  doing: { Icon: CircleDot, word: 'Under way' },
  done: { Icon: CircleCheck, word: 'Done' },
};

/** The model's latest plan, until it is done and another turn has begun. */
export function TaskList(): ReactNode {
  const entries = useAssistant(({ conversation }) => conversation.entries);
  const plan = useMemo(() => {
    for (const entry of entries.toReversed()) {
      const calls =
        entry.kind === 'assistant'
          ? entry.calls.filter(({ name, arguments: args }) => (name + args).includes('tasks'))
          : [];
      const call = calls.map(commandOf).findLast(({ name }) => name === 'tasks.set');
      const tasks = call && taskList.safeParse(call.args).data?.tasks;
      if (tasks) return { tasks, turn: entry.turn };
    }
    return undefined;
  }, [entries]);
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
