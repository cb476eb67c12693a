import type { Profile } from '../commands/services/providerService';
import { pause } from '../core/pause';
import { grouped, messageOf } from '../core/text';
import type { Budget, Prompt } from './budget';
import { budgetFor, CHARACTERS_PER_TOKEN, estimatePrompt } from './budget';
import type { Chat } from './chat';
import type { Profiles } from './profiles';
import { hasHostedSearch } from './providers/hostedSearch';
import type { Completion, ModelRequest, Provider } from './providers/provider';
import { ProviderError } from './providers/provider';
import type { Spending } from './transcript';

type Facts = Awaited<ReturnType<Profiles['factsOf']>>;

const RETRIES = 3;
const BACK_OFF_MS = 1000;
/** A server that wants a longer wait gets a failure card, and the user decides. */
const LONGEST_WAIT_MS = 60_000;
/** No tokenizer gets by with less than this share of our estimate, and no window is smaller than these tokens. */
const TRUNCATION = { share: 0.5, leastTokens: 1000 };

/** One profile's model for the length of a turn: its window, its price, and requests that are tried again. */
export class Model {
  /** Our estimate of it. */
  lastRequestTokens = 0;

  private constructor(
    private readonly chat: Chat,
    readonly profile: Profile,
    private readonly provider: Provider,
    private readonly facts: Facts,
    private readonly signal: AbortSignal,
  ) {}

  static async of(chat: Chat, profile: Profile, signal: AbortSignal): Promise<Model> {
    const { profiles } = chat.host.parts;
    const [provider, facts] = await Promise.all([profiles.providerFor(profile), profiles.factsOf(profile)]);
    return new Model(chat, profile, provider, facts, signal);
  }

  get budget(): Budget {
    return budgetFor(this.chat.learnedWindows.get(this.key) ?? this.facts.contextTokens);
  }

  private get key(): string {
    return `${this.profile.id} ${this.profile.model} ${this.facts.contextTokens}`;
  }

  /** It may open any address unasked, so it ends when device data enters the conversation. */
  private get maySearch(): boolean {
    const { conversation, permissions } = this.chat;
    if (this.chat.host.parts.limits()?.allowsNetwork === false) return false;
    return (
      conversation.searchingProfile === this.profile.id && !permissions.holdsDeviceData && hasHostedSearch(this.profile)
    );
  }

  learnWindow(tokens: number): void {
    this.chat.learnedWindows.set(this.key, Math.round(Math.min(tokens, this.budget.windowTokens ?? Infinity)));
  }

  /** `warning` is set if the server seems to have dropped part of the request. */
  async complete(
    prompt: Prompt,
    onProgress: ModelRequest['onProgress'],
  ): Promise<Omit<Completion, 'usage'> & { spending: Spending; warning: string | undefined }> {
    const estimate = (this.lastRequestTokens = estimatePrompt(prompt));
    const { usage, ...reply } = await this.persist(prompt, onProgress);
    const written = reply.text + reply.reasoning + reply.calls.map((call) => call.arguments).join('');
    const used = usage ?? {
      input: estimate,
      output: Math.round(written.length / CHARACTERS_PER_TOKEN),
      cacheRead: 0,
      cacheWrite: 0,
    };
    const { price } = this.facts;
    const costUsd =
      price &&
      (used.input - used.cacheRead - used.cacheWrite) * price.input +
        used.cacheRead * price.cacheRead +
        used.cacheWrite * price.cacheWrite +
        used.output * price.output;
    const warning = this.truncation(used.input, prompt);
    return {
      ...reply,
      warning,
      spending: { ...used, isEstimate: !usage, costUsd, windowTokens: this.budget.windowTokens },
    };
  }

  /** Ollama answers 200 to a request that it has cut to its window. */
  private truncation(counted: number, prompt: Prompt): string | undefined {
    const entries = prompt.entries.map((entry) => ({ ...entry, pictures: undefined }));
    const sent = estimatePrompt({ ...prompt, entries });
    if (counted < TRUNCATION.leastTokens || counted >= sent * TRUNCATION.share) return undefined;
    const windowTokens = 2 ** Math.ceil(Math.log2(counted));
    if (windowTokens >= (this.budget.windowTokens ?? Infinity)) return undefined;
    this.learnWindow(windowTokens);
    return `The server counted ${grouped(counted)} tokens of about ${grouped(sent)}, so it probably cut the request and the model missed part of it. Sonde now keeps within ${grouped(windowTokens)}. Give the model a larger context; for Ollama, set OLLAMA_CONTEXT_LENGTH.`;
  }

  private async persist(prompt: Prompt, onProgress: ModelRequest['onProgress']): Promise<Completion> {
    const { chat, signal } = this;
    const { requests, warn, backOffMs = BACK_OFF_MS } = chat.host.parts;
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      const { reasoning, temperature, outputTokens } = chat.host.shared.settings;
      try {
        return await this.provider.complete({
          ...prompt,
          sampling: { reasoning, temperature, outputTokens },
          maySearch: prompt.tools.length > 0 && this.maySearch,
          signal,
          onProgress,
          onSent: (request) =>
            void requests
              .add(chat.conversation.id, request)
              .catch((error: unknown) => warn(`A request could not be recorded. ${messageOf(error)}`)),
        });
      } catch (error) {
        if (signal.aborted || !(error instanceof ProviderError) || error.kind !== 'transient' || attempt > RETRIES)
          throw error;
        const waitMs = error.hints.retryAfterMs ?? backOffMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 2);
        if (waitMs > LONGEST_WAIT_MS) throw error;
        const resumed = chat.store.getState().phase;
        chat.show({
          kind: 'backingOff',
          untilMs: Date.now() + waitMs,
          attempt,
          attempts: RETRIES,
          reason: error.message,
        });
        await pause(waitMs, signal);
        chat.show(
          resumed.kind === 'working' && resumed.activity.kind === 'compacting' ? resumed.activity : { kind: 'asking' },
        );
      }
    }
  }
}
