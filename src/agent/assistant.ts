import { createStore } from 'zustand/vanilla';
import type { ApprovalRequest, AssistantCaller } from '../commands/policy';
import type { Registry } from '../commands/registry';
import type { Profile } from '../commands/providerService';
import type { AssistantService, StoredItem, TurnOutcome } from '../commands/services';
import { runTurn } from './loop';
import type { Provider } from './providers/provider';
import { runTool, toolSpecs } from './tools';
import type { Conversation, Entry, Reply } from './transcript';
import { missingResults } from './transcript';

export type Question = ApprovalRequest | { kind: 'consent'; host: string };

export type Phase =
  { kind: 'idle' } | { kind: 'working'; partial?: Omit<Reply, 'calls'> } | { kind: 'waiting'; question: Question };

export interface AssistantState {
  conversation: Conversation;
  phase: Phase;
  deviceControl: boolean;
}

/** The saved conversations, one of which is open. */
export interface ConversationShelf {
  readonly openId: string;
  save(title: string, conversation: Conversation): Promise<void>;
  startNew(): Promise<void>;
  open(id: string): Promise<Conversation>;
  list(): Promise<StoredItem[]>;
  remove(id: string): Promise<void>;
}

export interface AssistantParts {
  registry: Registry;
  shelf: ConversationShelf;
  profiles: { readonly current: Profile; providerFor(profile: Profile): Promise<Provider> };
  context: (entries: Entry[]) => Promise<string>;
}

const EMPTY: Conversation = { entries: [], consent: [] };

/** The open conversation: it starts turns, holds their questions until the user answers, and saves every entry. */
export class Assistant implements AssistantService {
  readonly store = createStore<AssistantState>(() => ({
    conversation: EMPTY,
    phase: { kind: 'idle' },
    deviceControl: false,
  }));
  private running: { abort: AbortController; finished: Promise<void> } | undefined;
  private resolveQuestion: ((isApproved: boolean) => void) | undefined;
  private saved: Promise<void> = Promise.resolve();

  constructor(
    private readonly parts: AssistantParts,
    conversation = EMPTY,
  ) {
    this.show(conversation);
  }

  private get entries(): Entry[] {
    return this.store.getState().conversation.entries;
  }

  async send(text: string): Promise<TurnOutcome> {
    // Typing instead of answering a card withdraws it.
    if (this.resolveQuestion) await this.stop();
    return this.start(crypto.randomUUID(), text);
  }

  async retry(): Promise<TurnOutcome> {
    const last = this.entries.at(-1);
    if (last?.kind !== 'notice' || !last.canRetry) throw new Error('There is nothing to retry.');
    return this.start(last.turn, undefined);
  }

  async answer(isApproved: boolean): Promise<TurnOutcome> {
    if (!this.resolveQuestion) throw new Error('No card is waiting for an answer.');
    this.resolveQuestion(isApproved);
    return this.outcome();
  }

  async stop(): Promise<void> {
    this.running?.abort.abort();
    this.resolveQuestion?.(false);
    await this.running?.finished;
  }

  setDeviceControl(deviceControl: boolean): void {
    this.store.setState({ deviceControl });
  }

  list(): Promise<StoredItem[]> {
    return this.parts.shelf.list();
  }

  async create(): Promise<void> {
    await this.stop();
    await this.parts.shelf.startNew();
    this.show(EMPTY);
  }

  async open(id: string): Promise<void> {
    await this.stop();
    this.show(await this.parts.shelf.open(id));
  }

  async remove(id: string): Promise<void> {
    if (id === this.parts.shelf.openId) await this.create();
    await this.parts.shelf.remove(id);
  }

  private show(conversation: Conversation): void {
    this.store.setState({
      conversation: { ...conversation, entries: [...conversation.entries, ...missingResults(conversation.entries)] },
    });
  }

  private start(id: string, text: string | undefined): Promise<TurnOutcome> {
    if (this.running) throw new Error('The assistant is still answering. Wait for it, or stop it.');
    const { registry, profiles, context } = this.parts;
    const profile = profiles.current;
    const abort = new AbortController();
    let hasRefusedConsent = false;
    const caller: AssistantCaller = {
      turn: id,
      attachments: [],
      resultCharacters: 12_000,
      permissions: () => this.store.getState(),
      approve: (request) => this.ask(request, abort.signal),
      consent: async () => !(hasRefusedConsent ||= !(await this.consentFor(profile, abort.signal))),
    };
    this.store.setState({ phase: { kind: 'working' } });
    const finished = runTurn({
      id,
      profile: profile.id,
      tools: toolSpecs(registry),
      signal: abort.signal,
      prepare: async () => {
        if (text !== undefined) this.append({ kind: 'user', turn: id, text, context: await context(this.entries) });
        // What one provider was allowed to read is in the history that another would get.
        if (this.entries.some((entry) => entry.kind === 'result' && entry.hasDeviceData) && !(await caller.consent())) {
          throw new Error(
            'This conversation holds device data, so nothing was sent. Start a new conversation to use this model without it.',
          );
        }
        return profiles.providerFor(profile);
      },
      entries: () => this.entries,
      append: (...entries) => this.append(...entries),
      runTool: (call) => runTool(call, registry, caller),
      onProgress: (partial) => this.store.setState({ phase: { kind: 'working', partial } }),
    }).finally(() => {
      this.running = undefined;
      this.store.setState({ phase: { kind: 'idle' } });
    });
    this.running = { abort, finished };
    return this.outcome();
  }

  private async outcome(): Promise<TurnOutcome> {
    const phase = await new Promise<Phase>((resolve) => {
      const unsubscribe = this.store.subscribe((state) => {
        if (state.phase.kind === 'working') return;
        unsubscribe();
        resolve(state.phase);
      });
    });
    const last = this.entries.at(-1);
    await this.saved;
    if (phase.kind === 'waiting') return { state: 'waiting', text: '' };
    return { state: last?.kind === 'notice' && last.tone === 'error' ? 'failed' : 'done', text: last?.text ?? '' };
  }

  private async consentFor(profile: Profile, signal: AbortSignal): Promise<boolean> {
    if (profile.isLocal || this.store.getState().conversation.consent.includes(profile.id)) return true;
    if (!(await this.ask({ kind: 'consent', host: new URL(profile.baseUrl).host }, signal))) return false;
    this.update({ consent: [...this.store.getState().conversation.consent, profile.id] });
    return true;
  }

  private ask(question: Question, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    return new Promise((resolve) => {
      this.resolveQuestion = (isApproved) => {
        this.resolveQuestion = undefined;
        this.store.setState({ phase: { kind: 'working' } });
        resolve(isApproved);
      };
      this.store.setState({ phase: { kind: 'waiting', question } });
    });
  }

  private append(...entries: Entry[]): void {
    this.update({ entries: [...this.entries, ...entries] });
  }

  private update(part: Partial<Conversation>): void {
    const conversation = { ...this.store.getState().conversation, ...part };
    this.store.setState({ conversation, phase: { kind: 'working' } });
    this.saved = this.parts.shelf.save(conversation.entries[0]?.text.slice(0, 80) ?? '', conversation);
  }
}
