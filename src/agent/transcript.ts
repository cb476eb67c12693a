import type { Picture } from '../commands/command';
import type { Grant } from '../commands/policy';
import type { ConversationInfo } from '../commands/services/assistantService';
import { isTooDeep } from '../core/json';
import type { DiffLine } from '../core/project/describeChange';
import type { WebLink } from '../core/webLinks';

export interface ToolCall {
  /** Ours, because providers send empty and repeated ones. Nine letters and digits suit every provider. */
  id: string;
  providerId: string;
  name: string;
  /** As the model wrote them, which may not be JSON. */
  arguments: string;
  /** Gemini's signature, which it wants back unchanged. */
  extra?: unknown;
}

export interface Reply {
  text: string;
  reasoning: string;
  calls: ToolCall[];
  /** The provider's own form of it, such as signed reasoning. It goes back only to the same profile and model. */
  native?: unknown;
  /** What the provider's own search looked up, and the pages that the answer cites. */
  searches?: string[];
  webLinks?: WebLink[];
}

/** In tokens. */
export interface Usage {
  /** All that the request held, cached or not. */
  input: number;
  /** Reasoning included. */
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** What one request used. */
export interface Spending extends Usage {
  /** The provider gave no count. */
  isEstimate: boolean;
  costUsd: number | undefined;
  windowTokens: number | undefined;
}

export interface ToolResult {
  status: 'ok' | 'failed' | 'refused' | 'denied' | 'cancelled';
  /** For the model. */
  text: string;
  /** For the screen: what it changed. */
  diff?: DiffLine[] | undefined;
  hasDeviceData?: boolean;
  pictures?: Picture[] | undefined;
  /** For the screen: the pages that it names. */
  webLinks?: WebLink[];
  /** What would lift a refusal. */
  grants?: Grant[];
}

/** From here on, the model is sent a shorter history. */
export interface Compaction {
  /** Stands for the entries before `keptFrom`. */
  text: string;
  keptFrom: number;
  /** Before this entry, results and attachments are cut short. */
  wholeFrom: number;
  context: string;
  /** Estimates of the request. */
  tokens: { before: number; after: number };
  spending?: Spending | undefined;
}

export type Entry = { turn: string } & (
  | {
      kind: 'user';
      text: string;
      /** A summary of the project, if it changed since the last one. */
      context: string;
      attached?: { items: { id: string; name: string; kind: string }[]; text: string } | undefined;
      pictures?: Picture[] | undefined;
    }
  | ({ kind: 'assistant'; profile: string; model?: string; spending?: Spending } & Reply)
  | ({ kind: 'result'; call: string } & ToolResult)
  | { kind: 'notice'; tone: 'error' | 'warning' | 'info'; text: string; canRetry: boolean }
  | ({ kind: 'compaction' } & Compaction)
);
export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

/** Entries are only ever appended, which keeps providers' prompt caches and signed reasoning valid. */
export interface Conversation extends ConversationInfo {
  entries: Entry[];
}

export const newCallId = (): string => crypto.randomUUID().replaceAll('-', '').slice(0, 9);

/** A compaction leaves a turn where it stood. */
export const lastSaid = (entries: Entry[]): Entry | undefined => entries.findLast(({ kind }) => kind !== 'compaction');

export const holdsDeviceData = (entries: Entry[]): boolean =>
  entries.some((entry) => entry.kind === 'result' && entry.hasDeviceData);

/** Only the last reply can have any, because each turn ends with a result for every call. */
export function unansweredCalls(entries: Entry[]): ToolCall[] {
  const index = entries.findLastIndex(({ kind }) => kind === 'assistant');
  const answered = new Set(entries.slice(index).flatMap((entry) => (entry.kind === 'result' ? entry.call : [])));
  return (entries[index] as EntryOf<'assistant'> | undefined)?.calls.filter(({ id }) => !answered.has(id)) ?? [];
}

/** Providers refuse a call with no result. Stopping, and reloading in mid-turn, both leave some. */
export const missingResults = (entries: Entry[], text = 'Cancelled before it ran.'): Entry[] =>
  unansweredCalls(entries).map(({ id }) => ({
    kind: 'result',
    turn: entries.at(-1)!.turn,
    call: id,
    status: 'cancelled',
    text,
  }));

/** What would lift the refusals of the last turn. */
export const grantsWanted = (entries: Entry[]): Grant[] => [
  ...new Set(
    entries
      .slice(entries.findLastIndex(({ kind }) => kind === 'user'))
      .flatMap((entry) => (entry.kind === 'result' && entry.grants) || []),
  ),
];

/** Empty arguments mean none. Returns nothing for anything but a JSON object that can be sent back. */
export function argumentsOf(call: Pick<ToolCall, 'arguments'>): Record<string, unknown> | undefined {
  try {
    const parsed: unknown = JSON.parse(call.arguments.trim() || '{}');
    return typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed) && !isTooDeep(parsed)
      ? (parsed as Record<string, unknown>)
      : undefined;
  } catch {
    return undefined;
  }
}

/** The command that a call names, whether as a tool or through `run`, and its arguments. */
export function commandOf(call: ToolCall): { name: string; args: unknown } {
  const args = argumentsOf(call);
  if (call.name === 'run' && typeof args?.command === 'string') return { name: args.command, args: args.args };
  return { name: call.name.replace('_', '.'), args };
}
