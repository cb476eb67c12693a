import * as z from 'zod';
import type { ModelInfo, Price } from '../../commands/services/providerService';
import { rootOf } from './addresses';
import type { Connection } from './connection';
import { explainRefusal, Refusal, Unreachable } from './failures';
import { guardedFetch } from './guardedFetch';
import { ProviderError } from './provider';
import { explainUnreachable, knock } from './unreachable';

const LIST_TIMEOUT_MS = 10_000;
const MOST_MODELS = 5000;
/** Lists mix these in. They go last, since they cannot hold a conversation. */
const NOT_FOR_CHAT =
  /embed(?!ded)|rerank|whisper|\btts\b|dall-e|moderation|transcribe|\bimagen\b|gpt-image|\bsora\b|\bveo\b/i;

/** No field but the id is worth refusing a list for. */
const lenient = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);
const tokens = lenient(z.int().positive());
/** OpenRouter writes amounts as text, and -1 where the price varies. */
const amount = lenient(z.union([z.number(), z.string().min(1).transform(Number)]).pipe(z.number().nonnegative()));
const support = lenient(z.object({ supported: z.boolean() }));
const pricing = z.object({
  prompt: amount,
  completion: amount,
  input_cache_read: amount,
  input_cache_write: amount,
  input: amount,
  output: amount,
});
const entry = z.object({
  id: z.string().min(1).max(200),
  owned_by: lenient(z.string()),
  context_length: tokens,
  context_window: tokens,
  max_context_length: tokens,
  max_model_len: tokens,
  max_input_tokens: tokens,
  max_tokens: tokens,
  meta: lenient(z.object({ n_ctx: tokens })),
  pricing: lenient(pricing),
  capabilities: lenient(z.object({ thinking: z.object({ types: z.object({ adaptive: support, enabled: support }) }) })),
});
const entries = z.array(lenient(entry));
/** Together sends a bare array, and Ollama null when it has no models. */
const list = z.union([entries, z.object({ data: entries.nullable() }).transform(({ data }) => data ?? [])]);
const loadedList = z.object({ models: z.array(z.object({ name: z.string(), context_length: tokens })) });

export interface ListedModel extends ModelInfo {
  owner?: string | undefined;
}

function priceOf(stated: z.infer<typeof pricing> = {}): Price | undefined {
  // Together's are for a million tokens, and are 0 for what it bills by the hour.
  const input = stated.prompt ?? (stated.input ? stated.input / 1e6 : undefined);
  const output = stated.completion ?? (stated.output ? stated.output / 1e6 : undefined);
  if (input === undefined || output === undefined) return undefined;
  return { input, output, cacheRead: stated.input_cache_read ?? input, cacheWrite: stated.input_cache_write ?? input };
}

/** Each provider has its own name for the window. Returns nothing for what is not a list of models. */
export function parseModels(json: unknown): ListedModel[] | undefined {
  const models = list
    .safeParse(json)
    .data?.filter((model) => model !== undefined)
    .slice(0, MOST_MODELS)
    .map((model): ListedModel => {
      const types = model.capabilities?.thinking.types;
      return {
        // Gemini's list has this prefix, and its requests need none.
        id: model.id.replace(/^models\/(?=gem)/, ''),
        owner: model.owned_by,
        contextTokens:
          model.meta?.n_ctx ??
          model.max_model_len ??
          model.max_input_tokens ??
          model.context_length ??
          model.context_window ??
          model.max_context_length,
        outputTokens: model.max_tokens,
        price: priceOf(model.pricing),
        thinking: types && (types.adaptive?.supported ? 'adaptive' : types.enabled?.supported ? 'enabled' : 'none'),
      };
    });
  return (
    models &&
    [...new Map(models.map((model) => [model.id, model])).values()].toSorted(
      (a, b) => Number(NOT_FOR_CHAT.test(a.id)) - Number(NOT_FOR_CHAT.test(b.id)) || a.id.localeCompare(b.id),
    )
  );
}

/** Rejects with a Refusal or Unreachable, as they come, or with a ProviderError. */
export async function fetchModels(connection: Connection, timeoutMs = LIST_TIMEOUT_MS): Promise<ListedModel[]> {
  const { quirks, host, baseUrl } = connection;
  const signal = AbortSignal.timeout(timeoutMs);
  // Azure's and Ollama's lists are beside the endpoint's path, not under it.
  const send = guardedFetch(connection, new URL(baseUrl).origin);
  const get = async (path: string): Promise<unknown> =>
    (await send(new URL(path, `${rootOf(connection)}/`), { signal })).json().catch(() => undefined);

  const models = parseModels(
    await get(quirks.listPath ?? 'models').catch((error: unknown) => {
      throw signal.aborted
        ? new ProviderError(`${host} did not answer in time. Check the address.`, 'transient')
        : error;
    }),
  );
  if (!models)
    throw new ProviderError(
      `${baseUrl} answered, but not with a list of models. The address usually ends in /v1.`,
      'lasting',
    );
  const loaded = quirks.loadedPath && (await get(quirks.loadedPath).catch(() => undefined));
  for (const { name, context_length: contextTokens } of loadedList.safeParse(loaded).data?.models ?? []) {
    const model = models.find(({ id }) => id === name);
    if (model) model.contextTokens = contextTokens;
  }
  return models;
}

/** The user is waiting for the cause here, so it is worth one more request to tell CORS from a dead port. */
export async function explainListFailure(error: unknown, connection: Connection): Promise<unknown> {
  if (error instanceof Unreachable) return explainUnreachable(connection, 'lasting', await knock(connection));
  return error instanceof Refusal ? explainRefusal(error, connection) : error;
}

/** Ollama lists "name:latest" for "name", and llama.cpp serves its one model under any name. */
export function infoIn(listed: ModelInfo[], id: string): ModelInfo {
  const own = listed.find((model) => model.id === id || model.id === `${id}:latest`);
  const contextTokens = listed.length === 1 ? listed[0]!.contextTokens : undefined;
  return { contextTokens, price: undefined, ...own, id };
}
