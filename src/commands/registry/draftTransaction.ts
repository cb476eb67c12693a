import { createDraft, finishDraft } from 'immer';
import { pause } from '../../core/pause';
import { widgetsOf } from '../../core/project/autoDashboard';
import type { Project } from '../../core/project/project';
import { checkEdited } from '../../core/project/projectSchema';
import type { Facts } from '../command';
import type { Step, Transaction } from './transaction';
import { changedDecoders, inStep } from './transaction';

/** A longer change lets the page draw in between. */
const STEPS_AT_ONCE = 20;

/** Applies every step to one draft. If any fails, there is no change at all. */
export async function draftTransaction(before: Project, steps: Step[], facts: Facts): Promise<Transaction> {
  const draft = createDraft(before) as Project;
  const results: unknown[] = [];
  for (const [i, { edit, input }] of steps.entries()) {
    if (i > 0 && i % STEPS_AT_ONCE === 0) await pause(0);
    const redecoded = changedDecoders({ before, after: draft });
    const replaced = redecoded.filter((id) => draft.sources[id]!.decoder.kind !== before.sources[id]?.decoder.kind);
    // A copy, because the draft takes the input's objects for its own and a transaction may be drafted again.
    results.push(
      inStep(i, steps.length, edit.name, () =>
        edit.apply(draft, structuredClone(input), { ...facts, redecoded, replaced }),
      ),
    );
  }
  const after: Project = finishDraft(draft);
  checkEdited(before, after);
  return { change: { before, after, shown: widgetsOf(before, facts.channels) }, results, facts };
}
