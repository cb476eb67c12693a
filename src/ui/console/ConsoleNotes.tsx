import type { ReactNode } from 'react';
import type { ActionSummary } from '../../commands/command';
import type { Assessment } from '../../core/console/api';
import { DIALECT_NAMES } from '../../core/console/dialects';
import { visible } from '../../core/text';

const WARNINGS = {
  dangerous: 'This could erase something or stop the device, so it asks in every mode.',
  unclear: 'Its words alone do not show what it will run or overwrite, so it asks in every mode.',
};

/** What a card adds for something that is typed on a console. */
export function ConsoleNotes({
  typing,
  assessment,
}: {
  typing: ActionSummary['typing'];
  assessment: Assessment;
}): ReactNode {
  const { risk, typed, dialect, isConfirmed } = assessment;
  return (
    <>
      {typed && (
        <p>
          It adds to what the line holds: <code>{visible(typed)}</code>
        </p>
      )}
      {(risk === 'dangerous' || risk === 'unclear') && <p className="notice warning">{WARNINGS[risk]}</p>}
      {typing?.mayFollow && (
        <p className="hint">
          {typing.kind === 'file' ? 'It sends' : 'Then only'} {typing.mayFollow}.
          {dialect &&
            dialect !== 'other' &&
            !isConfirmed &&
            ` Approving confirms its dialect: ${DIALECT_NAMES[dialect]}.`}
        </p>
      )}
    </>
  );
}
