import { createStore } from 'zustand/vanilla';
import type { Permissions, Proposal } from '../commands/policy';
import { answerEvent } from '../commands/registry/auditing';
import type {
  Answer,
  AssistantSettings,
  ChatService,
  ConversationInfo,
  TurnOutcome,
} from '../commands/services/assistantService';
import type { OpenFolder } from '../commands/services/attachmentServices';
import type { AuditEvent } from '../core/audit/entry';
import { hexOf, messageOf } from '../core/text';
import { ConversationSaver } from './conversationSaver';
import type { AssistantParts } from './parts';
import { spendingIn } from './spending';
import type { Conversation, Entry, Reply, ToolResult } from './transcript';
import { holdsDeviceData, lastSaid, missingResults, unansweredCalls } from './transcript';

/** `host` is where it would go. */
export type ConsentQuestion = { host: string } & ({ kind: 'consent' | 'provider' } | { kind: 'folder'; name: string });

export type Question =
  | (Proposal & { /** The cards that the same reply would bring up next. */ others: Proposal[]; canMakeRule: boolean })
  | ConsentQuestion;

export type Activity =
  | { kind: 'asking'; partial?: Pick<Reply, 'text' | 'reasoning'> }
  | { kind: 'running'; command: string }
  | { kind: 'compacting' }
  | { kind: 'backingOff'; untilMs: number; attempt: number; attempts: number; reason: string };

export type Phase =
  { kind: 'idle' } | { kind: 'working'; activity: Activity } | { kind: 'waiting'; question: Question };

export interface ChatState {
  conversation: Conversation;
  phase: Phase;
}

/** What a turn begins with. `card` goes on from one that was waiting when the page was closed. */
export type Opening =
  | { kind: 'message'; text: string; attachments: string[] }
  | { kind: 'outside call'; name: string; arguments: string }
  | { kind: 'retry' | 'compaction' | 'card' };

/** What all conversations share. */
export interface ChatHost {
  readonly parts: AssistantParts;
  readonly shared: { settings: AssistantSettings; deviceControl: boolean };
  configure(edit?: (settings: AssistantSettings) => void): Promise<AssistantSettings>;
}

const ASKING: Phase = { kind: 'working', activity: { kind: 'asking' } };

const cardOf = (question: Question): TurnOutcome['card'] => ({
  kind: question.kind,
  ...(question.kind === 'action' && { title: question.title, hex: question.bytes && hexOf(question.bytes) }),
});

/** One open conversation: it starts turns, and holds their questions until the user answers. */
export class Chat implements ChatService {
  readonly store;
  /** Windows that an overflow has shown to be smaller than was thought, by profile and model. */
  readonly learnedWindows = new Map<string, number>();
  /** The one that the user has let an outside agent read. */
  sharedFolder: OpenFolder | undefined;
  private running: { abort: AbortController; finished: Promise<void> } | undefined;
  private resolveQuestion: ((answer: Answer) => void) | undefined;
  private readonly saver: ConversationSaver;

  constructor(
    readonly host: ChatHost,
    conversation: Conversation,
  ) {
    this.store = createStore<ChatState>(() => ({ conversation, phase: { kind: 'idle' } }));
    this.saver = new ConversationSaver(host.parts, this.store);
  }

  get conversation(): Conversation {
    return this.store.getState().conversation;
  }

  get permissions(): Permissions {
    const { settings, deviceControl } = this.host.shared;
    const { isFull, rules, entries } = this.conversation;
    const wanted: Permissions = {
      mode: isFull ? 'full' : settings.mode,
      deviceControl,
      runsMacros: settings.runsMacros,
      rules: [...settings.rules, ...rules],
      holdsDeviceData: holdsDeviceData(entries),
    };
    return this.host.parts.limits()?.cap(wanted) ?? wanted;
  }

  /** Takes in what other browser tabs have revoked or granted. Throws if the assistant is off. */
  async refresh(): Promise<void> {
    await Promise.all([this.host.configure(), this.saver.readGrants()]);
    if (!this.host.shared.settings.isOn || this.host.parts.limits()?.allowsAssistant === false)
      throw new Error('The assistant has been turned off.');
  }

  /** Deals with a turn that was under way when the page was closed. Nothing is sent until the user acts. */
  async recover(): Promise<void> {
    const { id, entries, waitingCall, project } = this.conversation;
    const last = lastSaid(entries);
    const [next] = unansweredCalls(entries);
    if (!last || (!next && last.kind !== 'user' && last.kind !== 'result')) return;
    if (await this.host.parts.locks.isHeld(id)) return;
    const { isOutside = false } = this.conversation;
    const isSameProject = project?.id === this.host.parts.registry.services().project.id;
    if (next && next.id === waitingCall && isSameProject && !isOutside && this.host.shared.settings.isOn)
      return void this.start(last.turn, { kind: 'card' });
    this.append(
      ...missingResults(entries, 'The page was closed before this had a result. It may or may not have run.'),
    );
    if (!isOutside)
      this.append({
        kind: 'notice',
        turn: last.turn,
        tone: 'info',
        text: 'The page was closed during this turn.',
        canRetry: true,
      });
  }

