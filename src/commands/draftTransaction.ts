import { widgetsOf } from '../core/project/autoDashboard';
import { draftChange } from '../core/project/drafting';
import type { Project } from '../core/project/project';
import type { Facts } from './command';
import type { Step, Transaction } from './transaction';
import { changedDecoders, inStep } from './transaction';

/** Applies every step to one draft. If any fails, there is no change at all. */
export function draftTransaction(project: Project, steps: Step[], facts: Facts): Transaction {
  const results: unknown[] = [];
  const change = draftChange(project, widgetsOf(project, facts.channels), (draft) => {
    for (const [i, { edit, input }] of steps.entries()) {
      const redecoded = changedDecoders({ before: project, after: draft });
      const replaced = redecoded.filter((id) => draft.sources[id]!.decoder.kind !== project.sources[id]?.decoder.kind);
      // A copy, because the draft takes the input's objects for its own and a transaction may be drafted again.
      results.push(
        inStep(i, steps.length, edit.name, () =>
          edit.apply(draft, structuredClone(input), { ...facts, redecoded, replaced }),
        ),
      );
    }
  });
  return { change, results, facts };
}
