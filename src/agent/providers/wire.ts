import * as z from 'zod';
import type { Picture } from '../../commands/command';
import type { ModelInfo } from '../../commands/services/providerService';
import type { Connection } from './connection';
import type { Sampling, ToolSpec } from './provider';
import type { Turn } from './repair';
import type { ReplyBuilder } from './replyBuilder';

export interface WireRequest<Concession extends string = string> {
  connection: Connection;
  model: Pick<ModelInfo, 'id' | 'outputTokens' | 'thinking'>;
  system: string;
  turns: Turn[];
  tools: ToolSpec[];
  sampling: Sampling;
  maySearch: boolean;
  /** The native form of a reply that the provider has paused, and is to go on with. */
  paused: unknown[];
  /** Whether the server's refusals have made us give way on something. */
  concedes: (concession: Concession) => boolean;
}

export interface StreamReader {
  add(event: unknown): void;
  /** What the provider wants back with this reply, if anything. */
  native(): unknown;
  /** Gets ready for the rest of a paused reply, and returns what the request for that has to end with. */
  resume?(): unknown[];
}

/** One protocol: how to write a request, send it and read the stream. */
export interface Wire {
  /** The ways to give way, each with the refusals that call for it, in the order to try them. */
  concessions: Record<string, RegExp>;
  body(request: WireRequest): object;
  open(
    body: object,
    root: string,
    fetch: typeof globalThis.fetch,
    signal: AbortSignal,
  ): Promise<AsyncIterable<unknown>>;
  reader(reply: ReplyBuilder): StreamReader;
}

/** The SDKs are transport only. They refuse an empty key, but this one never leaves: our fetch sets the header. */
export const SDK_OPTIONS = {
  apiKey: 'none',
  maxRetries: 0,
  timeout: 24 * 3_600_000,
  dangerouslyAllowBrowser: true,
  logLevel: 'off',
} as const;

export const maybeText = z.string().nullish();
/** A count that makes no sense is not worth losing the answer for. */
export const maybeCount = z.number().nonnegative().max(Number.MAX_SAFE_INTEGER).nullish().catch(undefined);

export const dataUrlOf = ({ mediaType, base64 }: Picture): string => `data:${mediaType};base64,${base64}`;