  async send(text: string, attachments: string[], who?: string): Promise<TurnOutcome> {
    // Typing instead of answering a card withdraws it.
    if (this.resolveQuestion) await this.stop();
    const outcome = this.start(crypto.randomUUID(), { kind: 'message', text, attachments });
    this.log({ kind: 'message', who, what: text });
    return outcome;
  }

  /** Resolves when the call has its result, however long the user takes over its card. */
  async callFromOutside(name: string, args: string): Promise<ToolResult> {
    const turn = crypto.randomUUID();
    void this.start(turn, { kind: 'outside call', name, arguments: args });
    await this.running!.finished;
    const said = this.conversation.entries.filter((entry) => entry.turn === turn);
    return said.find((entry) => entry.kind === 'result') ?? { status: 'failed', text: said.at(-1)?.text ?? '' };
  }

  async retry(): Promise<TurnOutcome> {
    const last = lastSaid(this.conversation.entries);
    if (last?.kind !== 'notice' || !last.canRetry) throw new Error('There is nothing to retry.');
    return this.start(last.turn, { kind: 'retry' });
  }

  async compact(): Promise<TurnOutcome> {
    const last = this.conversation.entries.at(-1);
    if (!last) throw new Error('There is nothing to shorten yet.');
    return this.start(last.turn, { kind: 'compaction' });
  }

  async answer(answer: Answer, who: string | undefined): Promise<TurnOutcome> {
    const { phase } = this.store.getState();
    if (phase.kind !== 'waiting') throw new Error('No card is waiting for an answer.');
    const { question } = phase;
    const isPossible = answer.approve ? 'canMakeRule' in question && question.canMakeRule : question.kind === 'action';
    if (answer.scope && answer.scope !== 'all' && !isPossible)
      throw new Error('No rule can be made from this card. Answer it without a scope.');
    this.log({ ...answerEvent(question, answer), who });
    this.resolveQuestion!(answer);
    return this.outcome();
  }

  async stop(): Promise<void> {
    this.running?.abort.abort();
    this.resolveQuestion?.({ approve: false });
    await this.running?.finished;
    await this.saver.done;
  }

  usage(): ReturnType<ChatService['usage']> {
    const { entries } = this.conversation;
    const calls = entries.flatMap((entry) => (entry.kind === 'assistant' ? entry.calls : []));
    return {
      calls: calls.map((call) => ({ name: call.name, arguments: call.arguments })),
      tokens: spendingIn(entries).reduce((sum, { input, output }) => sum + input + output, 0),
    };
  }

  withdrawConsent(): Promise<void> {
    this.sharedFolder = undefined;
    return this.update({ consent: [] });
  }

  /** A stopped turn's question is denied. */
  ask(question: Question): Promise<Answer> {
    if (this.running!.abort.signal.aborted) return Promise.resolve({ approve: false });
    void this.update({ waitingCall: unansweredCalls(this.conversation.entries)[0]?.id });
    const { phase } = this.store.getState();
    return new Promise((resolve) => {
      this.resolveQuestion = (answer) => {
        this.resolveQuestion = undefined;
        this.store.setState({ phase: phase.kind === 'working' ? phase : ASKING });
        // Saved first, so that a reload cannot bring back a card for something that has already run.
        void this.update({ waitingCall: undefined }).then(() => resolve(answer));
      };
      this.store.setState({ phase: { kind: 'waiting', question } });
    });
  }

  show(activity: Activity): void {
    this.store.setState({ phase: { kind: 'working', activity } });
  }

  log(event: AuditEvent): void {
    this.host.parts.registry.services().audit.record(event);
  }

  append(...entries: Entry[]): void {
    for (const entry of entries) {
      if (entry.kind === 'assistant' && entry.searches)
        this.log({ kind: 'call', who: 'Assistant', what: "The provider's own search", detail: entry.searches });
      if (entry.kind === 'assistant' && entry.text)
        this.log({ kind: 'message', who: 'Assistant', what: entry.text, detail: entry.model });
    }
    this.store.setState({
      conversation: { ...this.conversation, entries: [...this.conversation.entries, ...entries] },
    });
    void this.update({});
  }

  update(changed: Partial<ConversationInfo>): Promise<void> {
    return this.saver.update(changed);
  }

  private start(turn: string, opening: Opening): Promise<TurnOutcome> {
    if (!this.host.shared.settings.isOn) throw new Error('The assistant is off. Turn it on in its panel.');
    if (this.conversation.isOutside && opening.kind !== 'outside call')
      throw new Error("This conversation is an outside agent's. Start a new one.");
    if (this.running) throw new Error('The assistant is still answering. Wait for it, or stop it.');
    const abort = new AbortController();
    this.store.setState({ phase: ASKING });
    const finished = import('./turn')
      .then(({ Turn }) =>
        this.host.parts.locks.hold(this.conversation.id, () => new Turn(turn, this, abort.signal).run(opening)),
      )
      .catch((error: unknown) => this.host.parts.warn(messageOf(error)))
      .finally(() => {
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
    const last = this.conversation.entries.at(-1);
    await this.saver.done;
    if (phase.kind === 'waiting') return { state: 'waiting', text: '', card: cardOf(phase.question) };
    return { state: last?.kind === 'notice' && last.tone === 'error' ? 'failed' : 'done', text: last?.text ?? '' };
  }
}
