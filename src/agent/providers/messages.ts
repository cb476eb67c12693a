import { Anthropic } from '@anthropic-ai/sdk';
import type { MessageCreateParamsStreaming } from '@anthropic-ai/sdk/resources/messages';
import { MessagesReader } from './messagesReader';
import { MESSAGES_CONCESSIONS, messagesBody } from './messagesRequest';
import type { Wire } from './wire';
import { SDK_OPTIONS } from './wire';

const BINDING_BETA = 'thinking-binding-controls-2026-08-01';

export const wire: Wire = {
  concessions: MESSAGES_CONCESSIONS,
  body: messagesBody,
  open(body, root, fetch, signal) {
    const params = body as MessageCreateParamsStreaming;
    const headers = params.thinking && 'block_binding' in params.thinking ? { 'anthropic-beta': BINDING_BETA } : {};
    // The SDK adds /v1 itself.
    const baseURL = root.slice(0, -'/v1'.length);
    const client = new Anthropic({ ...SDK_OPTIONS, baseURL, fetch, streamIdleTimeout: null });
    return client.messages.create(params, { signal, headers });
  },
  reader: (reply) => new MessagesReader(reply),
};
