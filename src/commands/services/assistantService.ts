import * as z from 'zod';
import { LIMITS } from '../../core/limits';
import type { Grant, Mode, Rule } from '../policy';

export const REASONING_LEVELS = ['off', 'low', 'medium', 'high'] as const;

/** What is not set is left to the provider. */
export const modelSettings = z.strictObject({
  outputTokens: z
    .int()
    .min(16)
    .max(1_000_000)
    .optional()
    .meta({ title: 'Output limit', description: 'Tokens in one reply, reasoning included.' }),
  stepCap: z
    .int()
    .min(1)
    .max(200)
    .optional()
    .meta({ title: 'Step cap', description: 'Requests to the model in one turn.' }),
  temperature: z
    .number()
    .min(0)
    .max(2)
    .optional()
    .meta({ title: 'Temperature', description: 'Left out for a model that refuses it.' }),
  reasoning: z.enum(REASONING_LEVELS).optional(),
  instructions: z
    .string()
    .max(LIMITS.instructionsLength)
    .optional()
    .meta({ title: 'Standing instructions', input: 'text', description: 'Sent with every conversation.' }),
});

export interface AssistantSettings extends z.infer<typeof modelSettings> {
  isOn: boolean;
  runsMacros?: boolean;
  servesOutsideAgents?: boolean;
  /** Full is not here, because it lasts for one conversation. */
  mode: Exclude<Mode, 'full'>;
  rules: Rule[];
}

/** All about a conversation but what was said. */
export interface ConversationInfo {
  id: string;
  title: string;
  savedMs: number;
  project?: { id: string; name: string } | undefined;
  /** The names of the sources that the project had while it went on. */
  sources: string[];
  folder: string;
  isPinned: boolean;
  isArchived: boolean;
  /** The profiles that may see device data in it. */
  consent: string[];
  rules: Rule[];
  isFull: boolean;
  /** It holds the calls of an outside agent, and no model of ours answers in it. */
  isOutside?: boolean;
  /** The profile whose own web search is on in it. */
  searchingProfile?: string | undefined;
  attachments: string[];
  /** The tool call whose card has not been answered. */
  waitingCall?: string | undefined;
}

export type Filing = Partial<Pick<ConversationInfo, 'title' | 'folder' | 'isPinned' | 'isArchived'>>;

export interface Answer {
  approve: boolean;
  reason?: string | undefined;
  /** `all` also covers the other cards that this one lists. The others make a rule. */
  scope?: 'all' | 'conversation' | 'always' | undefined;
}

/** A request as it left, but for the key. */
export interface SentRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
}

export interface TurnOutcome {
  state: 'done' | 'waiting' | 'failed';
  /** The last answer, or why it failed. */
  text: string;
  /** What is waiting. `hex` is what would go to a device. */
  card?: { kind: string; title?: string; hex?: string | undefined };
}

/** The conversation on screen. */
export interface ChatService {
  usage(): { calls: { name: string; arguments: string }[]; tokens: number };
  retry(): Promise<TurnOutcome>;
  compact(): Promise<TurnOutcome>;
  answer(answer: Answer, who: string | undefined): Promise<TurnOutcome>;
  stop(): Promise<void>;
  withdrawConsent(): Promise<void>;
}

export interface AssistantService {
  readonly chat: ChatService;
  send(text: string, attachments: string[], who: string | undefined): Promise<TurnOutcome>;
  stopAll(): Promise<void>;
  setDeviceControl(isOn: boolean): void;
  setProviderSearch(isOn: boolean): Promise<void>;
  setMode(mode: Mode): Promise<void>;
  /** Gives what the last refusal named, and has the model try again. */
  grantAndRetry(): Promise<TurnOutcome & { granted: Grant[] }>;
  configure(edit: (settings: AssistantSettings) => void): Promise<AssistantSettings>;
  permissions(): { mode: Mode; deviceControl: boolean; always: Rule[]; conversation: Rule[] };
  removeRule(key: string): Promise<void>;
  list(query: string): Promise<(ConversationInfo & { isOpen: boolean; excerpt?: string })[]>;
  create(): Promise<void>;
  open(id: string): Promise<void>;
  close(id: string): Promise<void>;
  file(id: string, filing: Filing): Promise<void>;
  remove(id: string): Promise<void>;
  /** These three are of the conversation on screen, unless one is named. */
  markdownOf(id: string | undefined): Promise<{ title: string; markdown: string }>;
  requestsOf(id: string | undefined): Promise<{ atMs: number; url: string; characters: number }[]>;
  requestAt(id: string | undefined, atMs: number): Promise<SentRequest>;
}
