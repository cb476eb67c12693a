import { createStore } from 'zustand/vanilla';
import type { Mode } from '../commands/policy';
import type { AssistantService, AssistantSettings, Filing } from '../commands/services/assistantService';
import { isSame } from '../core/isSame';
import { LIMITS } from '../core/limits';
import { Turns } from '../core/turns';
import type { ChatHost, ChatState, Phase } from './chat';
import { Chat } from './chat';
import { ChatTabs } from './chatTabs';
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

type Result<Name extends keyof AssistantService> = AssistantService[Name] extends (...args: never[]) => infer Value
  ? Value
  : never;

/** What the commands see of the assistant: its conversations, and the settings and permissions that they share. */
export class Assistant implements AssistantService, ChatHost {
  readonly store;
  readonly shared: ChatHost['shared'] = { settings: { isOn: true, mode: 'ask', rules: [] }, deviceControl: false };
  private readonly tabs: ChatTabs;
  private readonly outsideCalls = { turns: new Turns(), waiting: 0 };

  constructor(readonly parts: AssistantParts) {
    this.tabs = new ChatTabs(this, () => this.publish());
    this.store = createStore<AssistantState>(() => this.state());
  }

  get chat(): Chat {
    return this.tabs.shown;
  }

  load(): Promise<void> {
    return this.tabs.load();
  }

  send(text: string, attachments: string[], who: string | undefined): Result<'send'> {
    return this.tabs.forMessage().send(text, attachments, who);
  }

  /** One at a time, since a conversation shows one card. */
  async callFromOutside(name: string, args: string, signal: AbortSignal): Promise<ToolResult> {
    const calls = this.outsideCalls;
    if (calls.waiting >= LIMITS.outsideCalls || args.length > LIMITS.messageLength)
      throw new Error('Too many calls are waiting, or this one is too long. Send less at once.');
    calls.waiting++;
    const call = async (): Promise<ToolResult> => {
      signal.throwIfAborted();
      const chat = this.tabs.forOutsideCall();
      const stop = (): void => void chat.stop();
      signal.addEventListener('abort', stop);
      return chat.callFromOutside(name, args).finally(() => signal.removeEventListener('abort', stop));
    };
    return calls.turns.take(call).finally(() => calls.waiting--);
  }

  async stopAll(): Promise<void> {
    await Promise.all(this.tabs.all.map((chat) => chat.stop()));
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

  create(): Promise<void> {
    return this.tabs.create();
  }

  async open(id: string): Promise<void> {
    await this.tabs.open(await this.read(id));
  }

  close(id: string): Promise<void> {
    return this.tabs.close(id);
  }

  async file(id: string, filing: Filing): Promise<void> {
    await (this.tabs.find(id) ?? new Chat(this, await this.read(id))).update(filing);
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

  private async read(id: string): Promise<Conversation> {
    const conversation = this.tabs.find(id)?.conversation ?? (await this.parts.storage.read(id));
    if (!conversation) throw new Error('That conversation is no longer stored.');
    return conversation;
  }

  private state(): AssistantState {
    const tabs = this.tabs.all.map(({ conversation: { id, title }, store }) => ({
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
