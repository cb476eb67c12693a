import { createStore } from 'zustand/vanilla';
import type { AssistantService, AssistantSettings, Filing } from '../commands/assistantService';
import type { Mode } from '../commands/policy';
import { isSame } from '../core/isSame';
import { LIMITS } from '../core/limits';
import { saveFailure } from '../core/storageFailure';
import { Turns } from '../core/turns';
import type { ChatHost, ChatState, Phase } from './chat';
import { Chat } from './chat';
import { OUTSIDE_AGENT } from './outside';
import type { AssistantParts } from './parts';
import type { Conversation, ToolResult } from './transcript';
import { grantsWanted } from './transcript';

/** The conversation and the phase are those of the tab on screen. */
export interface AssistantState extends ChatState {
  tabs: { id: string; title: string; state: Phase['kind'] }[];
  mode: Mode;
  settings: AssistantSettings;
  deviceControl: boolean;
  /** False where the admin has ruled it out. */
  isAllowed: boolean;
}

const newConversation = (): Conversation => ({
  id: crypto.randomUUID(),
  title: '',
  savedMs: 0,
  sources: [],
  folder: '',
  isPinned: false,
  isArchived: false,
  consent: [],
  rules: [],
  isFull: false,
  attachments: [],
  entries: [],
});

type Result<Name extends keyof AssistantService> = AssistantService[Name] extends (...args: never[]) => infer Value
  ? Value
  : never;

/** The open conversations, each of which can be at work, and the settings and permissions that they share. */
export class Assistant implements AssistantService, ChatHost {
  readonly store;
  readonly shared: ChatHost['shared'] = { settings: { isOn: true, mode: 'ask', rules: [] }, deviceControl: false };
  chat: Chat;
  private chats: Chat[] = [];
  /** Made anew for each page load, so that consent and rules do not pass to another agent. */
  private outside: Chat | undefined;
  /** The last tab on screen that was not an outside agent's. */
  private lastOwn: Chat | undefined;
  private readonly outsideCalls = { turns: new Turns(), waiting: 0 };

  constructor(readonly parts: AssistantParts) {
    this.chat = this.addTab(newConversation());
    this.store = createStore<AssistantState>(() => this.state());
  }

  /** Opens the tabs that were open last. */
  async load(): Promise<void> {
    const { storage } = this.parts;
    const [tabs] = await Promise.all([storage.tabs(), this.configure()]);
    const stored = (await Promise.all(tabs?.ids.map((id) => storage.read(id)) ?? [])).filter((each) => !!each);
    const blank = this.chat;
    this.chats = [];
    await Promise.all(stored.map((conversation) => this.addTab(conversation).recover()));
    // No call can reach an outside agent's conversation again.
    this.chats = this.chats.filter(({ conversation }) => !conversation.isOutside);
    const wasOutside = stored.some(({ id, isOutside }) => isOutside && id === tabs?.shown);
    this.chat = this.tabOf(tabs?.shown) ?? ((wasOutside && this.chats.at(-1)) || blank);
    if (this.chat === blank) this.chats.push(blank);
    this.publish();
  }

  /** No model answers in an outside agent's conversation, so a message goes to the one that it came up over. */
  async send(text: string, attachments: string[], who: string | undefined): Result<'send'> {
    if (this.chat.conversation.isOutside)
      void this.turnTo(this.chats.find((chat) => chat === this.lastOwn) ?? this.addTab(newConversation()));
    return this.chat.send(text, attachments, who);
  }

  /** One at a time, since a conversation shows one card. */
  async callFromOutside(name: string, args: string, signal: AbortSignal): Promise<ToolResult> {
    const calls = this.outsideCalls;
    if (calls.waiting >= LIMITS.outsideCalls || args.length > LIMITS.messageLength)
      throw new Error('Too many calls are waiting, or this one is too long. Send less at once.');
    calls.waiting++;
    const call = async (): Promise<ToolResult> => {
      signal.throwIfAborted();
      const chat =
        this.chats.find((each) => each === this.outside) ??
        this.addTab({ ...newConversation(), title: OUTSIDE_AGENT, isOutside: true });
      this.outside = chat;
      const stop = (): void => void chat.stop();
      signal.addEventListener('abort', stop);
      return chat.callFromOutside(name, args).finally(() => signal.removeEventListener('abort', stop));
    };
    return calls.turns.take(call).finally(() => calls.waiting--);
  }

