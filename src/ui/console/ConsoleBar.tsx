import type { ReactNode } from 'react';
import type { ConsoleStatus } from '../../core/console/api';
import type { Dialect } from '../../core/console/dialects';
import { DIALECT_NAMES } from '../../core/console/dialects';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { Choice } from '../kit/Choice';
import { Attention } from './Attention';
import { useConsole } from './useConsole';

function hintFor({ assistant, dialect = 'other' }: ConsoleStatus, isGuess: boolean): string {
  if (assistant === 'working') return 'The assistant is working here. Type to pause it.';
  if (isGuess) return 'A guess. Until you confirm it, you approve each command.';
  return dialect === 'other'
    ? 'Sonde does not know this device, so you approve each send.'
    : 'In Smart mode, commands that only read run unasked.';
}

/** Above a terminal while device control is on: what Sonde takes the console for, and what the assistant is doing. */
export default function ConsoleBar({ source }: { source: string }): ReactNode {
  const { run } = useApp();
  const { status, refresh } = useConsole(source);
  if (!status || (!status.dialect && status.assistant === 'away')) return null;
  const { dialect = 'other', isConfirmed } = status;
  const confirm = (chosen: Dialect): void => void run('console.dialect', { id: source, dialect: chosen }).then(refresh);
  const isGuess = !isConfirmed && dialect !== 'other';
  const hint = hintFor(status, isGuess);
  return (
    <section className="console-bar" aria-label="Console">
      <div className="row console-dialect">
        <Choice aria-label="Console dialect" names={DIALECT_NAMES} value={dialect} onChange={confirm} />
        {isGuess && <Button onPress={() => confirm(dialect)}>Confirm</Button>}
        <p className="hint spacer" title={hint}>
          {hint}
        </p>
      </div>
      <Attention source={source} />
    </section>
  );
}
