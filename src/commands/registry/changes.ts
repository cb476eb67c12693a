// How edits become one step of the project's history: drafted, checked, approved and committed.
import { commit } from '../../core/project/history';
import type { Project } from '../../core/project/project';
import type { Effect } from '../command';
import type { AssistantCaller, Proposal } from '../policy';
import { Denied, Refused, refuseForbidden } from '../policy';
import type { Services } from '../services';
import { deedsOfChange } from './deeds';
import type { Step, Transaction } from './transaction';
import { bringsProgrammableDecoder, checkDecoders, trialOf } from './transaction';

export const effectsOf = (steps: Step[]): Effect[] => steps.flatMap(({ edit }) => edit.effects);

/** It names the step, so that the model can send the others without it. */
function refuseSteps(steps: Step[], assistant: AssistantCaller): void {
  try {
    refuseForbidden(effectsOf(steps), assistant.permissions());
  } catch (error) {
    const onDevice = steps.find(({ edit }) => edit.effects.includes('device'));
    if (error instanceof Refused && onDevice && steps.length > 1 && !error.grants.includes('leaveReadOnly'))
      error.message += ` It is needed for ${onDevice.edit.name}; other steps can be sent without.`;
    throw error;
  }
}

/** `admit` is the admin's gate for every step. */
export async function applyChange(
  steps: Step[],
  assistant: AssistantCaller | undefined,
  services: Services,
  admit: () => Promise<void>,
): Promise<unknown[]> {
  const { project, engine, senders, linkAccess } = services;
  await admit();
  if (assistant) refuseSteps(steps, assistant);
  let transaction = await draftOf(steps, services);
  // Checking takes a moment, in which the project may change.
  if (await checkDecoders(transaction, engine)) transaction = await draftOf(steps, services);
  if (assistant) transaction = await approvedDraft(steps, transaction, assistant, services, admit);
  const usersLabel = steps.length === 1 ? steps[0]!.edit.label : `${steps.length} edits`;
  const label = assistant ? "Assistant's change" : usersLabel;
  await project.advance(commit(project.history, { ...transaction.change, label, turn: assistant?.turn }));
  await senders.noteEdit(transaction.change, assistant ? 'someone else' : 'the user');
  const typed = assistant ? [] : steps.flatMap(({ edit, input }) => edit.typedAddress?.(input) ?? []);
  for (const address of typed) await (await linkAccess()).allow(address);
  return transaction.results;
}

/** What was approved is what runs. If the project changed meanwhile and that alters the card, it is shown again. */
async function approvedDraft(
  steps: Step[],
  first: Transaction,
  assistant: AssistantCaller,
  services: Services,
  admit: () => Promise<void>,
): Promise<Transaction> {
  const { project, engine } = services;
  if (bringsProgrammableDecoder(first) && !(await assistant.consent()))
    throw new Denied(
      'The user did not agree to share device data, which such a decoder would read. Nothing was changed.',
    );
  let approved = '';
  for (let transaction = first; ; transaction = await draftOf(steps, services)) {
    const { before, after } = transaction.change;
    if (after === before) return transaction;
    const proposal = await proposalOfChange(steps, transaction, services);
    const trial = await trialOf(transaction, engine);
    if (proposal.fingerprint !== approved) await assistant.approve({ ...proposal, trial });
    approved = proposal.fingerprint;
    await admit();
    refuseForbidden(effectsOf(steps), assistant.permissions());
    const isCurrent = (await proposalOfChange(steps, transaction, services)).fingerprint === approved;
    if (isCurrent && before === project.history.project) return transaction;
  }
}

/** What the steps would make of `base`, or else of the project as it is now. */
export async function draftOf(steps: Step[], services: Services, base?: Project): Promise<Transaction> {
  const { project, engine, devices } = services;
  const { draftTransaction } = await import('./draftTransaction');
  const { channels } = await engine.snapshot();
  const drafted = await draftTransaction(base ?? project.history.project, steps, {
    channels,
    recallDevice: (ids) => devices.recall(ids),
    newId: () => crypto.randomUUID(),
  });
  // A long change pauses, and another edit may get in.
  return base || drafted.change.before === project.history.project ? drafted : draftOf(steps, services);
}

export async function proposalOfChange(
  steps: Step[],
  { change, facts }: Transaction,
  { senders }: Services,
): Promise<Proposal & { kind: 'change' }> {
  const { describeChange } = await import('../../core/project/describeChange');
  const diff = describeChange(change, facts.channels);
  const disarms = await senders.disarmedBy(change.after);
  const deeds = deedsOfChange(steps, change.before, disarms.length > 0);
  return { kind: 'change', diff, disarms, deeds, fingerprint: JSON.stringify([diff, disarms, deeds]) };
}
