import { APIConnectionError, APIConnectionTimeoutError, APIError, OpenAI } from 'openai';
import * as z from 'zod';
import type { Profile } from '../../commands/providerService';
import { messageOf } from '../../core/text';
import { ChatAccumulator } from './chatAccumulator';
import { chatMessages } from './chatMessages';
import { guardedFetch } from './guardedFetch';
import type { Provider } from './provider';

const LIST_TIMEOUT_MS = 10_000;
const models = z.array(z.object({ id: z.string() }));
/** Together sends a bare array. */
const modelList = z.union([models, z.object({ data: models }).transform(({ data }) => data)]);

function clientFor(baseUrl: string, apiKey: string | undefined): OpenAI {
  // The SDK refuses an empty key. Its placeholder never leaves, because our fetch sets the header itself.
  return new OpenAI({
    baseURL: baseUrl,
    apiKey: 'none',
    fetch: guardedFetch(baseUrl, apiKey),
    maxRetries: 0,
    dangerouslyAllowBrowser: true,
    logLevel: 'off',
  });
}

export function chatProvider(profile: Profile, apiKey: string | undefined): Provider {
  const client = clientFor(profile.baseUrl, apiKey);
  return {
    async complete({ system, entries, tools, signal, onProgress }) {
      const accumulator = new ChatAccumulator();
      try {
        const stream = await client.chat.completions.create(
          {
            model: profile.model,
            stream: true,
            messages: chatMessages(system, entries, profile),
            tools: tools.map(({ name, description, parameters }) => ({
              type: 'function',
              function: { name, description, parameters: { ...parameters } },
            })),
          },
          { signal },
        );
        for await (const chunk of stream) {
          accumulator.add(chunk);
          onProgress(accumulator.reply);
        }
      } catch (error) {
        throw explain(error, profile.baseUrl, apiKey);
      }
      // The SDK ends the loop without an error both on an abort and on a stream that just stops.
      signal.throwIfAborted();
      if (!accumulator.finishReason)
        throw new Error('The reply stopped before its end. The server may have failed, or may not stream.');
      return { ...accumulator.reply, hitLimit: accumulator.finishReason === 'length' };
    },
  };
}

export async function listModels(baseUrl: string, apiKey: string | undefined): Promise<string[]> {
  const list = await clientFor(baseUrl, apiKey)
    .get('/models', { timeout: LIST_TIMEOUT_MS })
    .catch((error: unknown) => Promise.reject(explain(error, baseUrl, apiKey)));
  const parsed = modelList.safeParse(list);
  if (!parsed.success)
    throw new Error(`${baseUrl} answered, but not with a list of models. The address usually ends in /v1.`);
  return parsed.data.map(({ id }) => id).toSorted();
}

/** The SDK's error is not passed on as a cause, because servers quote the key in theirs. */
function explain(error: unknown, baseUrl: string, apiKey: string | undefined): Error {
  const { host } = new URL(baseUrl);
  const said = (apiKey ? messageOf(error).replaceAll(apiKey, '[key]') : messageOf(error)).slice(0, 500);
  if (error instanceof APIConnectionTimeoutError) return new Error(`${host} did not answer in time.`);
  if (error instanceof APIConnectionError) {
    return new Error(
      `Could not reach ${host}. Check that it is running and that the address is right. It must allow this page's origin (CORS; for Ollama, set OLLAMA_ORIGINS). Some providers answer a wrong key this way, too.`,
    );
  }
  const status = error instanceof APIError ? (error.status as number | undefined) : undefined;
  if (status === 401 || status === 403)
    return new Error(`${host} refused the key. Add the model again with the right one. It said: ${said}`);
  if (status === 404)
    return new Error(`${host} does not know that address or model. The address usually ends in /v1. It said: ${said}`);
  if (status === 429)
    return new Error(`${host} is over its rate limit or quota. Wait and retry, or check your plan. It said: ${said}`);
  if (/context (?:size|length|window)|too (?:long|many tokens)/i.test(said)) {
    return new Error(
      `The conversation is too long for this model. Start a new one, or give the model a larger context. ${host} said: ${said}`,
    );
  }
  return new Error(`${host} failed: ${said}`);
}
