// How the assistant gets leave to run a command that is not an edit.
import type { Sender } from '../../core/engine/api';
import { hexOf, unknownName } from '../../core/text';
import type { Action, Context } from '../command';
import type { AssistantCaller, Proposal } from '../policy';
import { changesAnything, deedsToAsk, Denied, refuseForbidden } from '../policy';
import { assessmentOf, deedOfAction, gistOf } from './deeds';

export async function proposalOfAction(
  action: Action,
  input: unknown,
  assistant: AssistantCaller,
  context: Context,
): Promise<Proposal & { kind: 'action'; connection: number | undefined }> {
  const { engine, project } = context;
  const summary = (await action.describe?.(input, context)) ?? { title: `${action.summary} ${JSON.stringify(input)}` };
  const { sources } = await engine.snapshot();
  const ids = sources.map(({ id }) => id);
  if (summary.source !== undefined && !ids.includes(summary.source)) throw unknownName('source', summary.source, ids);
  const connection = sources.find(({ id }) => id === summary.source)?.connection;
  const console = await assessmentOf(summary, context, assistant);
  const deed = deedOfAction(action, input, summary, project.history.project, console);
  const fingerprint = JSON.stringify([
    { ...summary, bytes: summary.bytes && hexOf(summary.bytes) },
    gistOf(deed, console),
    connection,
  ]);
  return { kind: 'action', ...summary, console, deeds: [deed], fingerprint, connection };
}

/** Gets whatever consent and approval an action needs, or throws. `admit` is the admin's gate. */
export async function clearAction(
  action: Action,
  input: unknown,
  assistant: AssistantCaller,
  context: Context,
  admit: () => Promise<void>,
): Promise<Sender> {
  refuseForbidden(action.effects, assistant.permissions());
  if (action.effects.includes('data') && !(await assistant.consent()))
    throw new Denied('The user did not agree to share device data. Go on with names and units only.');
  if (!changesAnything(action.effects)) return { kind: 'assistant', approvedConnection: undefined };

  let approved = '';
  for (;;) {
    const proposal = await proposalOfAction(action, input, assistant, context);
    if (proposal.fingerprint === approved)
      return { kind: 'assistant', name: assistant.name, approvedConnection: proposal.connection };
    if (approved && action.effects.includes('device'))
      throw new Error(
        'The device has reconnected or been changed since this was approved, so nothing was done. Ask again.',
      );
    const isShown = deedsToAsk(proposal.deeds, assistant.permissions()).length > 0;
    await assistant.approve(proposal);
    // The card named the dialect, so approving it confirms that.
    if (isShown && proposal.typing?.mayFollow && proposal.console?.dialect)
      await context.consoles.agree(proposal.source!, proposal.console.dialect);
    approved = proposal.fingerprint;
    await admit();
    refuseForbidden(action.effects, assistant.permissions());
  }
}
