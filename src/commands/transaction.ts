import type { EngineApi } from '../core/engine/api';
import { widgetsOf } from '../core/project/autoDashboard';
import { describeChange } from '../core/project/describeChange';
import type { Change } from '../core/project/history';
import { draftChange } from '../core/project/history';
import type { Project } from '../core/project/project';
import { channelsOf } from '../core/project/widget';
import { messageOf } from '../core/text';
import type { Edit, Facts } from './command';
import type { ApprovalRequest } from './policy';

export interface Step {
  edit: Edit;
  input: unknown;
}

export interface Transaction {
  change: Change;
  results: unknown[];
  facts: Facts;
}

/** Applies every step to one draft. If any fails, there is no change at all. */
export function draftTransaction(project: Project, steps: Step[], facts: Facts): Transaction {
  const results: unknown[] = [];
  const change = draftChange(project, widgetsOf(project, facts.channels), (draft) => {
    for (const [i, { edit, input }] of steps.entries()) {
      // A copy, because the draft takes the input's objects for its own and a transaction may be drafted again.
      results.push(inStep(i, steps.length, edit.name, () => edit.apply(draft, structuredClone(input), facts)));
    }
  });
  return { change, results, facts };
}

export function inStep<Result>(index: number, count: number, name: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw count === 1 ? cause : new Error(`Step ${index + 1} (${name}): ${messageOf(cause)}`, { cause });
  }
}

/** The card for a transaction: its diff, and what it would make of the data at hand. */
export async function proposalFor(
  { change, facts }: Transaction,
  engine: EngineApi,
): Promise<ApprovalRequest & { kind: 'change' }> {
  const { before, after, shown } = change;
  const changedIn = (collection: 'sources' | 'channels' | 'computed'): string[] =>
    Object.keys(after[collection]).filter((id) => after[collection][id] !== before[collection][id]);
  const newlyShown = Object.entries(after.widgets).flatMap(([id, widget]) =>
    channelsOf(widget).filter((channel) => !shown[id] || !channelsOf(shown[id]).includes(channel)),
  );
  const computed = changedIn('computed').flatMap((id) => [after.computed[id]!.input, id]);
  // Signals of another scale would flatten a new average, which is what most needs a look.
  const channels = computed.length > 0 ? computed : [...changedIn('channels'), ...newlyShown];
  const { sources, channels: settings } = after;
  const trial = await engine.tryOut(
    { sources, channels: settings, computed: after.computed },
    changedIn('sources'),
    channels,
  );
  return { kind: 'change', diff: describeChange(change, facts.channels), trial };
}
