import type { Assistant } from '../agent/assistant';
import { toolSpecs } from '../agent/tools';
import type { Registry } from '../commands/registry';
import { messageOf } from '../core/text';

/** The part of the WebMCP draft that is used. */
export interface ModelContext {
  registerTool(
    tool: {
      name: string;
      description: string;
      inputSchema: object;
      execute: (input: unknown, options?: { signal?: AbortSignal }) => Promise<unknown>;
    },
    options: { signal: AbortSignal },
  ): Promise<void>;
}

/** Offers the assistant's own tools until `signal` aborts. The browser hides a thrown message, so an error is a value. */
export async function offerTools(
  context: ModelContext,
  registry: Registry,
  assistant: Assistant,
  signal: AbortSignal,
): Promise<void> {
  await registry.load();
  for (const { name, description, parameters } of toolSpecs(registry, false)) {
    if (signal.aborted) return;
    const execute = async (input: unknown, options?: { signal?: AbortSignal }): Promise<unknown> => {
      const stopped = AbortSignal.any([signal, options?.signal ?? signal]);
      const { status, text } = await assistant
        .callFromOutside(name, JSON.stringify(input ?? {}), stopped)
        .catch((error: unknown) => ({ status: 'failed', text: messageOf(error) }));
      return { status, text };
    };
    await context.registerTool({ name, description, inputSchema: parameters, execute }, { signal });
  }
}
