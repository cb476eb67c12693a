import * as z from 'zod';
import { defineCommand } from './command';

const nothing = z.strictObject({});
const stored = z.strictObject({ id: z.string() });
const MOST_MESSAGE_CHARACTERS = 100_000;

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

export const assistantCommands = [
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
  defineCommand({
    name: 'assistant.send',
    summary: 'Send a message. Resolves when the turn ends or needs the user.',
    input: z.strictObject({ text: z.string().trim().min(1, 'Write a message first.').max(MOST_MESSAGE_CHARACTERS) }),
    effects: ['private'],
    run: ({ text }, { assistant }) => assistant.send(text),
  }),
  defineCommand({
    name: 'assistant.answer',
    summary: 'Approve or deny the waiting card. Resolves as assistant.send does.',
    input: z.strictObject({ approve: z.boolean() }),
    effects: ['private'],
    run: ({ approve }, { assistant }) => assistant.answer(approve),
  }),
  defineCommand({
    name: 'assistant.retry',
    summary: 'Carry on after a failure or the step cap.',
    input: nothing,
    effects: ['private'],
    run: (_input, { assistant }) => assistant.retry(),
  }),
  defineCommand({
    name: 'assistant.stop',
    summary: 'End the turn now.',
    input: nothing,
    effects: ['private'],
    run: (_input, { assistant }) => assistant.stop(),
  }),
  defineCommand({
    name: 'assistant.deviceControl',
    summary: 'Let the assistant ask to connect, change port settings and send. It is off after a reload.',
    input: z.strictObject({ on: z.boolean() }),
    effects: ['private'],
    run: ({ on }, { assistant }) => assistant.setDeviceControl(on),
  }),
  defineCommand({
    name: 'conversation.list',
    summary: 'The saved conversations.',
    input: nothing,
    effects: ['private'],
    run: (_input, { assistant }) => assistant.list(),
  }),
  defineCommand({
    name: 'conversation.new',
    summary: 'Start a new conversation.',
    input: nothing,
    effects: ['private'],
    run: (_input, { assistant }) => assistant.create(),
  }),
  defineCommand({
    name: 'conversation.open',
    summary: 'Open a saved conversation.',
    input: stored,
    effects: ['private'],
    run: ({ id }, { assistant }) => assistant.open(id),
  }),
  defineCommand({
    name: 'conversation.delete',
    summary: 'Delete a saved conversation.',
    input: stored,
    effects: ['private'],
    run: ({ id }, { assistant }) => assistant.remove(id),
  }),
] as const;