  async stopAll(): Promise<void> {
    await Promise.all(this.chats.map((chat) => chat.stop()));
  }

  /** With no edit, it only takes in what other tabs have changed. */
  async configure(edit?: (settings: AssistantSettings) => void): Promise<AssistantSettings> {
    const settings = await this.parts.storage.settings(edit);
    if (!isSame(settings, this.shared.settings)) this.shared.settings = settings;
    this.publish();
    if (edit && !settings.isOn) await this.stopAll();
    return settings;
  }

  setDeviceControl(isOn: boolean): void {
    this.shared.deviceControl = isOn;
    this.publish();
  }

  async setMode(mode: Mode): Promise<void> {
    const { chat } = this;
    if (mode !== 'full') await this.configure((settings) => (settings.mode = mode));
    await chat.update({ isFull: mode === 'full' });
  }

  async setProviderSearch(isOn: boolean): Promise<void> {
    const { chat } = this;
    const profile = this.parts.profiles.current;
    if (isOn && !(await import('./providers/hostedSearch')).hasHostedSearch(profile))
      throw new Error(`${profile.name} has no search of its own here. Turn on web search under Settings, Web and MCP.`);
    if (isOn && chat.permissions.holdsDeviceData)
      throw new Error(
        'This conversation holds device data, which such a search could pass on unasked. Start a new one.',
      );
    await chat.update({ searchingProfile: isOn ? profile.id : undefined });
  }

  async grantAndRetry(): Result<'grantAndRetry'> {
    const { chat } = this;
    const granted = chat.conversation.isOutside ? [] : grantsWanted(chat.conversation.entries);
    if (granted.length === 0) throw new Error('Nothing was refused in the last turn.');
    if (granted.includes('leaveReadOnly') && chat.permissions.mode === 'readOnly') await this.setMode('ask');
    if (granted.includes('deviceControl')) this.setDeviceControl(true);
    if (granted.includes('macros')) await this.configure((settings) => (settings.runsMacros = true));
    return { ...(await chat.send('I have allowed that. Try again.', [])), granted };
  }

  permissions(): Result<'permissions'> {
    const { mode, deviceControl } = this.chat.permissions;
    return { mode, deviceControl, always: this.shared.settings.rules, conversation: this.chat.conversation.rules };
  }

  async removeRule(key: string): Promise<void> {
    const { chat } = this;
    if (!chat.permissions.rules.some((rule) => rule.key === key)) throw new Error('There is no such rule.');
    await this.configure((settings) => (settings.rules = settings.rules.filter((rule) => rule.key !== key)));
    await chat.update({ rules: chat.conversation.rules.filter((rule) => rule.key !== key) });
  }

  async list(query: string): Result<'list'> {
    const all = await this.parts.storage.list(query);
    return all.map((info) => ({ ...info, isOpen: info.id === this.chat.conversation.id }));
  }

  async create(): Promise<void> {
    await this.turnTo(this.chat.conversation.entries.length > 0 ? this.addTab(newConversation()) : this.chat);
  }

  async open(id: string): Promise<void> {
    const stored = await this.read(id);
    const tab = this.tabOf(id);
    const shown = tab ?? this.addTab(stored);
    await this.turnTo(shown);
    if (!tab) await shown.recover();
  }

  async close(id: string): Promise<void> {
    const tab = this.tabOf(id);
    if (!tab) return;
    // Or a call that waits its turn would show its card in a tab that is gone.
    if (tab === this.outside) this.outside = undefined;
    await tab.stop();
    const index = this.chats.indexOf(tab);
    this.chats = this.chats.filter((chat) => chat !== tab);
    const neighbour = this.chats[index] ?? this.chats.at(-1) ?? this.addTab(newConversation());
    await this.turnTo(tab === this.chat ? neighbour : this.chat);
  }

