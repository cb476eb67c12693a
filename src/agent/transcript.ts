import type { Picture } from '../commands/command';
import type { DiffLine } from '../core/project/describeChange';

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

export interface ToolResult {
  status: 'ok' | 'failed' | 'denied' | 'cancelled';
  /** For the model. */
  text: string;
  /** For the screen: what the user was asked to approve. */
  diff?: DiffLine[] | undefined;
  hasDeviceData?: boolean;
  pictures?: Picture[] | undefined;
}

export type Entry = { turn: string } & (
  | {
      kind: 'user';
      text: string;
      /** A summary of the project, if it changed since the last one. */ context: string;
      pictures?: Picture[] | undefined;
    }
  | ({ kind: 'assistant'; profile: string; model?: string } & Reply)
  | ({ kind: 'result'; call: string } & ToolResult)
  | { kind: 'notice'; tone: 'error' | 'info'; text: string; canRetry: boolean }
);

/** Entries are only ever appended, which keeps providers' prompt caches valid. */
export interface Conversation {
  entries: Entry[];
  /** The profiles that may see device data in this conversation. */
  consent: string[];
}

export const newCallId = (): string => crypto.randomUUID().replaceAll('-', '').slice(0, 9);

/** Providers refuse a call with no result. Stopping, and reloading in mid-turn, both leave some. */
export function missingResults(entries: Entry[]): Entry[] {
  const answered = new Set(entries.flatMap((entry) => (entry.kind === 'result' ? entry.call : [])));
  return entries.flatMap((entry) =>
    entry.kind === 'assistant'
      ? entry.calls
          .filter(({ id }) => !answered.has(id))
          .map(({ id }): Entry => ({
            kind: 'result',
            turn: entry.turn,
            call: id,
            status: 'cancelled',
            text: 'Cancelled before it ran.',
          }))
      : [],
  );
}

/** Empty arguments mean none. Returns nothing for anything but a JSON object. */
export function argumentsOf(call: Pick<ToolCall, 'arguments'>): Record<string, unknown> | undefined {
  try {
    const parsed: unknown = JSON.parse(call.arguments.trim() || '{}');
    return typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)
      ? (parsed as Record<string, unknown>)
      : undefined;
  } catch {
    return undefined;
  }
}
