import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import type { MacroRun } from '../../commands/services/macroService';
import { visible } from '../../core/text';
import { useApp } from '../app';
import MacroResults from './MacroResults';

function stateOf({ state, language }: MacroRun): string {
  if (state !== 'starting') return state;
  return language === 'python' ? 'starting Python, a download of 14 MB the first time' : 'starting';
}

/** The latest run, whoever began it. */
export function MacroOutput(): ReactNode {
  const run = useStore(useApp().macros, (state) => state.run);
  const { printed, problem, results = [] } = run ?? {};
  const log = useRef<HTMLPreElement>(null);
  useEffect(() => {
    if (printed) log.current!.scrollTop = log.current!.scrollHeight;
  }, [printed]);

  return (
    <div className="macro-output">
      <section aria-label="Console" className="macro-console">
        <div className="row">
          <h2>Console</h2>
          <span role="status" className="hint">
            {run && `${visible(run.name)}${run.isAssistants ? ', run by the assistant' : ''}: ${stateOf(run)}`}
          </span>
        </div>
        <pre ref={log} tabIndex={0} role="group" aria-label="Printed">
          {printed || <span className="hint">{run ? 'Nothing printed.' : 'What a macro prints comes here.'}</span>}
        </pre>
        {problem && (
          <p role="alert" className={run?.state === 'failed' ? 'notice error' : 'notice'}>
            {problem.line && `Line ${problem.line}: `}
            {problem.message}
          </p>
        )}
      </section>
      {results.length > 0 ? (
        <MacroResults results={results} />
      ) : (
        <p className="empty">Plots and tables come here, from sonde.plot and sonde.show.</p>
      )}
    </div>
  );
}
