import type { AuditEvent } from '../core/audit/entry';
import type { Sender } from '../core/engine/api';
import { commit } from '../core/project/history';
import { hexOf, unknownName } from '../core/text';
import { parseOrExplain } from '../core/validation';
import { consentEvent, failureEvent, isWorthLogging, startEvent } from './auditing';
import type { Action, Command, Context, Effect } from './command';
import { isEdit } from './command';
import { assessmentOf, deedOfAction, deedsOfChange, gistOf } from './deeds';
import type { Invocation } from './invocation';
import { allowTyped } from './linkAccessService';
import type { AssistantCaller, Proposal } from './policy';
import { changesAnything, deedsToAsk, Denied, Refused, refuseForbidden } from './policy';
import type { Services } from './services';
import type { Step, Transaction } from './transaction';
import { bringsProgrammableDecoder, checkDecoders, inStep, trialOf } from './transaction';

const effectsOf = (steps: Step[]): Effect[] => steps.flatMap(({ edit }) => edit.effects);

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

/** Rejects what the admin has locked. An agent passes it before its card and again after, since a card can wait long. */
export type Gate = (command: Command, input: unknown, caller: AssistantCaller | undefined) => Promise<void>;

/** The one way to do anything. Validation, permission and undo happen here, whoever asks. */
export class Registry {
  /** Empty until `load` has resolved. */
  commands: readonly Command[] = [];
  private byName = new Map<string, Command>();

  constructor(
    private readonly importCommands: () => Promise<readonly Command[]>,
    readonly services: () => Services,
    private readonly admit: Gate = async () => undefined,
  ) {}

  /** The commands come with the first one that is run, so that the first screen does not wait for them. */
  async load(): Promise<void> {
    if (this.commands.length > 0) return;
    this.commands = await this.importCommands();
    this.byName = new Map(this.commands.map((command) => [command.name, command]));
  }

  get(name: string): Command {
    const command = this.byName.get(name);
    if (!command) throw unknownName('command', name, [...this.byName.keys()]);
    return command;
  }

  /** Runs as the user, unless the assistant is named as the caller. `who` tells the audit log what acts for the user. */
  async run(name: string, args: unknown, assistant?: AssistantCaller, who = assistant?.name): Promise<unknown> {
    await this.load();
    return this.audited(name, args, assistant, who, async () => {
      const command = this.get(name);
      const input = parseOrExplain(command.input, args ?? {});
      if (isEdit(command)) return (await this.transact([{ edit: command, input }], assistant))[0];
      await this.admit(command, input, assistant);
      const sender: Sender = assistant ? await this.clear(command, input, assistant) : { kind: 'user', name: who };
      const result = await command.run(input, this.contextFor(assistant, who), sender);
      const { audit, providers } = this.services();
      const consent = consentEvent(name, input, providers);
      if (consent) audit.record({ ...consent, who });
      return result;
    });
  }

  /** Runs several edits as one change, with one approval and one undo. */
  async change(args: unknown, assistant?: AssistantCaller): Promise<unknown[]> {
    const work = async (): Promise<unknown[]> => this.transact(this.stepsOf(args), assistant);
    // The user's come through the command of this name.
    return assistant ? this.audited('project.change', args, assistant, assistant.name, work) : work();
  }

  /** The cards that these would bring up if they ran one after another. Nothing runs. A change is `project.change`. */
  async foresee(invocations: Invocation[], assistant: AssistantCaller): Promise<(Proposal | undefined)[]> {
    let { project } = this.services().project.history;
    const proposalOf = async ({ command: name, args }: Invocation): Promise<Proposal | undefined> => {
      const command = this.get(name);
      if (name !== 'project.change' && !isEdit(command)) {
        refuseForbidden(command.effects, assistant.permissions());
        if (!changesAnything(command.effects)) return undefined;
        return this.actionProposal(command, parseOrExplain(command.input, args), assistant);
      }
      const steps = this.stepsOf(isEdit(command) ? { steps: [{ command: name, args }] } : args);
      refuseForbidden(effectsOf(steps), assistant.permissions());
      const transaction = await this.draft(steps, project);
      project = transaction.change.after;
      return this.changeProposal(steps, transaction);
    };
    const proposals = [];
    for (const each of invocations) {
      proposals.push(
        await proposalOf(each)
          .then((proposal) =>
            proposal && deedsToAsk(proposal.deeds, assistant.permissions())[0] ? proposal : undefined,
          )
          // It fails again when its turn comes, and the model hears why.
          .catch(() => undefined),
      );
    }
    return proposals;
  }

  /** Logged before it runs, so that a crash cannot hide it. */
  private async audited<Result>(
    name: string,
    args: unknown,
    assistant: AssistantCaller | undefined,
    who: string | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const record = (event: AuditEvent): void => this.services().audit.record({ ...event, who });
    const isLogged = assistant !== undefined || isWorthLogging(this.get(name));
    if (isLogged) record(startEvent(name, args, assistant));
    return work().catch((error: unknown) => {
      const isTypingRefused = error instanceof Refused && this.get(name).effects.includes('device');
      if (isLogged ? !(error instanceof Denied) : isTypingRefused) record(failureEvent(name, error, assistant));
      throw error;
    });
  }

  private contextFor(caller: AssistantCaller | undefined, who = caller?.name): Context {
    const services = this.services();
    return {
      ...services,
      // Stopping a turn also cancels the long work that it began.
      tasks: {
        run: (label, work, until) =>
          services.tasks.run(
            label,
            (report, signal) => work(report, caller ? AbortSignal.any([signal, caller.signal]) : signal),
            until,
          ),
      },
      commands: this.commands,
      caller,
      who,
      run: (name, args) => this.run(name, args, caller, who),
      change: (batch) => this.change(batch, caller),
    };
  }

