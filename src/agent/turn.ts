import type { AssistantCaller, Proposal } from '../commands/policy';
import { Denied } from '../commands/policy';
import type { Profile } from '../commands/services/providerService';
import { LIMITS } from '../core/limits';
import { memoized } from '../core/memoized';
import { grouped, messageOf } from '../core/text';
import { Approvals } from './approvals';
import type { Prompt } from './budget';
import { budgetFor, COMPACTS_AT, estimatePrompt } from './budget';
import type { Chat, Opening } from './chat';
import { compact } from './compaction';
import { addMessage, currentSummary } from './message';
import { Model } from './model';
import { modelView } from './modelView';
import { OUTSIDE_AGENT, OUTSIDE_PROFILE } from './outside';
import { systemPrompt } from './prompt';
import { ProviderError } from './providers/provider';
import { invocationOf, runTool } from './runTool';
import { toolSpecs } from './tools';
import type { Entry, EntryOf, Reply } from './transcript';
import { commandOf, missingResults, newCallId, unansweredCalls } from './transcript';

/** An overflow that names no window shows only that it is smaller than the request. */
const OVERFLOW = { recoveries: 4, share: 0.8, leastTokens: 2000 };

/** Spelling them out is most of the work of a request. */
const toolsOf = memoized(toolSpecs);

/** Asks the model and runs its calls until it has answered. However it ends, the transcript is valid. */
export class Turn {
  private readonly profile: Profile;
  private readonly approvals: Approvals;
  private model: Model | undefined;
  private partial: Pick<Reply, 'text' | 'reasoning'> | undefined;

  constructor(
    private readonly id: string,
    private readonly chat: Chat,
    private readonly signal: AbortSignal,
  ) {
    this.profile = chat.conversation.isOutside ? OUTSIDE_PROFILE : chat.host.parts.profiles.current;
    this.approvals = new Approvals(chat, this.profile, () => this.foresee());
  }

  private get entries(): Entry[] {
    return this.chat.conversation.entries;
  }

  async run(opening: Opening): Promise<void> {
    try {
      await this.begin(opening);
    } catch (error) {
      const { id: turn, profile, partial } = this;
      if (partial?.text)
        this.chat.append({ kind: 'assistant', turn, profile: profile.id, model: profile.model, ...partial, calls: [] });
      this.chat.append(...missingResults(this.entries));
      if (this.signal.aborted) this.notice('info', 'Stopped.');
      else this.notice('error', messageOf(error), opening.kind !== 'compaction' && opening.kind !== 'outside call');
    }
  }

  private async begin(opening: Opening): Promise<void> {
    const { chat } = this;
    await Promise.all([chat.host.configure(), chat.host.parts.registry.load()]);
    if (opening.kind === 'outside call') return this.runOutsideCall(opening);
    const modelling = Model.of(chat, this.profile, this.signal);
    // The message is kept even if the model cannot be reached.
    this.model = await modelling.catch(() => undefined);
    if (opening.kind === 'message')
      await addMessage(chat, this.id, opening, this.model?.budget ?? budgetFor(undefined));
    const model = await modelling;
    if (opening.kind === 'compaction') {
      await this.approvals.clearRequest();
      const isShorter =
        this.profile.protocol !== 'demo' && (await this.untilItFits(model, () => this.compact(model, true)));
      if (!isShorter) chat.host.parts.warn('There is nothing to shorten.');
      return;
    }
    if (opening.kind === 'card') {
      this.approvals.mustAsk = true;
      await this.runCalls(() => !this.approvals.hasAsked);
      if (!this.approvals.hasAsked) {
        chat.append(...missingResults(this.entries));
        return this.notice('info', 'The card that was waiting expired when the page was closed.', true);
      }
    }
    await this.converse(model);
  }

  private async runOutsideCall({ name, arguments: args }: Opening & { kind: 'outside call' }): Promise<void> {
    const { chat, id: turn, profile } = this;
    const { isOn, servesOutsideAgents } = chat.host.shared.settings;
    if (!isOn || !servesOutsideAgents) throw new Error('Outside agents have been turned off.');
    const calls = [{ id: newCallId(), providerId: '', name, arguments: args }];
    chat.append({ kind: 'assistant', turn, profile: profile.id, text: '', reasoning: '', calls });
    await this.runCalls();
  }

  private async converse(model: Model): Promise<void> {
    const { stepCap = LIMITS.stepsPerTurn } = this.chat.host.shared.settings;
    for (let step = 0; step < stepCap; step++) {
      const { hitLimit, calls, text } = await this.ask(model);
      if (calls.length === 0) {
        if (hitLimit) this.notice('info', "The answer was cut off at the model's output limit.");
        else if (!text.trim() && step === 0) this.notice('error', 'The model gave an empty answer.', true);
        return;
      }
      await this.runCalls();
    }
    this.signal.throwIfAborted();
    this.notice('error', `Stopped after ${stepCap} steps without an answer, so that it cannot run up costs.`, true);
  }

