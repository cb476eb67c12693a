import type { AssistantSettings, SentRequest } from '../../commands/services/assistantService';
import type { JsonSchema } from '../../commands/signature';
import type { Entry, Reply, Usage } from '../transcript';

/** It goes out as it is, so its schema is a plain object, with no references or choices. */
export interface ToolSpec {
  name: string;
  description: string;
  parameters: JsonSchema;
}

/** What is not set is left to the provider. */
export type Sampling = Pick<AssistantSettings, 'reasoning' | 'outputTokens' | 'temperature'>;
export type { SentRequest };

export interface ModelRequest {
  system: string;
  entries: Entry[];
  tools: ToolSpec[];
  sampling?: Sampling;
  /** Whether the provider is offered its own web search. */
  maySearch?: boolean;
  signal: AbortSignal;
  /** Called with all the text and reasoning so far. */
  onProgress: (partial: Pick<Reply, 'text' | 'reasoning'>) => void;
  onSent?: (request: SentRequest) => void;
}

export interface Completion extends Reply {
  hitLimit: boolean;
  usage?: Usage | undefined;
}

/** Its message names the likely cause and the fix, and never holds the key. */
export class ProviderError extends Error {
  constructor(
    message: string,
    /** `transient` may pass if tried again. `overflow` needs a shorter request. */
    readonly kind: 'transient' | 'overflow' | 'lasting',
    readonly hints: { retryAfterMs?: number | undefined; contextTokens?: number | undefined } = {},
  ) {
    super(message);
  }
}

export interface Provider {
  /** Rejects with a ProviderError if the reply fails or is cut off, and with the signal's reason if it is stopped. */
  complete(request: ModelRequest): Promise<Completion>;
}
