import * as z from 'zod';
import { defineCommand } from './command';

const nothing = z.strictObject({});
const stored = z.strictObject({ id: z.string() });

/** The SDK would send a request with a blank address to OpenAI, so there is no default. */
const baseUrl = z
  .string()
  .trim()
  .pipe(
    z.url({ protocol: /^https?$/, error: 'Give the full address, such as http://localhost:11434/v1.', abort: true }),
  )
  .refine((url) => !/[?#@]/.test(url), 'Leave out any query or user name. The key has a field of its own.')
  .transform((url) => new URL(url).href.replace(/(?:\/chat\/completions)?\/*$/, ''));

const apiKey = z
  .string()
  .trim()
  .regex(/^[!-~]*$/, 'A key has no spaces, line breaks or accented letters. Copy it again.')
  .transform((key) => key || undefined)
  .optional();

export const providerCommands = [
  defineCommand({
    name: 'provider.add',
    summary:
      'Add an OpenAI-compatible endpoint and make it the default. Mark it local only if the model runs on this computer.',
    input: z.strictObject({
      protocol: z.literal('chat', 'The only protocol is "chat", for Chat Completions.'),
      baseUrl,
      model: z.string().trim().min(1, 'Name a model.').max(200),
      apiKey,
      local: z.boolean().default(false),
    }),
    effects: ['private'],
    run: ({ apiKey: key, local, ...profile }, { providers }) => providers.add({ ...profile, isLocal: local }, key),
  }),
  defineCommand({
    name: 'provider.models',
    summary: 'Ask an endpoint for its models, which also tests the address and the key.',
    input: z.strictObject({ baseUrl, apiKey }),
    effects: ['private'],
    run: (input, { providers }) => providers.listModels(input.baseUrl, input.apiKey),
  }),
  defineCommand({
    name: 'provider.list',
    summary: 'The saved endpoints, without their keys.',
    input: nothing,
    effects: ['private'],
    run: (_input, { providers }) => providers.list(),
  }),
  defineCommand({
    name: 'provider.use',
    summary: 'Make an endpoint the default. "demo" is the scripted one.',
    input: stored,
    effects: ['private'],
    run: ({ id }, { providers }) => providers.use(id),
  }),
  defineCommand({
    name: 'provider.remove',
    summary: 'Forget an endpoint and its key.',
    input: stored,
    effects: ['private'],
    run: ({ id }, { providers }) => providers.remove(id),
  }),
] as const;