  private ask(model: Model): Promise<Reply & { hitLimit: boolean }> {
    const { chat, profile } = this;
    return this.untilItFits(model, async (hasOverflowed) => {
      await this.approvals.clearRequest();
      const tokens = this.scale(model) * estimatePrompt(this.prompt());
      if (hasOverflowed || tokens > COMPACTS_AT * (model.budget.windowTokens ?? Infinity))
        await this.compact(model, false);
      chat.show({ kind: 'asking' });
      const { hitLimit, warning, ...reply } = await model.complete(this.prompt(), ({ text, reasoning }) =>
        chat.show({ kind: 'asking', partial: (this.partial = { text, reasoning }) }),
      );
      this.partial = undefined;
      if (warning) this.notice('warning', warning);
      chat.append({ kind: 'assistant', turn: this.id, profile: profile.id, model: profile.model, ...reply });
      return { ...reply, hitLimit };
    });
  }

  /** Each overflow teaches a smaller window, until that no longer makes the request any shorter. */
  private async untilItFits<Result>(model: Model, work: (hasOverflowed: boolean) => Promise<Result>): Promise<Result> {
    for (let recoveries = 0, refused = Infinity; ; recoveries++) {
      this.signal.throwIfAborted();
      try {
        return await work(recoveries > 0);
      } catch (error) {
        if (!(error instanceof ProviderError) || error.kind !== 'overflow') throw error;
        const sent = model.lastRequestTokens;
        if (recoveries === OVERFLOW.recoveries || sent >= refused) {
          const advice = `Even shortened, it has about ${grouped(sent)} tokens. Write less at once, or choose a larger model.`;
          throw new Error(`${error.message} ${advice}`, { cause: error });
        }
        refused = sent;
        // A stated window that is already known means that our estimate is low, or that the reply needs room.
        const { contextTokens = Infinity } = error.hints;
        const isNews = contextTokens < (model.budget.windowTokens ?? Infinity);
        model.learnWindow(isNews ? contextTokens : Math.max(OVERFLOW.leastTokens, OVERFLOW.share * sent));
      }
    }
  }

  private async runCalls(shouldEnd: () => boolean = () => false): Promise<void> {
    const { chat, signal } = this;
    this.approvals.startReply();
    for (const call of unansweredCalls(this.entries)) {
      signal.throwIfAborted();
      chat.show({ kind: 'running', command: commandOf(call).name });
      const result = await runTool(call, chat.host.parts.registry, this.caller(), () => this.approvals.clearFolder());
      const wasInterrupted = signal.aborted && result.status === 'denied';
      chat.append({
        kind: 'result',
        turn: this.id,
        call: call.id,
        ...result,
        ...(wasInterrupted && { status: 'cancelled', text: 'Cancelled. Nothing was done.' }),
      });
      if (shouldEnd()) return;
    }
  }

  private caller(): AssistantCaller {
    const { chat, approvals, signal } = this;
    return {
      name: chat.conversation.isOutside ? OUTSIDE_AGENT : 'Assistant',
      turn: this.id,
      signal,
      attachments: chat.conversation.attachments,
      resultCharacters: (this.model?.budget ?? budgetFor(undefined)).resultCharacters,
      permissions: () => chat.permissions,
      consent: () => approvals.dataConsent(),
      async approve(proposal) {
        await approvals.approve(proposal);
        if (signal.aborted) throw new Denied();
      },
    };
  }

  private async foresee(): Promise<Proposal[]> {
    const { registry } = this.chat.host.parts;
    const calls = unansweredCalls(this.entries);
    if (calls.length < 2) return [];
    const invocations = await Promise.allSettled(calls.map(async (call) => invocationOf(call, registry)));
    const valid = invocations.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    return (await registry.foresee(valid, this.caller())).slice(1).filter((proposal) => !!proposal);
  }

  private prompt(entries = modelView(this.entries)): Prompt {
    const { budget } = this.model!;
    const { parts, shared } = this.chat.host;
    return {
      system: systemPrompt(budget, shared.settings.instructions),
      tools: toolsOf(parts.registry, budget.isSmall),
      entries,
    };
  }

  /** How the provider's last count compares with our estimate of the same request. */
  private scale({ profile }: Model): number {
    // A reply that searched is counted with all that it read.
    const index = this.entries.findLastIndex(
      (entry) => entry.kind === 'assistant' && entry.spending && !entry.searches && entry.model === profile.model,
    );
    const counted = (this.entries[index] as EntryOf<'assistant'> | undefined)?.spending?.input;
    if (!counted) return 1;
    // A count far below the estimate is a sign of truncation, not of a thrifty tokenizer.
    return Math.min(4, Math.max(0.7, counted / estimatePrompt(this.prompt(modelView(this.entries.slice(0, index))))));
  }

  private async compact(model: Model, isThorough: boolean): Promise<boolean> {
    this.chat.show({ kind: 'compacting' });
    const context = await currentSummary(this.chat, model.budget);
    const compaction = await compact(
      { ...this.prompt(this.entries), context, scale: this.scale(model), isThorough },
      model,
    );
    if (compaction) this.chat.append({ kind: 'compaction', turn: this.id, ...compaction });
    return compaction !== undefined;
  }

  private notice(tone: EntryOf<'notice'>['tone'], text: string, canRetry = false): void {
    this.chat.append({ kind: 'notice', turn: this.id, tone, text, canRetry });
  }
}
