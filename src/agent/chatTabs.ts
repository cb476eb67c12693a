import { LIMITS } from '../core/limits';
import { saveFailure } from '../core/storageFailure';
import type { ChatHost } from './chat';
import { Chat } from './chat';
import { OUTSIDE_AGENT } from './outside';
import type { Conversation } from './transcript';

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

/** The open conversations, each of which can be at work, and which one is on screen. */
export class ChatTabs {
  all: Chat[] = [];
  shown: Chat;
  /** Made anew for each page load, so that consent and rules do not pass to another agent. */
  private outside: Chat | undefined;
  /** The last on screen that was not an outside agent's. */
  private lastOwn: Chat | undefined;

  constructor(
    private readonly host: ChatHost,
    private readonly onChange: () => void,
  ) {
    this.shown = this.add(newConversation());
  }

  /** Opens the tabs that were open last. */
  async load(): Promise<void> {
    const { storage } = this.host.parts;
    const [tabs] = await Promise.all([storage.tabs(), this.host.configure()]);
    const stored = (await Promise.all(tabs?.ids.map((id) => storage.read(id)) ?? [])).filter((each) => !!each);
    const blank = this.shown;
    this.all = [];
    await Promise.all(stored.map((conversation) => this.add(conversation).recover()));
    // No call can reach an outside agent's conversation again.
    this.all = this.all.filter(({ conversation }) => !conversation.isOutside);
    const wasOutside = stored.some(({ id, isOutside }) => isOutside && id === tabs?.shown);
    this.shown = this.find(tabs?.shown) ?? ((wasOutside && this.all.at(-1)) || blank);
    if (this.shown === blank) this.all.push(blank);
    this.onChange();
  }

  find(id: string | undefined): Chat | undefined {
    return this.all.find(({ conversation }) => conversation.id === id);
  }

  /** No model answers in an outside agent's conversation, so this turns to the one that it came up over. */
  forMessage(): Chat {
    if (this.shown.conversation.isOutside)
      void this.turnTo(this.all.find((chat) => chat === this.lastOwn) ?? this.add(newConversation()));
    return this.shown;
  }

  forOutsideCall(): Chat {
    return (this.outside =
      this.all.find((chat) => chat === this.outside) ??
      this.add({ ...newConversation(), title: OUTSIDE_AGENT, isOutside: true }));
  }

  create(): Promise<void> {
    return this.turnTo(this.shown.conversation.entries.length > 0 ? this.add(newConversation()) : this.shown);
  }

  async open(stored: Conversation): Promise<void> {
    const tab = this.find(stored.id);
    const shown = tab ?? this.add(stored);
    await this.turnTo(shown);
    if (!tab) await shown.recover();
  }

  async close(id: string): Promise<void> {
    const tab = this.find(id);
    if (!tab) return;
    // Or a call that waits its turn would show its card in a tab that is gone.
    if (tab === this.outside) this.outside = undefined;
    await tab.stop();
    const index = this.all.indexOf(tab);
    this.all = this.all.filter((chat) => chat !== tab);
    const neighbour = this.all[index] ?? this.all.at(-1) ?? this.add(newConversation());
    await this.turnTo(tab === this.shown ? neighbour : this.shown);
  }

  private add(conversation: Conversation): Chat {
    const chat = new Chat(this.host, conversation);
    chat.store.subscribe((next, previous) => {
      this.onChange();
      // Nobody is watching that tab for its cards.
      const hasCard = next.phase.kind === 'waiting' && previous.phase.kind !== 'waiting';
      if (hasCard && chat === this.outside && this.shown.store.getState().phase.kind === 'idle') void this.turnTo(chat);
      const isNewlyStored = previous.conversation.entries.length === 0 && next.conversation.entries.length > 0;
      if (isNewlyStored || next.conversation.id !== previous.conversation.id) void this.save();
    });
    this.all.push(chat);
    return chat;
  }

  /** An empty tab that is left closes, and so does the oldest idle one of too many. */
  private async turnTo(shown: Chat): Promise<void> {
    const isIdle = (chat: Chat): boolean => chat !== shown && chat.store.getState().phase.kind === 'idle';
    this.all = this.all.filter((chat) => !isIdle(chat) || chat.conversation.entries.length > 0);
    const surplus = this.all.length > LIMITS.conversationTabs && this.all.find(isIdle);
    this.all = this.all.filter((chat) => chat !== surplus);
    if (!this.shown.conversation.isOutside) this.lastOwn = this.shown;
    this.shown = shown;
    this.onChange();
    await this.save();
  }

  /** It fails in the words of the conversation's own save, so that a full disk is said once. */
  private readonly save = (): Promise<void> => {
    const { storage, warn } = this.host.parts;
    const ids = this.all.map(({ conversation }) => conversation.id);
    return storage
      .saveTabs(ids, this.shown.conversation.id)
      .catch((error: unknown) => warn(saveFailure('The conversation', error), this.save));
  };
}
