import type { AuditEvent } from '../core/audit/entry';
import type { Sender } from '../core/engine/api';
import { unknownName } from '../core/text';
import { parseOrExplain } from '../core/validation';
import type { Command, Context } from './command';
import { isEdit } from './command';
import type { AssistantCaller, Proposal } from './policy';
import { changesAnything, deedsToAsk, Denied, Refused, refuseForbidden } from './policy';
import { clearAction, proposalOfAction } from './registry/actions';
import { consentEvent, failureEvent, isWorthLogging, startEvent } from './registry/auditing';
import { applyChange, draftOf, effectsOf, proposalOfChange } from './registry/changes';
import type { Invocation } from './registry/invocation';
import type { Step } from './registry/transaction';
import { inStep } from './registry/transaction';
import type { Services } from './services';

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
      const admit = (): Promise<void> => this.admit(command, input, assistant);
      await admit();
      const sender: Sender = assistant
        ? await clearAction(command, input, assistant, this.contextFor(assistant), admit)
        : { kind: 'user', name: who };
      const context = this.contextFor(assistant, who);
      const result = await command.run(input, context, sender);
      const consent = command.consents?.(input, context);
      if (consent) context.audit.record({ ...consentEvent(consent), who });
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
        return proposalOfAction(command, parseOrExplain(command.input, args), assistant, this.contextFor(assistant));
      }
      const steps = this.stepsOf(isEdit(command) ? { steps: [{ command: name, args }] } : args);
      refuseForbidden(effectsOf(steps), assistant.permissions());
      const transaction = await draftOf(steps, this.services(), project);
      project = transaction.change.after;
      return proposalOfChange(steps, transaction, this.services());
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

  private transact(steps: Step[], assistant: AssistantCaller | undefined): Promise<unknown[]> {
    return applyChange(steps, assistant, this.services(), async () => {
      for (const { edit, input } of steps) await this.admit(edit, input, assistant);
    });
  }
}
