import type { JsonSchema } from '../../commands/signature';
import type { Entry, Reply } from '../transcript';

export interface ToolSpec {
  name: string;
  description: string;
  parameters: JsonSchema;
}

export interface ModelRequest {
  system: string;
  entries: Entry[];
  tools: ToolSpec[];
  signal: AbortSignal;
  /** Called with all the text and reasoning so far. */
  onProgress: (partial: Omit<Reply, 'calls'>) => void;
}

export interface Provider {
  /** Rejects with a message for the user if the reply fails, is cut off or is stopped. */
  complete(request: ModelRequest): Promise<Reply & { hitLimit: boolean }>;
}
