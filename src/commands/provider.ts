import * as z from 'zod';
import { roleToEnter } from './admin/roles';
import type { Consent } from './command';
import { defineCommand } from './command';
import { nothing } from './inputs';
import type { Services } from './services';
import type { ProfileChange } from './services/providerService';
import { KEY_HEADERS, PROTOCOLS, SMALLEST_CONTEXT_TOKENS } from './services/providerService';

const MOST_NAMED_MODELS = 5000;
const id = z.string();
const stored = z.strictObject({ id });

/** The SDK would send a request with a blank address to OpenAI, so there is no default. */
const baseUrl = z
  .string()
  .trim()
  .pipe(
    z.url({ protocol: /^https?$/, error: 'Give the full address, such as http://localhost:11434/v1.', abort: true }),
  )
  .refine((url) => !/[?#@]/.test(url), 'Leave out any query or user name. The key has a field of its own.')
  .transform((url) => new URL(url).href.replace(/(?:\/chat\/completions|\/responses|\/messages)?\/*$/, ''));

const apiKey = z
  .string()
  .trim()
  .regex(/^[!-~]*$/, 'A key has no spaces, line breaks or accented letters. Copy it again.')
  .transform((key) => key || undefined)
  .optional();

const protocol = z.enum(PROTOCOLS, 'Choose "chat" (Chat Completions), "responses" or "messages".');
const model = z.string().trim().min(1, 'Name a model.').max(200);
const models = z.array(model).max(MOST_NAMED_MODELS);
const name = z.string().trim().min(1, 'Give it a name.').max(80);
const contextTokens = z.int().min(SMALLEST_CONTEXT_TOKENS, `Give at least ${SMALLEST_CONTEXT_TOKENS} tokens.`);
const keyHeader = z.enum(KEY_HEADERS);
const apiVersion = z.string().regex(/^(?:\d{4}-\d\d-\d\d|none)$/, 'Give a date such as 2023-06-01, or "none".');

const draft = z.strictObject({
  protocol: protocol.default('chat'),
  baseUrl,
  apiKey,
  local: z.boolean().default(false),
  preset: z.string().max(40).optional(),
  keyHeader: keyHeader.optional(),
  apiVersion: apiVersion.optional(),
});

const withIsLocal = <Input extends { local: boolean }>({
  local,
  ...rest
}: Input): Omit<Input, 'local'> & { isLocal: boolean } => ({ ...rest, isLocal: local });

const addressOf = (profile: string, { providers }: Services): string =>
  providers.list().profiles.find((each) => each.id === profile)!.baseUrl;
const conversationsTo = (url: string, isGiven: boolean): Consent => ({
  to: `Conversations to ${new URL(url).host}`,
  isGiven,
});
const asLocalModel = (url: string): Consent => ({
  to: `Conversations and device data to ${new URL(url).host}, as a model on this computer`,
  isGiven: true,
});

export const providerCommands = [
  defineCommand({
    name: 'provider.add',
    summary: 'Add an endpoint and make it the default. Mark it local only if the model runs on this computer.',
    input: draft.extend({
      protocol,
      model,
      name: name.optional(),
      contextTokens: contextTokens.optional(),
      consent: z.boolean().default(true),
    }),
    effects: ['private'],
    consents: ({ baseUrl: url, local, consent }) =>
      local ? asLocalModel(url) : consent ? conversationsTo(url, true) : undefined,
    run: ({ consent, ...input }, { providers }) => providers.add({ ...withIsLocal(input), hasConsent: consent }),
  }),
  defineCommand({
    name: 'provider.models',
    summary: "Ask an endpoint for its models' names, which also tests the address and the key.",
    input: draft,
    effects: ['private', 'read'],
    run: async (input, { providers }) =>
      (await providers.listModels(withIsLocal(input))).map((info) => info.id).toSorted(),
  }),
  defineCommand({
    name: 'provider.preview',
    summary: 'Ask an endpoint that is not saved for its models, with their context sizes and prices.',
    input: draft,
    effects: ['private', 'read'],
    run: (input, { providers }) => providers.listModels(withIsLocal(input)),
  }),
  defineCommand({
    name: 'provider.catalog',
    summary: "A saved endpoint's models, with their context sizes and prices. With refresh, it is asked again.",
    input: z.strictObject({ id, refresh: z.boolean().default(false) }),
    effects: ['private', 'read'],
    role: 'user',
    async run(input, { providers }) {
      if (input.refresh) await providers.listModels(input.id);
      return providers.knownModels(input.id);
    },
  }),
  defineCommand({
    name: 'provider.try',
    summary: 'Test a model of an endpoint that is not saved. Nothing of the project is sent.',
    input: draft.extend({ model }),
    effects: ['private'],
    run: (input, { providers }) => providers.test(withIsLocal(input)),
  }),
  defineCommand({
    name: 'provider.test',
    summary: "Test a saved endpoint's model. Nothing of the project is sent.",
    input: stored,
    effects: ['private'],
    run: (input, { providers }) => providers.test(input.id),
  }),
  defineCommand({
    name: 'provider.scan',
    summary: 'Look for model servers at their usual ports on this computer.',
    input: nothing,
    effects: ['private'],
    run: (_input, { providers }) => providers.scan(),
  }),
  defineCommand({
    name: 'provider.list',
    summary: 'The saved endpoints, without their keys.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'user',
    run: (_input, { providers }) => providers.list(),
  }),
  defineCommand({
    name: 'provider.use',
    summary: 'Make an endpoint the default, perhaps with another model. "demo" is the scripted one.',
    input: z.strictObject({ id, model: model.optional() }),
    effects: ['private'],
    run: (input, { providers }) => providers.use(input.id, input.model),
  }),
  defineCommand({
    name: 'provider.update',
    summary: 'Change the settings of an endpoint. Null clears one.',
    input: z
      .strictObject({
        name,
        model,
        enabled: z.boolean(),
        local: z.boolean(),
        contextTokens: contextTokens.nullable(),
        keyHeader: keyHeader.nullable(),
        apiVersion: apiVersion.nullable(),
        addedModels: models,
        hiddenModels: models,
      })
      .partial()
      .extend({ id }),
    effects: ['private'],
    consents: (input, services) => (input.local ? asLocalModel(addressOf(input.id, services)) : undefined),
    run({ id: profile, enabled, local, ...rest }, { providers }) {
      const given = Object.entries({ ...rest, isEnabled: enabled, isLocal: local }).flatMap(([key, value]) =>
        value === undefined ? [] : [[key, value ?? undefined]],
      );
      return providers.update(profile, Object.fromEntries(given) as ProfileChange);
    },
  }),
  defineCommand({
    name: 'provider.key',
    summary: "Replace an endpoint's key. With no key, forget it.",
    input: z.strictObject({ id, apiKey }),
    effects: ['private'],
    roleFor: (input, { admin }) => roleToEnter(input.apiKey, admin),
    run: (input, { providers }) => providers.setKey(input.id, input.apiKey),
  }),
  defineCommand({
    name: 'provider.consent',
    summary: 'Give or withdraw consent to send messages and the project to an endpoint.',
    input: z.strictObject({ id, given: z.boolean() }),
    effects: ['private'],
    consents: (input, services) => conversationsTo(addressOf(input.id, services), input.given),
    run: (input, { providers }) => providers.setConsent(input.id, input.given),
  }),
  defineCommand({
    name: 'provider.options',
    summary: 'Set where prices come from (null for nowhere) and what a scan tries. What is left out is the default.',
    input: z.strictObject({ priceListUrl: baseUrl.nullish(), scanUrls: z.array(baseUrl).max(32).optional() }),
    effects: ['private'],
    run: (input, { providers }) => providers.setOptions(input),
  }),
  defineCommand({
    name: 'provider.remove',
    summary: 'Forget an endpoint and its key.',
    input: stored,
    effects: ['private'],
    run: (input, { providers }) => providers.remove(input.id),
  }),
] as const;
