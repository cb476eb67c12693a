import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useApp, useProject, useStatus } from '../app';
import { Progress } from '../kit/Progress';
import { RunningMacro } from '../macros/RunningMacro';

/** Long work, in a corner, where it moves nothing else. */
export function Activity(): ReactNode {
  const { tasks, act } = useApp();
  const configs = useProject(({ project }) => project.sources);
  const sources = useStatus((status) => status.sources);
  return (
    <div className="activity">
      <RunningMacro />
      {sources.map(
        ({ id, decoding }) =>
          decoding && (
            <Progress
              key={id}
              label={decoding.before ? `Decoding ${configs[id]?.name} again` : `Opening ${configs[id]?.name}`}
              done={decoding.done}
              onCancel={() => act('source.cancel', { id })}
            />
          ),
      )}
      {useStore(tasks).map(({ id, label, done, cancel }) => (
        <Progress key={id} label={label} done={done} onCancel={cancel} />
      ))}
    </div>
  );
}
