import { OpenAI } from 'openai';
import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import { ChatReader } from './chatReader';
import { CHAT_CONCESSIONS, chatBody } from './chatRequest';
import type { Wire } from './wire';
import { SDK_OPTIONS } from './wire';

export const wire: Wire = {
  concessions: CHAT_CONCESSIONS,
  body: chatBody,
  open: (body, baseURL, fetch, signal) =>
    new OpenAI({ ...SDK_OPTIONS, baseURL, fetch }).chat.completions.create(
      body as ChatCompletionCreateParamsStreaming,
      { signal },
    ),
  reader: (reply) => new ChatReader(reply),
};
