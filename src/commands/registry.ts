import * as z from 'zod';
import type { Sender } from '../core/engine/api';
import { LIMITS } from '../core/limits';
import { commit } from '../core/project/history';
import { unknownName } from '../core/text';
import { parseOrExplain } from '../core/validation';
import type { Action, Command, Context, Effect } from './command';
import { isEdit } from './command';
import type { AssistantCaller } from './policy';
import { Denied, judge } from './policy';
import type { Services } from './services';
import type { Step, Transaction } from './transaction';
import { checkDecoders, draftTransaction, inStep, proposalFor } from './transaction';

export const batchInput = z.strictObject({
  steps: z
    .array(z.strictObject({ command: z.string(), args: z.record(z.string(), z.unknown()).default({}) }))
    .min(1)
    .max(LIMITS.stepsPerChange),
});

/** The one way to do anything. Validation, permission and undo happen here, whoever asks. */
export class Registry {
  private readonly byName: Map<string, Command>;

  constructor(
    readonly commands: readonly Command[],
    private readonly services: () => Services,
  ) {
    this.byName = new Map(commands.map((command) => [command.name, command]));
  }

  get(name: string): Command {
    const command = this.byName.get(name);
    if (!command) throw unknownName('command', name, [...this.byName.keys()]);
    return command;
  }

  /** Runs as the user, unless the assistant is named as the caller. */
  async run(name: string, args: unknown, assistant?: AssistantCaller): Promise<unknown> {
    const command = this.get(name);
    const input = parseOrExplain(command.input, args ?? {});
    if (isEdit(command)) return (await this.transact([{ edit: command, input }], assistant))[0];
    const context: Context = {
      ...this.services(),
      commands: this.commands,
      caller: assistant,
      run: (other, otherArgs) => this.run(other, otherArgs, assistant),
      change: (batch) => this.change(batch, assistant),
    };
    const sender: Sender = assistant ? await this.clear(command, input, assistant, context) : { kind: 'user' };
    return command.run(input, context, sender);
  }

  /** Runs several edits as one change, with one approval and one undo. */
  async change(args: unknown, assistant?: AssistantCaller): Promise<unknown[]> {
    const batch = parseOrExplain(batchInput, args).steps;
    const steps = batch.map(({ command, args: stepArgs }, i) =>
      inStep(i, batch.length, command, (): Step => {
        const edit = this.get(command);
        if (!isEdit(edit))
          throw new Error(`${command} is not an edit, so it cannot be part of a change. Run it on its own.`);
        return { edit, input: parseOrExplain(edit.input, stepArgs) };
      }),
    );
    return this.transact(steps, assistant);
  }

  private async transact(steps: Step[], assistant: AssistantCaller | undefined): Promise<unknown[]> {
    const { project, engine } = this.services();
    const effects = steps.flatMap(({ edit }): Effect[] => edit.effects);
    let transaction = await this.draft(steps);
    // Checking takes a moment, in which the project may change.
    if (await checkDecoders(transaction, engine)) transaction = await this.draft(steps);
    if (assistant && judge(effects, assistant.permissions()).needsApproval) {
      // What was approved is what runs. If the user edited meanwhile and that alters the diff, they see it again.
      for (
        let approved = '';
        transaction.change.after !== transaction.change.before;
        transaction = await this.draft(steps)
      ) {
        const proposal = await proposalFor(transaction, engine);
        const diff = JSON.stringify(proposal.diff);
        if (diff !== approved && !(await assistant.approve(proposal)))
          throw new Denied('The user denied this change. Nothing was changed.');
        approved = diff;
        if (transaction.change.before === project.history.project) break;
      }
      judge(effects, assistant.permissions());
    }
    const label = assistant
      ? "Assistant's change"
      : steps.length === 1
        ? steps[0]!.edit.label
        : `${steps.length} edits`;
    await project.advance(commit(project.history, { ...transaction.change, label, turn: assistant?.turn }));
    return transaction.results;
  }

  private async draft(steps: Step[]): Promise<Transaction> {
    const { project, engine, devices } = this.services();
    const { channels } = await engine.snapshot();
    return draftTransaction(project.history.project, steps, {
      channels,
      recallDevice: (ids) => devices.recall(ids),
      newId: () => crypto.randomUUID(),
    });
  }

  /** Gets the assistant whatever consent and approval an action needs, or throws. */
  private async clear(action: Action, input: unknown, assistant: AssistantCaller, context: Context): Promise<Sender> {
    const { needsConsent, needsApproval } = judge(action.effects, assistant.permissions());
    if (needsConsent && !(await assistant.consent())) {
      throw new Denied('The user did not agree to share device data. Go on with names and units only.');
    }
    if (!needsApproval) return { kind: 'assistant', approvedConnection: undefined };

    const { source, ...summary } = (await action.describe?.(input, context)) ?? {
      title: `${action.summary} ${JSON.stringify(input)}`,
    };
    const { sources } = await this.services().engine.snapshot();
    const status = sources.find(({ id }) => id === source);
    if (source !== undefined && !status)
      throw unknownName(
        'source',
        source,
        sources.map(({ id }) => id),
      );
    if (!(await assistant.approve({ kind: 'action', ...summary })))
      throw new Denied('The user denied this. Nothing was done.');
    judge(action.effects, assistant.permissions());
    return { kind: 'assistant', approvedConnection: status?.connection };
  }
}
