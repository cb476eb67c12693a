import type { ConversationInfo } from '../commands/services/assistantService';
import { saveFailure } from '../core/storageFailure';
import type { AssistantParts } from './parts';
import type { Conversation } from './transcript';

interface Holder {
  getState(): { conversation: Conversation };
  setState(state: { conversation: Conversation }): void;
}

/** Keeps an open conversation and its stored copy in step. Other browser tabs may have it open too. */
export class ConversationSaver {
  /** Resolves when all saves so far have ended. */
  done: Promise<void> = Promise.resolve();
  private savedCount: number;
  private unsaved: Partial<ConversationInfo> = {};
  private readonly saveAgain = (): Promise<void> => this.update({});

  constructor(
    private readonly parts: AssistantParts,
    private readonly holder: Holder,
  ) {
    this.savedCount = this.conversation.entries.length;
  }

  /** Also saves any new entries. A failure is reported, not thrown: all is still on screen, and the next save catches up. */
  update(changed: Partial<ConversationInfo>): Promise<void> {
    this.unsaved = { ...this.unsaved, ...changed };
    this.show(changed);
    this.done = this.done
      .then(() => this.write())
      .catch((error: unknown) => this.parts.warn(saveFailure('The conversation', error), this.saveAgain));
    return this.done;
  }

  async readGrants(): Promise<void> {
    await this.done;
    const stored = await this.parts.storage.info(this.conversation.id);
    if (!stored) return;
    const { consent, rules, isFull, searchingProfile } = stored;
    this.show({ consent, rules, isFull, searchingProfile, ...this.unsaved });
  }

  private get conversation(): Conversation {
    return this.holder.getState().conversation;
  }

  private show(changed: Partial<ConversationInfo>): void {
    this.holder.setState({ conversation: { ...this.conversation, ...changed } });
  }

  private async write(): Promise<void> {
    const { conversation, unsaved } = this;
    if (conversation.entries.length === 0) return;
    const copy = await this.parts.storage.write(conversation, unsaved, this.savedCount);
    this.savedCount = conversation.entries.length;
    if (this.unsaved === unsaved) this.unsaved = {};
    if (!copy) return;
    this.show(copy);
    this.parts.warn(`Another tab changed this conversation, so this tab's version is saved as "${copy.title}".`);
  }
}