  private stepsOf(args: unknown): Step[] {
    const { steps: batch } = parseOrExplain(this.get('project.change').input, args) as { steps: Invocation[] };
    return batch.map(({ command, args: stepArgs }, i) =>
      inStep(i, batch.length, command, (): Step => {
        const edit = this.get(command);
        if (!isEdit(edit))
          throw new Error(`${command} is not an edit, so it cannot be part of a change. Run it on its own.`);
        return { edit, input: parseOrExplain(edit.input, stepArgs) };
      }),
    );
  }

  private async transact(steps: Step[], assistant: AssistantCaller | undefined): Promise<unknown[]> {
    const { project, engine, senders } = this.services();
    for (const { edit, input } of steps) await this.admit(edit, input, assistant);
    if (assistant) refuseSteps(steps, assistant);
    let transaction = await this.draft(steps);
    // Checking takes a moment, in which the project may change.
    if (await checkDecoders(transaction, engine)) transaction = await this.draft(steps);
    if (assistant) transaction = await this.approved(steps, transaction, assistant);
    const label = assistant
      ? "Assistant's change"
      : steps.length === 1
        ? steps[0]!.edit.label
        : `${steps.length} edits`;
    await project.advance(commit(project.history, { ...transaction.change, label, turn: assistant?.turn }));
    await senders.noteEdit(transaction.change, assistant ? 'someone else' : 'the user');
    if (!assistant) await allowTyped(steps, this.services());
    return transaction.results;
  }

  /** What was approved is what runs. If the project changed meanwhile and that alters the card, it is shown again. */
  private async approved(steps: Step[], first: Transaction, assistant: AssistantCaller): Promise<Transaction> {
    const { project, engine } = this.services();
    if (bringsProgrammableDecoder(first) && !(await assistant.consent()))
      throw new Denied(
        'The user did not agree to share device data, which such a decoder would read. Nothing was changed.',
      );
    let approved = '';
    for (let transaction = first; ; transaction = await this.draft(steps)) {
      const { before, after } = transaction.change;
      if (after === before) return transaction;
      const proposal = await this.changeProposal(steps, transaction);
      const trial = await trialOf(transaction, engine);
      if (proposal.fingerprint !== approved) await assistant.approve({ ...proposal, trial });
      approved = proposal.fingerprint;
      for (const { edit, input } of steps) await this.admit(edit, input, assistant);
      refuseForbidden(effectsOf(steps), assistant.permissions());
      const isCurrent = (await this.changeProposal(steps, transaction)).fingerprint === approved;
      if (isCurrent && before === project.history.project) return transaction;
    }
  }

  private async draft(steps: Step[], base?: Transaction['change']['before']): Promise<Transaction> {
    const { project, engine, devices } = this.services();
    const { draftTransaction } = await import('./draftTransaction');
    const { channels } = await engine.snapshot();
    const drafted = await draftTransaction(base ?? project.history.project, steps, {
      channels,
      recallDevice: (ids) => devices.recall(ids),
      newId: () => crypto.randomUUID(),
    });
    // A long change pauses, and another edit may get in.
    return base || drafted.change.before === project.history.project ? drafted : this.draft(steps);
  }

  private async changeProposal(steps: Step[], { change, facts }: Transaction): Promise<Proposal & { kind: 'change' }> {
    const { describeChange } = await import('../core/project/describeChange');
    const diff = describeChange(change, facts.channels);
    const disarms = await this.services().senders.disarmedBy(change.after);
    const deeds = deedsOfChange(steps, change.before, disarms.length > 0);
    return { kind: 'change', diff, disarms, deeds, fingerprint: JSON.stringify([diff, disarms, deeds]) };
  }

  private async actionProposal(
    action: Action,
    input: unknown,
    assistant: AssistantCaller,
  ): Promise<Proposal & { kind: 'action'; connection: number | undefined }> {
    const { engine, project } = this.services();
    const summary = (await action.describe?.(input, this.contextFor(assistant))) ?? {
      title: `${action.summary} ${JSON.stringify(input)}`,
    };
    const { sources } = await engine.snapshot();
    const ids = sources.map(({ id }) => id);
    if (summary.source !== undefined && !ids.includes(summary.source)) throw unknownName('source', summary.source, ids);
    const connection = sources.find(({ id }) => id === summary.source)?.connection;
    const console = await assessmentOf(summary, this.services(), assistant);
    const deed = deedOfAction(action, input, summary, project.history.project, console);
    const fingerprint = JSON.stringify([
      { ...summary, bytes: summary.bytes && hexOf(summary.bytes) },
      gistOf(deed, console),
      connection,
    ]);
    return { kind: 'action', ...summary, console, deeds: [deed], fingerprint, connection };
  }

  /** Gets the assistant whatever consent and approval an action needs, or throws. */
  private async clear(action: Action, input: unknown, assistant: AssistantCaller): Promise<Sender> {
    refuseForbidden(action.effects, assistant.permissions());
    if (action.effects.includes('data') && !(await assistant.consent()))
      throw new Denied('The user did not agree to share device data. Go on with names and units only.');
    if (!changesAnything(action.effects)) return { kind: 'assistant', approvedConnection: undefined };

    let approved = '';
    for (;;) {
      const proposal = await this.actionProposal(action, input, assistant);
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
        await this.services().consoles.agree(proposal.source!, proposal.console.dialect);
      approved = proposal.fingerprint;
      await this.admit(action, input, assistant);
      refuseForbidden(action.effects, assistant.permissions());
    }
  }
}
