// What becomes of each store in a backup. A restore trusts nothing in the file, so whatever grants something is reset here.
import type { StoreNames } from 'idb';
import * as z from 'zod';
import { modelSettings } from '../../commands/services/assistantService';
import { KEY_HEADERS, PROTOCOLS } from '../../commands/services/providerService';
import type { Schema } from '../database';
import { captureId } from './frames';

type Fields = Record<string, unknown>;

export interface StoreRule {
  /** Why none of it is in a backup. */
  leftOut?: string;
  /** What its records are counted as, for the user. */
  label?: string;
  /** The store whose record this is a part of. Its key is that record's, or begins with it. */
  partOf?: 'projects' | 'conversations';
  /** A record as it goes into the file, or nothing to leave it out. */
  saved?: (value: unknown, key: IDBValidKey) => unknown;
  /** Checks a record from a file, and gives it as it is to be stored. */
  restored?: z.ZodType;
}

const blockRules = z
  .array(
    z.object({
      key: z.string(),
      label: z.string(),
      verdict: z.string(),
      pattern: z.string().optional(),
      device: z.string().optional(),
    }),
  )
  .transform((rules) => rules.filter(({ verdict }) => verdict === 'block'));

const listed = z.looseObject({ id: z.string(), title: z.string(), savedMs: z.number() });
const names = z.array(z.string());

/** Only the fields that are named come back, since any other may allow something. */
const conversation = z
  .object({
    ...listed.shape,
    count: z.int(),
    project: z.object({ id: z.string(), name: z.string() }).optional(),
    sources: names,
    folder: z.string(),
    isPinned: z.boolean(),
    isArchived: z.boolean(),
    isOutside: z.boolean().optional(),
    attachments: names,
    rules: blockRules,
  })
  .transform((info) => ({ ...info, consent: [], isFull: false }));

const toolServer = z
  .object({
    id: z.string(),
    name: z.string(),
    url: z.url({ protocol: /^https?$/ }),
    tools: z.array(z.looseObject({ name: z.string(), description: z.string() })),
    skipped: z.int(),
    protocolVersion: z.string(),
    listedMs: z.number(),
    revision: z.int(),
  })
  .transform((server) => ({
    ...server,
    hasToken: false,
    isOn: false,
    tools: server.tools.map((tool) => ({ ...tool, use: 'off' })),
  }));

/** Marking a model as local would stand for consent, and one that is turned on may be asked for its list of models. */
const profile = z
  .object({
    id: z.string(),
    name: z.string(),
    protocol: z.enum(PROTOCOLS),
    baseUrl: z.url({ protocol: /^https?$/ }),
    model: z.string(),
    preset: z.string().optional(),
    keyHeader: z.enum(KEY_HEADERS).optional(),
    apiVersion: z.string().optional(),
    contextTokens: z.number().optional(),
    addedModels: names,
    hiddenModels: names,
  })
  .transform((settings) => ({ ...settings, hasKey: false, isLocal: false, isEnabled: false }));

const assistantSettings = z
  .object({ ...modelSettings.shape, isOn: z.boolean(), mode: z.string(), rules: blockRules })
  .transform((settings) => ({ ...settings, mode: settings.mode === 'readOnly' ? 'readOnly' : 'ask' }));

const capture = z.looseObject({
  id: captureId,
  name: z.string(),
  notes: z.string(),
  source: z.string(),
  createdMs: z.number(),
  bytes: z.number(),
  periods: z.array(z.looseObject({ offset: z.number(), decoder: z.looseObject({}), clock: z.looseObject({}) })),
  markers: z.array(z.object({ timeS: z.number(), text: z.string() })),
});

export const STORE_RULES: Record<StoreNames<Schema>, StoreRule> = {
  keys: { leftOut: 'Keys, passwords and tokens never leave this browser.' },
  arming: { leftOut: 'What a person armed, trusted or allowed holds only where they did it.' },
  projects: { label: 'Projects', restored: listed.extend({ revision: z.int() }) },
  contents: { partOf: 'projects' },
  versions: { partOf: 'projects' },
  alarmEvents: { partOf: 'projects' },
  results: {},
  captures: { label: 'Captures', restored: capture },
  conversations: { label: 'Conversations', restored: conversation },
  entries: { partOf: 'conversations', restored: z.looseObject({ kind: z.string() }) },
  requests: { partOf: 'conversations' },
  attachments: { label: 'Attachments', restored: z.looseObject({ id: z.string(), body: z.instanceof(Blob) }) },
  devices: { label: 'Port settings' },
  profiles: { label: 'Models', saved: (value) => ({ ...(value as Fields), keyEnd: undefined }), restored: profile },
  // The others are the admin's lock, switches that allow something, what was open, and lists that can be fetched again.
  settings: {
    label: 'Assistant settings',
    saved: (value, key) => (key === 'assistant' ? value : undefined),
    restored: assistantSettings,
  },
  skills: { label: 'Skills' },
  templates: { label: 'Device templates' },
  packs: { label: 'Extension packs' },
  toolServers: { label: 'Tool servers', restored: toolServer },
  audit: { label: 'Audit log entries', restored: z.looseObject({ n: z.int().min(1), hash: z.string() }) },
};

/** A store that has no rule is taken as it is. */
export const ruleOf = (store: string): StoreRule => (STORE_RULES as Record<string, StoreRule>)[store] ?? {};

/** Nothing, for a record that has no place in a backup. */
export function savedForm(store: string, key: IDBValidKey, value: unknown): unknown {
  const { leftOut, saved } = ruleOf(store);
  return leftOut ? undefined : saved ? saved(value, key) : value;
}
