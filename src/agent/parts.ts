import type { Registry } from '../commands/registry';
import type { AssistantLimits } from '../commands/services/adminService';
import type { AssistantSettings, ConversationInfo, SentRequest } from '../commands/services/assistantService';
import type { Profile } from '../commands/services/providerService';
import type { Profiles } from './profiles';
import type { Conversation } from './transcript';

/** What the assistant is built on. The app supplies it. */
export interface AssistantParts {
  registry: Registry;
  profiles: { readonly current: Profile } & Pick<
    Profiles,
    'list' | 'refresh' | 'providerFor' | 'factsOf' | 'setConsent'
  >;
  storage: {
    list(query?: string): Promise<(ConversationInfo & { excerpt?: string })[]>;
    info(id: string): Promise<ConversationInfo | undefined>;
    read(id: string): Promise<Conversation | undefined>;
    write(
      conversation: Conversation,
      changed: Partial<ConversationInfo>,
      savedCount: number,
    ): Promise<Pick<ConversationInfo, 'id' | 'title'> | undefined>;
    remove(id: string): Promise<void>;
    tabs(): Promise<{ ids: string[]; shown: string } | undefined>;
    saveTabs(ids: string[], shown: string): Promise<void>;
    settings(edit?: (settings: AssistantSettings) => void): Promise<AssistantSettings>;
  };
  requests: {
    add(conversation: string, request: SentRequest): Promise<void>;
    list(conversation: string): Promise<{ atMs: number; url: string; characters: number }[]>;
    read(conversation: string, atMs: number): Promise<SentRequest>;
  };
  /** So that a browser tab can tell a turn that another is working on from one that was cut short. */
  locks: {
    hold(conversation: string, work: () => Promise<void>): Promise<void>;
    isHeld(conversation: string): Promise<boolean>;
  };
  /** The most that the admin allows, if there is one. */
  limits: () => AssistantLimits | undefined;
  warn: (message: string, saveAgain?: () => Promise<void>) => void;
  /** The first wait before a failed request is tried again. */
  backOffMs?: number;
}
