import type { ReactNode } from 'react';
import { lazy } from 'react';
import type { Proposal } from '../../commands/policy';
import { countOf, grouped, hexOf, textOf, visible } from '../../core/text';
import { ConsoleNotes } from '../console/ConsoleNotes';
import { Boundary } from '../kit/Boundary';
import { Diff } from '../kit/Diff';
import { Preview } from '../kit/Preview';
import { RequestView } from './RequestView';

const MacroText = lazy(() => import('../macros/MacroText'));
const WholeText = lazy(() => import('../skills/WholeText'));
const TextDiff = lazy(() => import('../kit/TextDiff'));

/** Exactly what an approval would do. */
export function ProposalView({ proposal }: { proposal: Proposal }): ReactNode {
  if (proposal.kind === 'change') {
    const { diff, trial, disarms } = proposal;
    return (
      <>
        <Diff lines={diff} />
        {disarms.length > 0 && (
          <p className="notice warning">This disarms {visible(disarms.join(', '))}. Undo does not arm it again.</p>
        )}
        {trial && trial.traces.length > 0 && <Preview trial={trial} />}
        {trial?.sources.map(({ id, decoded, rejected }) => (
          <p key={id} className="hint">
            Tried on {id}: {countOf(decoded, 'line')} decoded, {grouped(rejected)} not plotted.
          </p>
        ))}
      </>
    );
  }
  if (proposal.request) return <RequestView request={proposal.request} />;
  const { title, bytes, file, typing, console } = proposal;
  return (
    <>
      <p>{visible(title)}</p>
      {bytes && (
        <>
          <pre>{visible(textOf(bytes))}</pre>
          <pre>{hexOf(bytes)}</pre>
          <p className="hint">Exactly {countOf(bytes.length, 'byte')}. This cannot be undone.</p>
        </>
      )}
      <Boundary>{proposal.text && <WholeText label="The whole text" text={proposal.text} />}</Boundary>
      <Boundary>{file && <TextDiff {...file} />}</Boundary>
      <Boundary>{proposal.macro && <MacroText {...proposal.macro} />}</Boundary>
      {console && <ConsoleNotes typing={typing} assessment={console} />}
    </>
  );
}