  async file(id: string, filing: Filing): Promise<void> {
    await (this.tabOf(id) ?? new Chat(this, await this.read(id))).update(filing);
    if (filing.isArchived) await this.close(id);
  }

  async remove(id: string): Promise<void> {
    const { storage, registry } = this.parts;
    await this.close(id);
    const all = await storage.list();
    await storage.remove(id);
    // A copy made for another tab shares its attachments.
    const shared = new Set(all.flatMap((info) => (info.id === id ? [] : info.attachments)));
    const own = all.find((info) => info.id === id)?.attachments.filter((each) => !shared.has(each)) ?? [];
    await registry.services().attachments.remove(own);
  }

  async markdownOf(id = this.chat.conversation.id): Result<'markdownOf'> {
    const conversation = await this.read(id);
    return { title: conversation.title, markdown: (await import('./markdown')).markdownOf(conversation) };
  }

  requestsOf(id = this.chat.conversation.id): Result<'requestsOf'> {
    return this.parts.requests.list(id);
  }

  requestAt(id: string | undefined, atMs: number): Result<'requestAt'> {
    return this.parts.requests.read(id ?? this.chat.conversation.id, atMs);
  }

  private tabOf(id: string | undefined): Chat | undefined {
    return this.chats.find(({ conversation }) => conversation.id === id);
  }

  private async read(id: string): Promise<Conversation> {
    const conversation = this.tabOf(id)?.conversation ?? (await this.parts.storage.read(id));
    if (!conversation) throw new Error('That conversation is no longer stored.');
    return conversation;
  }

  private addTab(conversation: Conversation): Chat {
    const chat = new Chat(this, conversation);
    chat.store.subscribe((next, previous) => {
      this.publish();
      // Nobody is watching that tab for its cards.
      const hasCard = next.phase.kind === 'waiting' && previous.phase.kind !== 'waiting';
      if (hasCard && chat === this.outside && this.chat.store.getState().phase.kind === 'idle') void this.turnTo(chat);
      const isNewlyStored = previous.conversation.entries.length === 0 && next.conversation.entries.length > 0;
      if (isNewlyStored || next.conversation.id !== previous.conversation.id) void this.saveTabs();
    });
    this.chats.push(chat);
    return chat;
  }

  /** An empty tab that is left closes, and so does the oldest idle one of too many. */
  private async turnTo(shown: Chat): Promise<void> {
    const isIdle = (chat: Chat): boolean => chat !== shown && chat.store.getState().phase.kind === 'idle';
    this.chats = this.chats.filter((chat) => !isIdle(chat) || chat.conversation.entries.length > 0);
    const surplus = this.chats.length > LIMITS.conversationTabs && this.chats.find(isIdle);
    this.chats = this.chats.filter((chat) => chat !== surplus);
    if (!this.chat.conversation.isOutside) this.lastOwn = this.chat;
    this.chat = shown;
    this.publish();
    await this.saveTabs();
  }

  /** It fails in the words of the conversation's own save, so that a full disk is said once. */
  private readonly saveTabs = (): Promise<void> => {
    const { storage, warn } = this.parts;
    const ids = this.chats.map(({ conversation }) => conversation.id);
    return storage
      .saveTabs(ids, this.chat.conversation.id)
      .catch((error: unknown) => warn(saveFailure('The conversation', error), this.saveTabs));
  };

  private state(): AssistantState {
    const tabs = this.chats.map(({ conversation: { id, title }, store }) => ({
      id,
      title,
      state: store.getState().phase.kind,
    }));
    const isAllowed = this.parts.limits()?.allowsAssistant !== false;
    return { ...this.chat.store.getState(), ...this.shared, tabs, mode: this.chat.permissions.mode, isAllowed };
  }

  private publish(): void {
    const state = this.state();
    this.store.setState(({ tabs }) => ({ ...state, tabs: isSame(tabs, state.tabs) ? tabs : state.tabs }));
  }
}
